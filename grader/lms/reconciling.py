"""Works out which of a roster's people a course already has."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from grader.lms.headings import plain
from grader.lms.rosters import BadRoster, RosterEntry

_IDS = ("email", "username", "student_id", "canvas_id")


def reconcile(entries: Sequence[RosterEntry], members: Mapping[int, RosterEntry]) -> list[int | None]:
    """For each entry, the key of the member that it is, or None for someone new. Refuses what would be a guess."""
    index: dict[tuple[str, str], set[int]] = defaultdict(set)
    for key, member in members.items():
        for identity in _identities(member):
            index[identity].add(key)

    found: list[int | None] = []
    taken: dict[int, RosterEntry] = {}
    mistakes = []
    for entry in entries:
        keys = sorted({key for identity in _identities(entry) for key in index.get(identity, ())})
        found.append(keys[0] if keys else None)
        if len(keys) > 1:
            both = " and ".join(members[key].login for key in keys)
            mistakes.append(f"Row {entry.row}: its ids belong to both {both}. If that is one person, merge the two.")
        elif keys and taken.setdefault(keys[0], entry) is not entry:
            mistakes.append(f"Row {entry.row}: it and row {taken[keys[0]].row} are both {members[keys[0]].login}.")
        elif keys and _is_someone_else(entry, member := members[keys[0]]):
            mistakes.append(f"Row {entry.row}: {entry.name} has the id of {member.name} ({member.login}).")

    unlisted = defaultdict(list)
    for key in members.keys() - taken.keys():
        unlisted[plain(members[key].name or "")].append(members[key])
    for entry in (entry for entry, match in zip(entries, found, strict=True) if match is None and entry.name):
        for member in unlisted[plain(entry.name or "")]:
            if not any(getattr(entry, field) and getattr(member, field) for field in _IDS):
                mistakes.append(
                    f"Row {entry.row}: {entry.name} may be {member.login}, who is in the course already. "
                    "Give the row a user name, address or student id that tells them apart, or that they share."
                )
    if mistakes:
        raise BadRoster(mistakes)
    return found


def is_most(leaving: int, students: int) -> bool:
    """Whether so many would leave that the roster may well be one section's, or that of an ended term."""
    return leaving > students / 2


def has_lost_zeros(given: str | None, known: str | None) -> bool:
    """Whether an id is the known one, after a spreadsheet took it for a number."""
    return bool(given and known and given.zfill(len(known)) == known)


def _identities(entry: RosterEntry) -> list[tuple[str, str]]:
    given = [("login", entry.email), ("login", entry.username), ("canvas", entry.canvas_id)]
    given.append(("student", entry.student_id and entry.student_id.lstrip("0")))
    return [(kind, value) for kind, value in given if value]


def _is_someone_else(entry: RosterEntry, member: RosterEntry) -> bool:
    """A number alone matches, and the name does not: more likely a slip than a new name and address at once."""
    shares_login = {entry.email, entry.username} & {member.email, member.username} - {None}
    is_named = entry.name and member.name != member.login
    return bool(is_named and not shares_login and plain(entry.name or "") != plain(member.name or ""))
