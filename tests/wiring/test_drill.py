"""The fault drill in small, on the commands and settings of docker-compose.yml."""

import subprocess
import sys

from tests.conftest import ROOT


def test_the_drill_loses_nothing():
    command = [sys.executable, "-m", "benchmarks.drill", "compose", "--small", "--uploads", "24"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
