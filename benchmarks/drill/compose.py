"""docker-compose.yml's own commands, settings and health checks, as plain processes. The drill names their hosts.

Run as a module, it is what keeps them running. Each gets a folder of its own, so that they share no disk.
"""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from grader.wiring.supervisor import Child, stop
from tests.fixtures.server import GRADER, Server

FILE = Path(__file__).parents[2] / "docker-compose.yml"
VARIABLES = {
    "POSTGRES_PASSWORD": "for-postgres",
    "REDIS_PASSWORD": "for-redis",
    "GRADER_PUBLIC_URL": "https://grader.example.edu",
}
CONTAINERS = ("redis", "web", "worker-1", "worker-2")


def described(container: str, parent: Path) -> dict[str, Any]:
    """A container's service, with the variables filled in and its own folder for /data."""
    folder = parent / container
    folder.mkdir(parents=True, exist_ok=True)
    text = re.sub(r"\$\{(\w+)(?::-(.*?)|:\?.*?)?\}", lambda found: found[2] or VARIABLES[found[1]], FILE.read_text())
    service: dict[str, Any] = YAML(typ="safe").load(text.replace("/data", str(folder)))["services"][
        container.partition("-")[0]
    ]
    service["folder"] = folder
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GRADER_")}
    own = {"HOME": folder, "TMPDIR": folder, **service["environment"]}
    service["environment"] = inherited | {name: str(value) for name, value in own.items()}
    if "build" in service:
        service["command"] = [*GRADER, *service["command"]]
    return service


class Compose(Server):
    def __init__(self, data: Path) -> None:
        super().__init__(data)
        self.url = "http://127.0.0.1:8000"

    def command(self) -> list[str]:
        return [sys.executable, "-m", __name__, str(self.data)]

    def is_healthy(self) -> bool:
        for container in (*CONTAINERS, "postgres"):
            service = described(container, self.data)
            kind, *check = service["healthcheck"]["test"]
            done = subprocess.run(check, shell=kind == "CMD-SHELL", env=service["environment"], capture_output=True)
            if done.returncode:
                return False
        return True


def _up(parent: Path) -> None:
    migrate = described("migrate", parent)
    subprocess.run(migrate["command"], env=migrate["environment"], check=True)
    services = {container: described(container, parent) for container in CONTAINERS}
    children = [
        Child(name, each["command"], each["environment"], each["folder"], quiet=True) for name, each in services.items()
    ]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        while True:
            for child in children:
                child.keep_running()
            time.sleep(0.1)
    finally:
        stop(children[1:], 10)
        stop(children[:1], 10)


if __name__ == "__main__":
    _up(Path(sys.argv[1]))
