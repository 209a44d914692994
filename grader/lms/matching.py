"""Matches an archive's hand-ins to a class's people. What is not certain is asked, not guessed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grader.intake import Received, Refused, Unclear, Wanted, receive
from grader.intake.limits import Tally
from grader.lms.archives import LIMITS, Archive, HandIn, Skipped
from grader.lms.class_lists import ClassList
from grader.lms.headings import is_named, plain
from grader.lms.rosters import RosterEntry
from grader.model.errors import BadInput

_KEYS = {"Canvas": "canvas_id", "Blackboard": "username", "Moodle": "participant"}
_REMEDIES = {
    "Canvas": "Canvas's gradebook export, read as a roster, supplies the ids.",
    "Blackboard": "Blackboard's grade export, read as a roster, supplies the user names.",
    "Moodle": "The assignment's grading worksheet supplies the numbers, and the members for a group's work.",
    "Brightspace": "The names must be spelt alike.",
}
DRAFT = "It is a draft that was never submitted."

People = Sequence[RosterEntry]


class Choices(NamedTuple):
    """What was settled by hand, by piece."""

    people: Mapping[str, People] = {}
    """With nobody, the piece is left out."""
    files: Mapping[str, str] = {}
    """The file that is the program."""
    earlier: Mapping[str, People] = {}
    """Whom an earlier import gave the piece to. It settles only what is in doubt."""


class Match(NamedTuple):
    hand_in: HandIn
    people: People
    received: Received
    by_name: bool
    """The roster has no ids of this system, and exactly one person of this name."""


class Question(NamedTuple):
    """A doubtful piece."""

    piece: str
    why: str
    people: People
    """Whose it is, as things stand."""
    files: Sequence[str] = ()
    """Those that could be the program."""
    by_name: bool = False
    is_open_group: bool = False
    """It seems to be a group's, whose other members are not known."""


@dataclass
class Matching:
    matches: list[Match] = field(default_factory=list)
    """Each student's in order of time."""
    skipped: list[Skipped] = field(default_factory=list)
    drafts: list[Match] = field(default_factory=list)
    """They are among the skipped."""
    questions: dict[str, Question] = field(default_factory=dict)
    unsettled: set[RosterEntry] = field(default_factory=set)
    """Students who have, or may have, something among the skipped. Their work is not missing."""

    @property
    def has_open_group(self) -> bool:
        return any(question.is_open_group for question in self.questions.values())


class _Owners(NamedTuple):
    people: People = ()
    doubt: str = ""
    alike: People = ()
    """While there are no `people`: those whom it may belong to."""
    by_name: bool = False
    is_open_group: bool = False


def match(archive: Archive, listed: ClassList | None, wanted: Wanted, choices: Choices = Choices()) -> Matching:  # noqa: B008
    """Without a list, each student is who the archive says."""
    matching, directory = Matching(), _Directory(archive, listed)
    tally = Tally("With the archives inside it, the zip", LIMITS)
    for hand_in in archive.hand_ins:
        piece, found = hand_in.piece, directory.owners_of(hand_in)
        if piece in choices.people:
            owners = _Owners(choices.people[piece])
        else:
            owners = _Owners(choices.earlier[piece]) if found.doubt and piece in choices.earlier else found
        hand_in = _with_state(hand_in, [*found.people, *owners.people], listed)
        is_draft = hand_in.is_draft and not choices.people.get(piece)
        doubt, files = DRAFT if hand_in.is_draft else found.doubt, list[str]()
        try:
            if not hand_in.files:
                raise Refused("It has no file: only text or a link was entered.")
            try:
                received = receive(hand_in.files, wanted, tally)
            except Unclear as unclear:
                doubt, files = f"{doubt} {unclear.cause}".strip(), list(unclear.candidates)
                received = receive(hand_in.files, wanted, tally, [choices.files.get(piece, "")])
            if is_draft:
                matching.drafts.append(Match(hand_in, owners.people, received, owners.by_name))
            if is_draft or not owners.people:
                raise Refused(doubt or "It was left out by hand.")
            matching.matches.append(Match(hand_in, owners.people, received, owners.by_name))
        except Refused as refusal:
            matching.skipped.append(Skipped(hand_in.label, DRAFT if is_draft else str(refusal)))
            matching.unsettled.update(() if is_draft else [*owners.people, *(() if owners.people else found.alike)])
        if hand_in.files and (doubt or piece in choices.people):
            is_only_by_name = found.by_name and doubt == found.doubt
            files = [*dict.fromkeys([*files, *(each.files if (each := matching.questions.get(piece)) else ())])]
            matching.questions[piece] = Question(
                piece, doubt, () if is_draft else owners.people, files, is_only_by_name, owners.is_open_group
            )
    return matching


def piece_named(archive: Archive, text: str) -> str:
    """A piece by its whole name, or by the name or the number in that."""
    pieces = {each.piece for each in archive.hand_ins if text == each.piece} or {
        each.piece for each in archive.hand_ins if text and text in (each.key, each.name)
    }
    if len(pieces) != 1:
        choice = f"Write {' or '.join(f'`{each}`' for each in sorted(pieces))}." if pieces else "See the preview."
        raise BadInput(f"The zip has {'several pieces' if pieces else 'no piece'} called `{text}`. {choice}")
    return pieces.pop()


