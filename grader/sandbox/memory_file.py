"""Files that have no name, so that no other process can find them on the host."""

import ctypes
import os
from typing import BinaryIO

CLOSE_ON_EXEC = 1

# `os.memfd_create` is missing from Pythons that are built against an old C library, as conda's are.
_libc = ctypes.CDLL(None, use_errno=True)


def memory_file() -> BinaryIO:
    descriptor = _libc.memfd_create(b"steadfast", CLOSE_ON_EXEC)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return os.fdopen(descriptor, "w+b")
