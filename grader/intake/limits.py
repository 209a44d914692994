"""How much may be handed in."""

from dataclasses import dataclass

from grader.model.errors import BadInput

MEGABYTE = 1024 * 1024
MAX_SOURCE_BYTES = MEGABYTE
MAX_ATTACHMENT_BYTES = 10 * MEGABYTE
MAX_UNPACKED_BYTES = 20 * MEGABYTE
MAX_ENTRIES = 500


class Refused(BadInput):
    """What was handed in cannot be graded. It is not stored and uses no attempt."""


@dataclass(frozen=True)
class UploadLimits:
    """The most that one archive, folder or upload may hold."""

    entries: int = MAX_ENTRIES
    size: int = MAX_UNPACKED_BYTES
    remedy: str = "Hand in the source files only."

    def enforce(self, what: str, *, entries: int = 0, size: int = 0) -> None:
        if entries > self.entries:
            raise Refused(f"{what} holds more than the limit of {self.entries} entries. {self.remedy}")
        if size > self.size:
            raise Refused(f"{what} is larger than the limit of {self.size // MEGABYTE} MB unpacked. {self.remedy}")


SUBMISSION = UploadLimits()


@dataclass
class Tally:
    """What has been taken from an upload so far. Its archives share one, which counts them before they are unpacked."""

    what: str
    limits: UploadLimits = SUBMISSION
    outer: "Tally | None" = None
    """That of the class's archive which holds the upload."""
    entries: int = 0
    size: int = 0
    listed: int = 0
    """The entries that archives list, with clutter."""
    scanned: int = 0
    """The bytes that were unpacked to get through tar archives, with clutter."""

    def add(self, *, entries: int = 0, size: int = 0, listed: int = 0, scanned: int = 0) -> None:
        self.entries, self.size = self.entries + entries, self.size + size
        self.listed, self.scanned = self.listed + listed, self.scanned + scanned
        self.limits.enforce(
            self.what, entries=max(self.entries, self.listed // 10), size=max(self.size, self.scanned // 10)
        )
        if self.outer:
            self.outer.add(entries=entries, size=size, listed=listed, scanned=scanned)
