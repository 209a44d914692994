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
class Limits:
    """The most that one archive, folder or upload may hold."""

    entries: int = MAX_ENTRIES
    size: int = MAX_UNPACKED_BYTES
    remedy: str = "Hand in the source files only."

    def enforce(self, what: str, *, entries: int = 0, size: int = 0) -> None:
        if entries > self.entries:
            raise Refused(f"{what} holds more than the limit of {self.entries} entries. {self.remedy}")
        if size > self.size:
            raise Refused(f"{what} is larger than the limit of {self.size // MEGABYTE} MB unpacked. {self.remedy}")


SUBMISSION = Limits()