def _with_state(hand_in: HandIn, people: People, listed: ClassList | None) -> HandIn:
    """With what Moodle's worksheet says of it. Each member of a group has the state of the group's work."""
    if not listed or not listed.states:
        return hand_in
    # Under blind marking the worksheet has the numbers and no names.
    keys = [*(person.participant or "" for person in people), hand_in.key]
    if not (state := next((listed.states[key] for key in keys if key in listed.states), None)):
        return hand_in
    called_late = state.is_late if listed.has_deadline and state.time else None
    return replace(hand_in, time=state.time, called_late=called_late, is_draft=state.is_draft)


class _Directory:
    """Finds the people whom an archive names."""

    def __init__(self, archive: Archive, listed: ClassList | None) -> None:
        self._system, self._listed = archive.system, listed
        self._by_key: dict[str | None, list[RosterEntry]] = defaultdict(list)
        self._by_name: dict[str, list[RosterEntry]] = defaultdict(list)
        self._by_clue: dict[str, list[RosterEntry]] = defaultdict(list)
        for person in listed.people if listed else ():
            for clue in _words(person.name or ""):
                self._by_clue[clue].append(person)
            self._by_key[getattr(person, _KEYS[archive.system]) if archive.system in _KEYS else None].append(person)
            self._by_name[_letters(person.name or "")].append(person)
        # Canvas and Blackboard always have ids that a roster can give, so a name alone would be a needless risk.
        self._uses_names = archive.system in ("Moodle", "Brightspace") and set(self._by_key) <= {None}
        self._namesakes = Counter(name for _, name in {(each.key, plain(each.name)) for each in archive.hand_ins})

    def owners_of(self, hand_in: HandIn) -> _Owners:
        if hand_in.is_stray:
            return _Owners(doubt="Its name does not say whose it is.")
        if self._listed is None:
            return _Owners([_unlisted(self._system, hand_in)])
        name, remedy = plain(hand_in.name), _REMEDIES[self._system]
        alike = self._by_name[_letters(name)] if name else []
        found = [each for each in alike if plain(each.name or "") == name] if self._uses_names else self._keyed(hand_in)
        is_personal = len(found) == 1 and (self._system != "Canvas" or is_named(found[0].name or "", hand_in.name))
        if not is_personal and (members := self._members(hand_in, found)):
            return _Owners(members)
        if len(found) > 1 or (self._uses_names and found and self._namesakes[name] > 1):
            return _Owners(doubt=f"Several people have this name or id. {remedy}", alike=found)
        if hand_in.key.startswith("anon_"):
            return _Owners(doubt="It is anonymous. Download the archive again with names.", alike=self._listed.people)
        if not found:
            alike = alike or [person for word in _words(hand_in.name) for person in self._by_clue[word]]
            return _Owners(doubt=f"Nobody on the roster matches. {remedy}", alike=alike)
        if not _is_student(person := found[0]):
            what = "has dropped the course" if person.dropped else "is staff"
            return _Owners(doubt=f"{person.name} {what}.", alike=found)
        if not is_personal:
            doubt = f"It has the id of {person.name} and another name, as a group's work has. Name all its members."
            return _Owners(found, doubt, is_open_group=True)
        return _Owners(found, "It is matched by name alone." if self._uses_names else "", by_name=self._uses_names)

    def _keyed(self, hand_in: HandIn) -> list[RosterEntry]:
        found = self._by_key[hand_in.key]
        # A Moodle group's number may be some participant's too.
        return [each for each in found if self._system != "Moodle" or is_named(each.name or "", hand_in.name)]

    def _members(self, hand_in: HandIn, found: People) -> People:
        """Of the group that the piece is named after. Canvas gives its work the id of one member, who comes first."""
        assert self._listed is not None
        members = [each for each in self._listed.members_of(hand_in.name) if _is_student(each)]
        if self._system != "Canvas":
            return members
        return sorted(members, key=lambda each: each not in found) if set(found) & set(members) else ()


def _is_student(person: RosterEntry) -> bool:
    return person.role in (None, "student") and not person.dropped


def _unlisted(system: str, hand_in: HandIn) -> RosterEntry:
    """All that the archive itself says of a person. Their login is the system's id for them."""
    canvas_id = hand_in.key if system == "Canvas" and hand_in.key.isdigit() else None
    return RosterEntry(0, name=hand_in.name or None, username=hand_in.key or hand_in.name, canvas_id=canvas_id)


def _letters(name: str) -> str:
    """The same for `Ada Example` and for Canvas's `exampleada`. Enough for a doubt, never for a match."""
    return "".join(sorted(plain(name)))


def _words(name: str) -> set[str]:
    return {plain(name), *(plain(word) for word in name.split() if len(word) > 2)} - {""}
