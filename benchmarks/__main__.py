"""`python -m benchmarks` measures every row of the speed table."""

import os
import platform

from benchmarks import relations, search, service
from benchmarks.table import show

print(f"{len(os.sched_getaffinity(0))} cores, {platform.machine()}, Python {platform.python_version()}\n")
show(row for module in (relations, search, service) for row in module.measure())
