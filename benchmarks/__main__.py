"""`python -m benchmarks [PART...]` measures every row of the speed table, or the rows of some parts."""

import importlib
import os
import platform
import sys

from benchmarks.table import show

PARTS = ("relations", "search", "service", "sizes", "growth", "runaway")

if not set(chosen := sys.argv[1:] or PARTS) <= set(PARTS):
    sys.exit(f"Usage: python -m benchmarks [{'|'.join(PARTS)}]...")
print(f"{len(os.sched_getaffinity(0))} cores, {platform.machine()}, Python {platform.python_version()}\n")
show(row for part in chosen for row in importlib.import_module(f"benchmarks.{part}").measure())
