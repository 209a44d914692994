"""Reads the names in Canvas's archive: `name_[LATE_]user_attachment_file`, where the name may be a group's."""

import math
import re
import statistics
from collections.abc import Iterable, Mapping, Sequence

from grader.lms.headings import is_named

_REST = r"(?P<late>LATE_)?(?P<key>\d+|anon_\w{5})_(?:(?P<attachment>\d{3,18})_(?P<file>[^/]+)|(?:text|link)\.html)"
PATTERN = re.compile(rf"(?:(?P<name>[^/]*?)_)??{_REST}")
_REPEAT = re.compile(r"(.+)-(?:[1-7]|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.\w+)")


def read_names(paths: Iterable[str], known: Mapping[str, str]) -> dict[str, re.Match[str]]:
    """`team_7_103_9001_a.pl` is team 7's, and `ada_7_9001_2026_a.pl` is Ada's. `known` has the names by user id."""
    readings = {path: found for path in paths if (found := _readings(path))}
    certain = [int(each[0]["attachment"]) for each in readings.values() if len(each) == 1 and each[0]["attachment"]]
    usual = statistics.median(certain) if certain else None

    def likelihood(found: re.Match[str]) -> tuple[bool, bool, float]:
        key, attachment = found["key"], int(found["attachment"] or usual or 0)
        # The attachments of one assignment have ids of about one size, and a site has more of them than users.
        nearness = -abs(math.log((attachment + 1) / (usual + 1))) if usual is not None else attachment
        return key in known and is_named(known[key], found["name"] or ""), key in known, nearness

    return {path: max(each, key=likelihood) for path, each in readings.items()}


def _readings(path: str) -> list[re.Match[str]]:
    """Canvas takes a number between two underscores out of a name, but not one at its end."""
    if not (first := PATTERN.fullmatch(path[:500])):
        return []
    if first["late"] or not first["key"].isdigit():
        return [first]
    second = re.fullmatch(rf"(?P<name>{re.escape(path[: first.end('key')])})_{_REST}", path)
    if second and first["name"] is None:  # only anonymous work has no name
        return [second]
    return [first, second] if second else [first]


def unrepeated(files: Sequence[tuple[str, bytes]], expected: Sequence[str]) -> list[tuple[str, bytes]]:
    """Canvas numbers a name that the student has used before, which would break the files that load it."""
    names = [name for name, _ in files]
    for index, name in enumerate(names):
        repeat = _REPEAT.fullmatch(name)
        is_meant = name in expected or any(name.rpartition(".")[0].encode() in data for _, data in files)
        if repeat and not is_meant and (original := repeat[1] + repeat[2]) not in names:
            names[index] = original
    return [(name, data) for name, (_, data) in zip(names, files, strict=True)]
