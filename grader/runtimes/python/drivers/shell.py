"""Runs typed shell commands in the program's folder, as those that the findings of `script` and `pytest` show."""

from __future__ import annotations

import os
import subprocess
import sys

from ..program import FOLDER, RUNTIME
from .console import MOST_PRINTED, clipped, write_files

CPU_SECONDS = 3
PRELUDE = f"""\
ulimit -t {CPU_SECONDS}
python3() {{ "$0" "$@"; }}
python() {{ "$0" "$@"; }}
pytest() {{ "$0" -m pytest -q -p no:cacheprovider "$@"; }}
"""


class Script:
    """Its presence tells the worker not to import the program."""

    def __init__(self, *unused: object) -> None:
        pass


def call(script: Script, case: tuple[str, str, dict[str, str]], settings: None) -> str:
    commands, stdin, files = case
    write_files(files)
    libraries = [os.environ.get("PYTHONPATH", ""), *(path for path in sys.path if path.startswith(RUNTIME))]
    environment = {"PYTHONPATH": ":".join(filter(None, libraries)), "PYTHONUNBUFFERED": "1"}
    with open("../stdin", "w+", encoding="utf-8") as typed:
        typed.write(stdin)
        typed.seek(0)
        shell = subprocess.Popen(
            ["/bin/sh", "-c", PRELUDE + commands, sys.executable],
            stdin=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, **environment},
        )
    assert shell.stdout
    # The worker's end takes along whatever still runs, such as a program that prints for ever.
    printed = shell.stdout.read(4 * MOST_PRINTED + 1).decode(errors="replace")
    return clipped(printed.replace(f"{FOLDER}/", ""))
