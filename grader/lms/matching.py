"""Matches an archive's hand-ins to a roster's people. What is not certain is listed, not guessed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.intake import Refused, Wanted, receive
from grader.intake.limits import Tally
from grader.lms.archives import LIMITS, Archive, HandIn, Skipped
from grader.lms.headings import plain
from grader.lms.rosters import RosterEntry
from grader.model.files import Files

_KEYS = {"Canvas": "canvas_id", "Blackboard": "username", "Moodle": "participant"}
_REMEDIES = {
    "Canvas": "Canvas's gradebook export, read as a roster, supplies the ids.",
    "Blackboard": "Blackboard's grade export, read as a roster, supplies the user names.",
    "Moodle": "The assignment's grading worksheet supplies the numbers; a group's work cannot be matched.",
    "Brightspace": "The names must be spelt alike.",
}


class Match(NamedTuple):
    hand_in: HandIn
    person: RosterEntry
    files: Files
    by_name: bool
    """The roster has no ids of this system, and exactly one person of this name."""


@dataclass
class Matching:
    matches: list[Match] = field(default_factory=list)
    """Each student's in order of time."""
    skipped: list[Skipped] = field(default_factory=list)
    unsettled: set[RosterEntry] = field(default_factory=set)
    """Students who have, or may have, something among the skipped. Their work is not missing."""


def match(archive: Archive, people: Sequence[RosterEntry] | None, expected: Sequence[str], language: str) -> Matching:
    """Without `people`, each student is who the archive says."""
    matching = Matching(skipped=list(archive.skipped))
    tally = Tally("With the zips inside it, the archive", LIMITS)
    for hand_in, found, by_name, doubt in _identify(archive, people):
        try:
            if doubt:
                raise Refused(doubt)
            if found[0].dropped or found[0].role not in (None, "student"):
                raise Refused(f"{found[0].name} {'has dropped the course' if found[0].dropped else 'is staff'}.")
            if not hand_in.files:
                raise Refused("It has no file: only text or a link was entered.")
            files = receive(hand_in.files, Wanted(expected, language), tally).files
            matching.matches.append(Match(hand_in, found[0], files, by_name))
        except Refused as refusal:
            matching.skipped.append(Skipped(label(hand_in), str(refusal)))
            matching.unsettled.update(found)
    return matching


def label(hand_in: HandIn) -> str:
    who = f"{hand_in.name} ({hand_in.key})" if hand_in.name else hand_in.key
    return f"{who}, {hand_in.time}" if hand_in.time else who


def _identify(
    archive: Archive, people: Sequence[RosterEntry] | None
) -> Iterator[tuple[HandIn, list[RosterEntry], bool, str]]:
    """Each hand-in with its candidate students, whether they were matched by name, and any doubt."""
    if people is None:
        yield from ((each, [_unlisted(archive.system, each)], False, "") for each in archive.hand_ins)
        return
    by_key: dict[str | None, list[RosterEntry]] = defaultdict(list)
    by_name: dict[str, list[RosterEntry]] = defaultdict(list)
    by_clue: dict[str, list[RosterEntry]] = defaultdict(list)
    for person in people:
        for clue in _clues(person):
            by_clue[clue].append(person)
        by_key[getattr(person, _KEYS[archive.system]) if archive.system in _KEYS else None].append(person)
        by_name[_letters(person.name or "")].append(person)
    # Canvas and Blackboard always have ids that a roster can give, so a name alone would be a needless risk.
    use_names = archive.system in ("Moodle", "Brightspace") and set(by_key) <= {None}
    namesakes = Counter(name for _, name in {(each.key, plain(each.name)) for each in archive.hand_ins})

    for hand_in in archive.hand_ins:
        alike = by_name[_letters(name)] if (name := plain(hand_in.name)) else []
        found = [person for person in alike if plain(person.name or "") == name] if use_names else by_key[hand_in.key]
        if archive.system == "Moodle" and not use_names:
            # A group's number may be some participant's too.
            found = [person for person in found if _is_named(person, hand_in.name)]
        doubt = ""
        if len(found) > 1 or (use_names and found and namesakes[name] > 1):
            doubt = f"Several people have this name or id. {_REMEDIES[archive.system]}"
        elif hand_in.key.startswith("anon_"):
            doubt = "It is anonymous. Download the archive again with names."
        elif not found:
            doubt = f"Nobody on the roster matches. {_REMEDIES[archive.system]}"
            alike = alike or [person for word in _words(hand_in.name) for person in by_clue[word]]
        yield hand_in, found or alike, use_names, doubt


def _unlisted(system: str, hand_in: HandIn) -> RosterEntry:
    """All that the archive itself says of a person. Their login is the system's id for them."""
    canvas_id = hand_in.key if system == "Canvas" and hand_in.key.isdigit() else None
    return RosterEntry(0, name=hand_in.name or None, username=hand_in.key, canvas_id=canvas_id)


def _letters(name: str) -> str:
    """The same for `Ada Example` and for Canvas's `exampleada`. Enough for a doubt, never for a match."""
    return "".join(sorted(plain(name)))


def _words(name: str) -> set[str]:
    return {plain(name), *(plain(word) for word in name.split() if len(word) > 2)} - {""}


def _clues(person: RosterEntry) -> set[str]:
    """The words that may name them in an archive: a part of their name, or their group."""
    return _words(person.name or "") | {plain(group) for group in (person.section or "").split(",") if plain(group)}


def _is_named(person: RosterEntry, written: str) -> bool:
    """Moodle may put a group before the name, or the last name first."""
    return all(plain(word) in plain(written) for word in (person.name or "").split())
