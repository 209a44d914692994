"""The sandbox's limits, and what enforces each. Their values are the fields of `grader.model.runner.Limits`.

- One process's memory, stack and open files, and the number of processes: the kernel, through `prlimit` below.
- Disk space: the size of the tmpfs that `bubblewrap.py` mounts on /work.
- CPU time, total memory, inodes and sleep: `watchdog.py`.
- Output: `process.py`.
"""

from grader.model.runner import MEGABYTE, Limits


def prlimit(limits: Limits) -> list[str]:
    """A command prefix. It runs inside the sandbox, so that only the sandbox's processes count to the limit."""
    return [
        "prlimit",
        f"--as={limits.process_memory}",
        f"--nproc={limits.processes}",
        f"--stack={8 * MEGABYTE}:",
        *("--nofile=256", "--core=0", "--memlock=0", "--"),
    ]
