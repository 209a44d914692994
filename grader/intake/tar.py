"""Reads a tar or a tar.gz in memory, within the limits of a zip."""

import gzip
import io
import tarfile
import zlib
from collections.abc import Iterator
from typing import IO, cast

from grader.intake.entries import add_file, check_link, inner_path, path_of
from grader.intake.limits import MEGABYTE, Refused, Tally
from grader.model.files import is_clutter
from grader.model.text import text_of

_GZIP = b"\x1f\x8b\x08"
_LONGEST_HEADER = 64 * 1024
_DAMAGE = (tarfile.TarError, OSError, zlib.error, EOFError, ValueError, IndexError, OverflowError, RecursionError)


def is_tar(name: str, data: bytes) -> bool:
    """Whether the file is a tar, or is named as one and may be broken."""
    is_named_so = name.lower().endswith((".tar", ".tar.gz", ".tgz")) and bool(data)
    return is_named_so or data.startswith(_GZIP) or data[257:263] in (b"ustar\0", b"ustar ")


class _Metered:
    """The unpacked stream. A tar has no index, so whatever is skipped is unpacked too, and is counted beforehand."""

    def __init__(self, data: bytes, tally: Tally) -> None:
        self._stream = gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(_GZIP) else io.BytesIO(data)
        self._tally = tally
        self.room = _LONGEST_HEADER
        """What may still be read. tarfile reads a header whole, at whatever length it claims."""

    def read(self, size: int) -> bytes:
        if not 0 <= size <= self.room:
            raise ValueError("a header is too long")
        self.room -= size
        self._tally.add(scanned=size)
        return self._stream.read(size)

    def seek(self, position: int) -> int:
        # Going back would unpack everything again.
        if position < self.tell():
            raise ValueError("entries overlap")
        self._tally.add(scanned=position - self.tell())
        return self._stream.seek(position)

    def tell(self) -> int:
        return self._stream.tell()

    def finish(self) -> None:
        """gzip compares its checksum only at the end."""
        while rest := self._stream.read(MEGABYTE):
            self._tally.add(scanned=len(rest))


def untar(name: str, data: bytes, tally: Tally) -> dict[str, bytes]:
    stream, files = _Metered(data, tally), dict[str, bytes]()
    try:
        with tarfile.open(fileobj=cast(IO[bytes], stream), mode="r:", encoding="utf-8") as archive:
            for entry in _entries(archive, stream):
                tally.add(listed=1)
                path = path_of(name, _text(entry.name))
                if entry.isdir() or is_clutter(path):
                    continue
                if entry.issym():
                    check_link(name, path, entry.linkname)
                elif entry.islnk() and (same := inner_path(_text(entry.linkname))) in files:
                    tally.add(entries=1, size=len(files[same]))
                    add_file(name, files, path, files[same])
                elif entry.isreg() and (file := archive.extractfile(entry)):
                    tally.add(entries=1, size=max(entry.size, 0))
                    stream.room = entry.size
                    add_file(name, files, path, file.read())
        stream.finish()
    except _DAMAGE as error:
        remedy = "Make it again, or hand in its files."
        raise Refused(f"{name} is a broken tar archive: it cannot be unpacked. {remedy}") from error
    return files


def _entries(archive: tarfile.TarFile, stream: _Metered) -> Iterator[tarfile.TarInfo]:
    while entry := archive.next():
        yield entry
        stream.room = _LONGEST_HEADER


def _text(name: str) -> str:
    """A tar does not say in which encoding its names are."""
    return text_of(name.encode(errors="surrogateescape"))
