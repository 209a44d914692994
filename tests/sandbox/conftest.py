import tempfile
import textwrap
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from grader.model.runner import Job, Limits

# A runtime as the real ones are: its first process only forks, and the code that it is sent runs in the child.
RUNTIME = b"""
import errno, os, sys, time

def say(value):
    os.write(1, str(value).encode() + b"\\n")

def outcome(action):
    try:
        action()
    except OSError as error:
        return errno.errorcode[error.errno]
    return "done"

say("ready")
while line := sys.stdin.buffer.readline():
    if (child := os.fork()) == 0:
        try:
            exec(eval(line))
        except BaseException as error:
            say(type(error).__name__)
        os._exit(0)
    os.waitpid(child, 0)
"""


@pytest.fixture
def open_folder():
    """Readable by every user, so that only the sandbox stands in the way."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture
def job():
    return lambda **limits: Job("python", ("-S", "/runtime/main.py"), {"main.py": RUNTIME}, Limits(**limits))


@pytest.fixture
def run(runner, job):
    """Start `code` in a new sandbox, with `say` and `outcome` defined."""
    with ExitStack() as stack:

        def run(code, *, runner=runner, cpu_seconds=10, output=1 << 20, **limits):
            process = stack.enter_context(closing(runner.start(job(**limits))))
            process.allow(cpu_seconds=cpu_seconds, output=output)
            process.send(ascii(textwrap.dedent(code)).encode() + b"\n")
            return process

        yield run
