"""Starts the drill in namespaces of its own, where it can reach no other process or server, and fill no real disk."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

DISK = 400 << 20
LONGEST = 60 * 60

parser = argparse.ArgumentParser(prog="python -m benchmarks.drill")
parser.add_argument("installation", choices=["embedded", "compose"])
parser.add_argument("--uploads", type=int, default=1000)
parser.add_argument("--assignment", type=Path, help="whose samples are uploaded (default: tests/cases/relations)")
parser.add_argument("--small", action="store_true", help="a tiny assignment, and no waiting for leases to run out")
parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
options = parser.parse_args()

if options.inside:
    from benchmarks.drill.script import drill

    sys.exit(drill(options.inside, options.installation, options.uploads, options.assignment, options.small))

with tempfile.TemporaryDirectory(prefix="drill-") as name:
    folder = Path(name)
    folder.chmod(0o755)  # PostgreSQL may run as another user
    (folder / "disk").mkdir()
    (folder / "hosts").write_text("127.0.0.1 localhost postgres redis\n")
    command = [
        *("bwrap", "--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "--unshare-net", "--die-with-parent"),
        *("--size", str(DISK), "--tmpfs", f"{folder}/disk", "--ro-bind", f"{folder}/hosts", "/etc/hosts"),
        *(sys.executable, "-m", "benchmarks.drill", *sys.argv[1:], "--inside", name),
    ]
    status = subprocess.run(command, timeout=LONGEST).returncode
    if status:
        for log in folder.glob("*.log"):
            print(*[line for line in log.read_text().splitlines() if '"level": "info"' not in line][-60:], sep="\n")
sys.exit(status)
