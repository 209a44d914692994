"""Reads the options that go with a class's zip: its list of people, what is settled by hand, and the late penalty."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Self

from grader.course.numbers import parse_whole
from grader.course.policy_form import MOST_DAYS
from grader.course.times import parse_time
from grader.course.timing import Timing
from grader.lms.archives import Archive, HandIn
from grader.lms.class_lists import ClassList, read_class_list
from grader.lms.matching import piece_named
from grader.lms.rosters import RosterEntry
from grader.lms.sheets import MAX_BYTES
from grader.model.errors import BadInput
from grader.model.points import number, rounded
from grader.model.wording import counted


class LateRules(NamedTuple):
    """The archive's times and the due time are read on one clock, whichever that is."""

    penalty: float
    due: datetime | None
    days: Mapping[str, int]
    """By piece."""
    waives_unknown: bool

    @classmethod
    def read(
        cls,
        archive: Archive,
        late_penalty: float | None = None,
        due: str | None = None,
        days_late: Sequence[str] = (),
        waive_late: bool = False,
    ) -> Self:
        if late_penalty is None and (due or days_late):
            raise BadInput("--due and --days-late decide a late penalty. Add --late-penalty PERCENT.")
        given = by_piece(archive, days_late, "--days-late")
        days = {piece: parse_whole(text, MOST_DAYS) for piece, text in given.items()}
        return cls(late_penalty or 0, parse_time(due, "UTC") if due else None, days, waive_late)

    def applied(self, hand_in: HandIn, score: float) -> tuple[float | None, str | None]:
        """The points, or None while the late days are not known, and what there is to say of its lateness."""
        if not self.penalty:
            return score, "late" if hand_in.called_late else None
        time = datetime.fromisoformat(hand_in.time).replace(tzinfo=UTC) if hand_in.time else None
        timing = Timing(time is not None, hand_in.called_late, self.days.get(hand_in.piece))
        days = timing.days_late(time, self.due, "UTC")
        if days is None and not self.waives_unknown:
            cause = "there is no --due" if time else "late by an unknown amount" if hand_in.called_late else "no time"
            return None, f"pending: {cause}"
        if not days:
            return score, None
        points = rounded(score * max(0, 1 - days * self.penalty / 100))
        return points, f"{counted(days, 'day')} late, which leaves {number(points)}"


def pairs(options: Sequence[str], flag: str) -> dict[str, str]:
    """From options of the form `PIECE=VALUE`."""
    if bad := [each for each in options if "=" not in each]:
        raise BadInput(f"{flag} takes a piece of the zip, `=` and a value, and not `{bad[0]}`.")
    return {piece.strip(): value.strip() for piece, _, value in (each.rpartition("=") for each in options)}


def by_piece(archive: Archive, options: Sequence[str], flag: str) -> dict[str, str]:
    return {piece_named(archive, piece): value for piece, value in pairs(options, flag).items()}


def assigned_people(archive: Archive, listed: ClassList | None, options: Sequence[str]) -> dict[str, list[RosterEntry]]:
    if options and listed is None:
        raise BadInput("--assign names people by their logins. Add --roster.")
    known = {key: each for each in listed.people for key in (each.username, each.login)} if listed else {}
    logins = {
        piece: re.findall(r"[^\s,;]+", text.lower()) for piece, text in by_piece(archive, options, "--assign").items()
    }
    if unknown := [login for own in logins.values() for login in own if login not in known]:
        raise BadInput(f"Nobody on the roster has the login `{unknown[0]}`.")
    return {piece: [*dict.fromkeys(known[login] for login in own)] for piece, own in logins.items()}


def read_list(roster: Path) -> ClassList:
    data = read_file(roster, MAX_BYTES)
    try:
        return read_class_list(data)
    except BadInput as error:
        raise BadInput(f"{roster}: {error}") from error


def read_file(path: Path, limit: int) -> bytes:
    """No more than shows that it is over the limit."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from error
