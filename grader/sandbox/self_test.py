"""Tests that the sandbox confines code on this machine, before anything is graded in it."""

import json
import socket
import tempfile
from contextlib import closing
from pathlib import Path

from grader.model.errors import GraderFault
from grader.model.runner import Job, Runner, Stopped

PROBE = """
import json, os, socket, sys

def works(action):
    try:
        action()
    except OSError:
        return False
    return True

print("ready", flush=True)
canary, port = json.loads(input())
tried = {
    "read a file outside its folder": lambda: open(canary).close(),
    "reach a listener on the loopback address": lambda: socket.socket().connect(("127.0.0.1", port)),
    "open a socket": socket.socket,
    "write outside its folder": lambda: open("/written", "w").close(),
    "list the host's processes": lambda: os.listdir("/proc/1"),
}
print(json.dumps([what for what, action in tried.items() if works(action)]), flush=True)
sys.stdin.read()
"""

PROLOG_PROBE = Job("prolog", ("-q", "-f", "none", "-g", "writeln(ready), flush_output, read(_)", "-t", "halt"), {})


def prove(runner: Runner) -> None:
    """Raise `GraderFault`, with the remedy, unless both interpreters start and a canary stays out of reach."""
    with tempfile.NamedTemporaryFile(prefix="canary-") as canary, socket.create_server(("127.0.0.1", 0)) as listener:
        Path(canary.name).chmod(0o644)  # so that only the sandbox stands in the way
        with closing(runner.start(Job("python", ("-S", "/runtime/probe.py"), {"probe.py": PROBE.encode()}))) as probe:
            try:
                probe.send(json.dumps([canary.name, listener.getsockname()[1]]).encode() + b"\n")
                breaches = json.loads(probe.receive())
            except Stopped as stopped:
                raise GraderFault(f"the sandbox's own test was stopped ({stopped.reason}).") from None
    if breaches:
        raise GraderFault(
            f"the sandbox does not hold: code in it could {' and '.join(breaches)}. "
            "Check that `bwrap` is the distribution's own, and that the temporary folder is not under /usr."
        )
    runner.start(PROLOG_PROBE).close()
