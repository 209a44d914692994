"""Starts sandboxes."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from grader.model.errors import GraderFault
from grader.model.runner import Job, Language, Limits
from grader.sandbox import mounts, seccomp
from grader.sandbox.limits import prlimit
from grader.sandbox.memory_file import memory_file
from grader.sandbox.process import Sandbox, spawn

NOBODY = 65534
SYSTEM_PYTHON = "/usr/bin/python3"
DEBIAN_PACKAGE: dict[Language, str] = {"prolog": "swi-prolog-nox", "python": "python3"}

ISOLATION = (
    *("--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--as-pid-1"),
    *("--cap-drop", "ALL", "--clearenv", "--hostname", "sandbox"),
)
ENVIRONMENT = {
    "PATH": "/usr/bin:/bin",
    "HOME": "/work",
    "TMPDIR": "/work",
    "LANG": "C.UTF-8",
    "PYTHONHASHSEED": "0",
    "PYTHONDONTWRITEBYTECODE": "1",
    # Each thread of these would reserve address space, which is what the memory limit counts.
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
}

NAMESPACE_REMEDY = (
    "bubblewrap needs unprivileged user namespaces. On Ubuntu 24.04 and later, scripts/install adds the AppArmor "
    "profile that grants them; in Docker, pass --security-opt seccomp=unconfined --security-opt apparmor=unconfined. "
    "An interpreter or a folder of packages must be readable by every user."
)


class Bubblewrap:
    """The `Runner`.

    `packages` are folders that Python code may import from. `private` folders stay out of sight even if they lie
    inside one that is shown.
    """

    def __init__(
        self,
        python: str | Path | None = None,
        packages: Iterable[str | Path] = (),
        *,
        swipl: str | Path | None = None,
        private: Iterable[str | Path] = (),
    ) -> None:
        self._interpreters: dict[Language, str] = {
            "prolog": str(swipl or "swipl"),
            "python": str(python or SYSTEM_PYTHON),
        }
        self.packages = [Path(folder).resolve() for folder in packages]
        self._private = [Path(folder).resolve() for folder in private]
        self._versions: dict[Language, str] = {}

    @classmethod
    def from_environment(cls, private: Iterable[str | Path] = ()) -> Self:
        """As `GRADER_PYTHON`, `GRADER_SWIPL` and `GRADER_PACKAGES` (folders, joined by colons) say."""
        packages = filter(None, os.environ.get("GRADER_PACKAGES", "").split(os.pathsep))
        return cls(os.environ.get("GRADER_PYTHON"), packages, swipl=os.environ.get("GRADER_SWIPL"), private=private)

    def start(self, job: Job) -> Sandbox:
        sandbox = self.launch(job)
        sandbox.await_ready()
        return sandbox

    def launch(self, job: Job) -> Sandbox:
        """Start a sandbox without waiting for its runtime."""
        launcher = _launcher()
        interpreter = self.interpreter(job.language)
        packages = self.packages if job.language == "python" else []
        arguments = [*ISOLATION, *mounts.mounts(interpreter, packages, self._private)]
        for name, value in ENVIRONMENT.items():
            arguments += ["--setenv", name, value]
        # Without /proc, the dynamic linker cannot tell where an interpreter is, and would give it the system's library.
        arguments += ["--setenv", "LD_ORIGIN_PATH", str(interpreter.resolve().parent)]
        if packages:
            arguments += ["--setenv", "PYTHONPATH", ":".join(f"/packages/{n}" for n in range(len(packages)))]
        try:
            with ExitStack() as stack:
                rules = _in_memory(seccomp.program(), stack)
                files = {name: _in_memory(data, stack) for name, data in job.runtime.items()}
                for name, file in files.items():
                    arguments += ["--file", str(file), f"/runtime/{name}"]
                arguments += ["--size", str(job.limits.disk), "--tmpfs", "/work", "--chdir", "/work"]
                arguments += ["--remount-ro", "/", "--seccomp", str(rules)]
                arguments += ["--", *prlimit(job.limits), str(interpreter.resolve()), *job.arguments]
                return _Namespaced(launcher, arguments, [rules, *files.values()], job.limits)
        except OSError as error:
            raise GraderFault(f"a sandbox could not be started: {error}") from error

    def version(self, language: Language) -> str:
        if language not in self._versions:
            interpreter = self.interpreter(language)
            try:
                said = subprocess.check_output([interpreter, "--version"], stdin=subprocess.DEVNULL, text=True)
            except (OSError, subprocess.CalledProcessError) as error:
                raise GraderFault(f"{interpreter} does not run: {error}") from error
            self._versions[language] = said.strip()
        return self._versions[language]

    def interpreter(self, language: Language) -> Path:
        return mounts.find(self._interpreters[language], DEBIAN_PACKAGE[language])


class _Namespaced(Sandbox):
    """Dies with the thread that made it."""

    def __init__(self, launcher: Sequence[str], arguments: Sequence[str], files: Sequence[int], limits: Limits) -> None:
        reading, writing = os.pipe()
        with os.fdopen(reading, "rb") as info:
            # Its end can be read too. Otherwise, if we die now, its write would kill it, and leave its child waiting.
            with os.fdopen(writing, "wb"), Path(f"/proc/self/fd/{writing}").open("r+b", buffering=0) as theirs:
                command = [*launcher, "--info-fd", str(theirs.fileno()), *arguments]
                outer = spawn(command, pass_fds=[theirs.fileno(), *files], env={}, cwd="/")
            description = info.read()
        first = json.loads(description)["child-pid"] if description else outer.pid
        super().__init__(outer, first, Path(f"/proc/{first}/root/work"), limits)

    def _end(self) -> None:
        # The kernel ends a namespace with its first process, and bubblewrap exits only after that.
        if self.is_alive():
            with suppress(ProcessLookupError):
                os.kill(self._first, signal.SIGKILL)

    def _said(self) -> str:
        said = super()._said()
        return f"{said}\n{NAMESPACE_REMEDY}" if said.startswith(("bwrap:", "setpriv:")) else said


def _launcher() -> list[str]:
    if not sys.platform.startswith("linux"):
        raise GraderFault("the sandbox needs Linux. On macOS use a virtual machine, and on Windows WSL 2.")
    bwrap = str(mounts.find("bwrap", "bubblewrap"))
    if os.geteuid() != 0:
        return [bwrap]
    # Root is exempt from the limit on processes, and owns the files that are shown.
    return [
        str(mounts.find("setpriv", "util-linux")),
        f"--reuid={NOBODY}",
        f"--regid={NOBODY}",
        "--clear-groups",
        bwrap,
    ]


def _in_memory(data: bytes, stack: ExitStack) -> int:
    """A descriptor to read `data` from."""
    file = stack.enter_context(memory_file())
    file.write(data)
    file.seek(0)
    return file.fileno()
