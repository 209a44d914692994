"""Parses the record that runtimes/prolog/running/observe.pl writes for one query."""

from dataclasses import dataclass
from typing import NamedTuple, Self

FIELD = "\x1f"
SETTLED = ("end", "more", "error")
"""Any other status ends the fork."""


class Usage(NamedTuple):
    """Inferences in all, at the first answer and at the last."""

    used: int = 0
    answers: int = 0
    first: int = 0
    last: int = 0
    milliseconds: int = 0


@dataclass(frozen=True)
class Outcome:
    answers: tuple[str, ...]
    printed: tuple[str, ...]
    """What came before each answer, where that was asked for."""
    status: str
    """end, more, error, halt, forbidden; a limit (budget, stack, memory, cpu, disk, output, asleep); or crash."""
    details: tuple[str, ...] = ()
    usage: Usage = Usage()  # noqa: RUF009 - immutable

    @classmethod
    def parse(cls, record: str, unfinished: str = "crash") -> Self:
        """A record that does not say how its query ended has the status `unfinished`."""
        answers: list[str] = []
        printed: list[str] = []
        details: list[str] = []
        status, usage = unfinished, Usage()
        for field in record.split(FIELD)[1:]:
            text = field[1:]
            match field[:1]:
                case ">":
                    printed.append(text)
                case ".":
                    status = text
                case ":":
                    details.append(text)
                case "#":
                    usage = Usage(*(int(n) for n in text.split()[:5] if n.isdecimal() and len(n) < 20))
                case _ if field == "huge":
                    return cls(tuple(answers), tuple(printed), "output", (), usage)
                case _:
                    answers.append(field)
        return cls(tuple(answers), tuple(printed), status, tuple(details), usage)

    def record(self) -> str:
        """As `quick/4` reports the same answers."""
        fields = list(self.answers)
        if self.printed:
            fields = [
                field for text, answer in zip(self.printed, fields, strict=False) for field in (f">{text}", answer)
            ]
        return FIELD.join(["", *fields, f".{self.status}"])
