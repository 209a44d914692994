"""The sandbox's first process. It only forks, so that no submission can end it."""

import os

from . import fork_server


def main() -> None:
    os.write(1, b"ready\n")
    first = os.fork()
    if first == 0:
        try:
            fork_server.serve()
        finally:
            os._exit(0)
    while os.wait()[0] != first:  # orphans come here too
        pass
    os.write(1, b"\nlost\n")
    while os.read(0, 1 << 16):
        pass
