"""The part of the host's files that a sandbox can read."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.model.errors import GraderFault

SYSTEM = Path("/usr")
BESIDE_SYSTEM = ("/bin", "/lib", "/lib64")
LIBRARY_INDEXES = ("/etc/ld.so.cache", "/etc/alternatives")
OWN_CODE = Path(__file__).resolve().parents[1]


def find(program: str, package: str) -> Path:
    found = shutil.which(program)
    if found is None:
        raise GraderFault(f"{program} is not installed. On Debian or Ubuntu: apt-get install {package}")
    return Path(found).absolute()


def installation(interpreter: Path) -> list[Path]:
    """The folders outside /usr that an interpreter needs. Never a whole prefix, which may be someone's home."""
    real = interpreter.resolve()
    if real.is_relative_to(SYSTEM):
        return []
    linked_from = interpreter.parent.resolve().parent
    prefix = linked_from if real.is_relative_to(linked_from / "lib") else real.parent.parent
    return [folder for folder in (real.parent, prefix / "lib") if folder.is_dir()]


def mounts(interpreter: Path, packages: Sequence[Path], private: Iterable[Path]) -> list[str]:
    """bubblewrap's arguments for the system, the interpreter, and `packages` as /packages/0, /packages/1, …"""
    shown = {folder: folder for folder in (SYSTEM, *installation(interpreter))}
    shown |= {Path(f"/packages/{number}"): folder for number, folder in enumerate(packages)}
    arguments = [word for inside, folder in shown.items() for word in ("--ro-bind", str(folder), str(inside))]
    for name in BESIDE_SYSTEM:
        path = Path(name)
        arguments += ["--symlink", str(path.readlink()), name] if path.is_symlink() else ["--ro-bind-try", name, name]
    for name in LIBRARY_INDEXES:
        arguments += ["--ro-bind-try", name, name]
    for name in ("/dev/null", "/dev/urandom"):
        arguments += ["--dev-bind", name, name]

    # Our own package holds solutions, and may have been installed or checked out under /usr.
    ours = OWN_CODE.parent if (OWN_CODE.parent / "assignments").is_dir() else OWN_CODE
    for secret in (ours, *private):
        for inside, folder in shown.items():
            if secret.is_relative_to(folder) and secret.is_dir():
                covered = str(inside / secret.relative_to(folder))
                arguments += ["--tmpfs", covered, "--remount-ro", covered]
    return arguments
