"""Enforces the limits on a sandbox as a whole. The kernel's own apply to one process each."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from grader.model.runner import Limits, Reason, cpu_meter

INTERVAL = 0.1
RUNNABLE = {psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP}

# Children that nobody waits for take their CPU time with them. Only this bound ends a stream of those, and no
# machine is so busy that honest work meets it.
SLOWDOWN, GRACE_SECONDS = 50, 60


@dataclass
class Usage:
    cpu_seconds: float = 0
    memory: int = 0
    runnable: bool = False


def usage_of(first: psutil.Process) -> Usage:
    """The sum over a process and its descendants, with the CPU time of those that have been reaped."""
    usage = Usage()
    for process in [first, *first.children(recursive=True)]:
        # Parents are read first, so a child that is reaped meanwhile is missed once and never counted twice.
        with suppress(psutil.NoSuchProcess), process.oneshot():
            times = process.cpu_times()
            usage.cpu_seconds += times.user + times.system + times.children_user + times.children_system
            usage.memory += process.memory_info().rss
            usage.runnable |= process.status() in RUNNABLE
    return usage


class Watchdog:
    """Counts CPU time and sleep, never time spent waiting for a core, so a busy machine changes no verdict."""

    def __init__(self, pid: int, limits: Limits) -> None:
        self._pid = pid
        self.work: Path | None = None
        self._limits = limits
        self._highest_cpu = 0.0
        self.allow(0)

    def allow(self, cpu_seconds: float) -> None:
        self._allowed = cpu_seconds
        # Set by the first inspection: most allowances are over before one is due, and so cost nothing.
        self._cpu_at_start: float | None = None
        self._waited = self._slept = self._slept_unbroken = 0.0

    def inspect(self, waited: float, *, heard: bool) -> Reason | None:
        """The limit that has been passed, if any. Since the last call we `waited`, and perhaps `heard` from it."""
        try:
            usage = usage_of(psutil.Process(self._pid))
        except psutil.NoSuchProcess:
            return None
        if usage.memory > self._limits.total_memory:
            return "memory"
        if self._disk_is_full():
            return "disk"

        progress = max(0.0, usage.cpu_seconds - self._highest_cpu)
        self._highest_cpu += progress
        cpu_meter.get()(progress)
        if self._cpu_at_start is None:
            self._cpu_at_start = self._highest_cpu
        self._waited += waited
        if self._highest_cpu - self._cpu_at_start > self._allowed:
            return "cpu"
        if self._waited > GRACE_SECONDS + SLOWDOWN * self._allowed:
            return "cpu"

        # The total catches a program that naps in a loop, and so never sleeps for long.
        self._slept += 0 if usage.runnable or heard else max(0.0, waited - progress)
        self._slept_unbroken = 0 if usage.runnable or heard or progress else self._slept_unbroken + waited
        patience = self._limits.sleep_seconds
        return "asleep" if self._slept_unbroken > patience or self._slept > patience + self._allowed else None

    def _disk_is_full(self) -> bool:
        if self.work is None:
            return False
        try:
            disk = os.statvfs(self.work)
        except OSError:  # it has just ended, or we are root in a container that may not look into other users
            return False
        return disk.f_bavail == 0 or disk.f_files - disk.f_ffree > self._limits.inodes
