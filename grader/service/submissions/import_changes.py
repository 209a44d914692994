"""Compares an archive's hand-ins with the submissions that an assignment has: what is new, and what is corrected.

The same files from the same student are one submission, unless the archive lists them as attempts at different times.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from grader.course.timing import Timing
from grader.lms.matching import DRAFT, Match
from grader.model.files import digest


class Arrival(NamedTuple):
    match: Match
    time: datetime | None
    """None where the archive does not tell."""
    called_late: bool | None

    @property
    def people(self) -> list[int]:
        return [person.row for person in self.match.people]


@dataclass(eq=False)
class Held:
    """A submission, as the import would leave it."""

    id: int | None
    """None until it is stored."""
    authors: list[int]
    """The uploader first."""
    checksum: str
    arrived_at: datetime
    timing: Timing
    is_imported: bool = True
    piece: str | None = None
    set_aside: str | None = None
    set_aside_reason: str | None = None
    arrival: Arrival | None = None
    """The hand-in that adds it, or brings it back."""
    corrections: list[str] = field(default_factory=list)

    @property
    def correction(self) -> str:
        return " ".join(self.corrections)


class Changes:
    """Changes the `held` submissions in memory, so that each hand-in sees what those before it have done."""

    def __init__(self, held: Iterable[Held], partners: Mapping[int, int], now: datetime) -> None:
        self.held: list[Held] = []
        self.known = 0
        self._partners, self._now = partners, now
        self._by_checksum: dict[str, list[Held]] = defaultdict(list)
        self._by_piece: dict[str | None, list[Held]] = defaultdict(list)
        for each in held:
            self._hold(each)

    def take(self, arrivals: Sequence[Arrival], *, lists_attempts: bool, by_hand: Collection[str]) -> None:
        """Blackboard's and Brightspace's archives list every attempt, and the others only a student's last."""
        for arrival in arrivals:
            authors = [*dict.fromkeys([*arrival.people, *filter(None, map(self._partners.get, arrival.people))])]
            self._take_back_from_others(arrival, authors, is_by_hand=arrival.match.hand_in.piece in by_hand)
            copies = self._copies(arrival.match)
            counting = [each for each in copies if not each.set_aside]
            apart = [each for each in copies if each.set_aside == "alone"]
            if same := _same(arrival, counting, lists_attempts):
                self._correct(same, arrival, counting)
                self.known += not same.corrections
            elif _same(arrival, apart, lists_attempts):
                self.known += 1
            else:
                withdrawn = [each for each in copies if each not in counting + apart and {*each.authors} == {*authors}]
                self._add(arrival, authors, _same(arrival, withdrawn, lists_attempts))

    def drop_drafts(self, drafts: Sequence[Match]) -> None:
        """Work that Moodle once called submitted stays, even if a teacher has made it a draft again."""
        for draft in drafts:
            for copy in self._copies(draft):
                if copy.is_imported and copy.timing.called_late is None and not copy.set_aside and not copy.arrival:
                    _set_aside(copy, DRAFT)

    def _hold(self, held: Held) -> None:
        self.held.append(held)
        self._by_checksum[held.checksum].append(held)
        self._by_piece[held.piece].append(held)

    def _copies(self, found: Match) -> list[Held]:
        people = {person.row for person in found.people}
        return [each for each in self._by_checksum[digest(found.received.files)] if people & {*each.authors}]

    def _take_back_from_others(self, arrival: Arrival, authors: Sequence[int], *, is_by_hand: bool) -> None:
        checksum = digest(arrival.match.received.files)
        for held in self._by_piece[arrival.match.hand_in.piece]:
            strangers = {*held.authors} - {*authors}
            is_wrong = bool(strangers) and (is_by_hand or strangers == {*held.authors})
            if is_wrong and held.checksum == checksum and not held.set_aside:
                _set_aside(held, "It was imported for the wrong students.")

    def _add(self, arrival: Arrival, authors: list[int], withdrawn: Held | None) -> None:
        time, timing = arrival.time or self._now, Timing(arrival.time is not None, arrival.called_late)
        held = withdrawn or Held(None, authors, digest(arrival.match.received.files), time, timing)
        held.arrived_at, held.timing, held.arrival, held.piece = time, timing, arrival, arrival.match.hand_in.piece
        held.set_aside = held.set_aside_reason = None
        if not withdrawn:
            self._hold(held)

    def _correct(self, held: Held, arrival: Arrival, copies: Sequence[Held]) -> None:
        if not held.is_imported:
            return
        if joining := [person for person in arrival.people if person not in held.authors]:
            held.authors += joining
            held.corrections.append("It counts for more students.")
        before = held.timing
        # A waiver is a decision, and stays. Other days stood in for what was not known.
        waiver = 0 if before.days == 0 else None
        if before.called_late is False:
            if arrival.time and not before.is_timed and arrival.called_late is False:
                held.arrived_at, held.timing = arrival.time, before._replace(is_timed=True)
                held.corrections.append("It gets its true time.")
        elif arrival.time and (not before.is_timed or arrival.time != held.arrived_at):
            held.arrived_at, held.timing = arrival.time, Timing(True, arrival.called_late, waiver)
            held.corrections.append("It gets its true time.")
        elif arrival.called_late is False:
            held.timing = Timing(before.is_timed, False, waiver)
            held.corrections.append("It was on time.")
        elif arrival.called_late and not before.is_timed and before.called_late is None:
            held.arrived_at, held.timing = self._now, before._replace(called_late=True)
            held.corrections.append("It was late, by an unknown amount.")
        for copy in copies if held.timing.is_timed else ():
            if not copy.timing.is_timed and copy.timing.called_late is None and {*copy.authors} <= {*held.authors}:
                _set_aside(copy, "It was imported twice, and the other copy has the true time.")


def _same(arrival: Arrival, copies: Sequence[Held], lists_attempts: bool) -> Held | None:
    """The one of these submissions with the same files that is this hand-in."""
    if arrival.time is None:
        return max(copies, key=lambda each: each.timing.is_timed, default=None)
    piece, people = arrival.match.hand_in.piece, arrival.people
    at_that_time = [each for each in copies if each.timing.is_timed and each.arrived_at == arrival.time]
    untimed = [each for each in copies if not each.timing.is_timed]
    # Submissions that 0.1.0 imported have no piece.
    own = [each for each in copies if (each.piece == piece if each.piece else each.authors[0] in people)]
    mistimed = [] if lists_attempts else [each for each in own if each.is_imported]
    return next(iter(at_that_time or untimed or mistimed), None)


def _set_aside(held: Held, reason: str) -> None:
    held.set_aside, held.set_aside_reason = "by_import", reason
    held.corrections.append(f"{reason} It is set aside.")
