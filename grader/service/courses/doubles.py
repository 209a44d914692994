"""Finding members of a course who seem to be one person, as after a roster without addresses and then a platform."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from grader.lms.rosters import RosterEntry
from grader.model.names import folded, may_be_same_name
from grader.service import audit
from grader.service.context import Service
from grader.service.courses.merging import Merge, plan
from grader.service.courses.roster_import import as_entry, enrolments_in

SAME_ID_AND_NAME = "the same student id and name"
_KINDS = ("id", "address", "name")
MOST_ALIKE = 4
"""More members with one id or name than this share a placeholder."""


class Double(NamedTuple):
    merge: Merge
    """Of the two ways to merge them, the better."""
    reason: str
    is_certain: bool
    """The id and the name agree, no addresses differ, no third account is alike, and nothing stands in the way."""


def list_doubles(service: Service, course_id: int, *, actor_id: int | None = None) -> list[Double]:
    """By name. An account is in one pair at most; once that is merged, the next appears."""
    actor = audit.Actor(actor_id, course_id)
    with service.read() as session:
        members = {each.person_id: each for each in enrolments_in(session, course_id)}
        alike = alike_pairs(map(as_entry, members.values()))
        times = Counter(key for pair in alike for key in pair)
        pairs, paired = [], set[int]()
        for first, second in alike:
            if paired.isdisjoint((first, second)):
                paired |= {first, second}
                pairs.append((members[first], members[second]))
        both_ways = zip(plan(session, actor, pairs), plan(session, actor, [pair[::-1] for pair in pairs]), strict=True)
    doubles = []
    for ways in both_ways:
        keys = ways[0].kept.person_id, ways[0].other.person_id
        best, is_alone = max(ways, key=_preference), all(times[key] == 1 for key in keys)
        addresses = {best.kept.person.email, best.other.person.email} - {None}
        agree = alike[keys] == SAME_ID_AND_NAME and len(addresses) < 2
        is_clear = agree and is_alone and not best.obstacle and not best.locks_out
        doubles.append(Double(best, alike[keys], is_clear))
    return sorted(doubles, key=lambda each: folded(each.merge.kept.person.name))


def alike_pairs(members: Iterable[RosterEntry]) -> dict[tuple[int, int], str]:
    """The `row`s of each pair who may be one person, with what they share. The likeliest come first."""
    groups: dict[tuple[str, str], list[RosterEntry]] = defaultdict(list)
    for member in sorted(members, key=lambda each: each.row):
        groups["id", (member.student_id or "").lstrip("0")].append(member)
        groups["address", member.email or ""].append(member)
        groups["name", " ".join(sorted(folded(member.name or "").split()))].append(member)
    found: dict[tuple[int, int], str] = {}
    for (kind, value), group in sorted(groups.items(), key=lambda each: _KINDS.index(each[0][0])):
        for first, second in combinations(group, 2) if value and len(group) <= MOST_ALIKE else ():
            if not (first.dropped and second.dropped) and (reason := _reason(kind, first, second)):
                found.setdefault((first.row, second.row), reason)
    return found


def _reason(kind: str, first: RosterEntry, second: RosterEntry) -> str | None:
    if kind == "id":
        return SAME_ID_AND_NAME if may_be_same_name(first.name or "", second.name or "") else "the same student id"
    if kind == "address":
        return "the same address"
    told_apart = (first.student_id and second.student_id) or (first.email and second.email)
    return None if told_apart else "the same name"


def _preference(merge: Merge) -> tuple[bool, ...]:
    """Rather end with one account than with two, and keep the login that the person knows."""
    kept = merge.kept
    known = kept.person.password_hash is not None, kept.person.login == kept.person.email, kept.username is not None
    return merge.obstacle is None, not merge.locks_out, merge.closes, *known
