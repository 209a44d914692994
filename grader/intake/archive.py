"""Reads a zip or a tar archive in memory, within limits. Nothing is written to disk."""

import io
import stat
import zipfile
import zlib

from grader.intake.entries import add_file, check_link, path_of
from grader.intake.limits import Refused, Tally
from grader.intake.tar import is_tar, untar
from grader.model.files import is_clutter
from grader.model.text import text_of

SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz")

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DOCUMENT_PARTS = {
    "word/document.xml": "a Word document",
    "[Content_Types].xml": "an office document",
    "META-INF/manifest.xml": "an office document",
    "Index/Document.iwa": "a Pages document",
}


def is_packed(name: str, data: bytes) -> bool:
    """Whether the file is a zip, a tar or a tar.gz, or is named as one and may be broken."""
    return data.startswith(_ZIP) or (name.lower().endswith(".zip") and bool(data)) or is_tar(name, data)


def unpack(name: str, data: bytes, tally: Tally, *, documents: bool = False) -> dict[str, bytes]:
    """The files in an archive, without clutter. Office documents are refused unless asked for, and then read whole."""
    tally.limits.enforce(name, size=len(data))
    if is_tar(name, data) and not data.startswith(_ZIP):
        return untar(name, data, tally)
    # Parsing the index of a few hundred thousand entries takes seconds; counting their marks does not.
    tally.add(listed=data.count(b"PK\x01\x02"))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if not documents:
                _refuse_documents(name, archive)
            return _read(name, archive, tally, keep_clutter=documents)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError) as error:
        raise Refused(f"{name} is a broken zip: it cannot be unpacked. Make it again, or hand in its files.") from error


def _refuse_documents(name: str, archive: zipfile.ZipFile) -> None:
    for part, description in _DOCUMENT_PARTS.items():
        if part in archive.namelist():
            raise Refused(f"{name} is {description}, not source code. Save the program as plain text.")


def _read(name: str, archive: zipfile.ZipFile, tally: Tally, *, keep_clutter: bool) -> dict[str, bytes]:
    wanted = []
    for entry in archive.infolist():
        path = path_of(name, _name_of(entry))
        if not entry.filename.endswith(("/", "\\")) and (keep_clutter or not is_clutter(path)):
            wanted.append((path, entry))
    # Entries may overlap, so that the same packed bytes are read again and again.
    tally.add(entries=len(wanted), size=sum(max(entry.file_size, entry.compress_size) for _, entry in wanted))
    files: dict[str, bytes] = {}
    for path, entry in wanted:
        content = _content(name, archive, entry)
        if stat.S_ISLNK(entry.external_attr >> 16):
            check_link(name, path, text_of(content))
        else:
            add_file(name, files, path, content)
    return files


def _name_of(entry: zipfile.ZipInfo) -> str:
    # macOS writes UTF-8 names without saying so, and zipfile then reads them as code page 437.
    return entry.filename if entry.flag_bits & _UTF8_NAME else text_of(entry.filename.encode("cp437"))


def _content(name: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise Refused(f"{name} is protected by a password. Make it again without one.")
    # Only for these two methods does zipfile stop unpacking at the size that it is asked for.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused(f"{name} is packed with an unusual method. Make it again as an ordinary (deflate) zip.")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)
