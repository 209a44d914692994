"""Loads a Prolog program only to collect its load warnings and errors."""

from grader.checks.base import Bench
from grader.checks.prolog._shared.sessions import Program


def load_program(bench: Bench) -> None:
    bench.tool(Program).load(bench.material.visible_database)
