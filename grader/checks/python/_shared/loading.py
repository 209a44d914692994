"""Loading a Python program for its notes alone."""

from grader.checks.base import Bench
from grader.checks.python._shared.program import Program


def load_program(bench: Bench) -> None:
    bench.tool(Program)
