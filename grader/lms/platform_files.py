"""Makes the files for a learning system's import, so that it fills its columns rightly and loses no grade.

Its importer takes a number as points of its own column, and a cell with no grade as an order to clear the one it holds.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from grader.lms.gradebooks import FORMATS, Column, Line, Result, write_gradebook
from grader.model.errors import BadInput

# Blackboard's `[Total Pts: 10 Score]`, and Brightspace's `<Numeric MaxPoints:10>`.
_POINTS_IN_HEADING = re.compile(r"(?:Total Pts: (?:up to )?|MaxPoints: ?)(\d+(?:,\d{3})*(?:\.\d+)?)(?![,.\d])")


def gradebook_files(
    format_name: str, columns: Sequence[Column], lines: Sequence[Line], *, blanks: bool = False
) -> dict[str, bytes]:
    """One file under the name ``, or several under names that tell them apart.

    Unless `blanks` are wanted, a file for a system has a grade in every cell.
    """
    if not FORMATS[format_name].is_for_platform:
        return {"": write_gradebook(format_name, columns, lines)}
    fitted = [_fitted(column, format_name) for column in columns]
    lines = [line._replace(results=list(map(_scaled, line.results, columns, fitted))) for line in lines]
    tables = {"": (fitted, lines)} if blanks else _without_gaps(format_name, fitted, lines)
    return {
        "-".join(filter(None, [name, key])): write_gradebook(format_name, own, part)
        for name, (own, rows) in tables.items()
        for key, part in (_by_id(rows) if format_name == "moodle" else {"": rows}).items()
    }


def _fitted(column: Column, format_name: str) -> Column:
    """The column as the system has it."""
    in_heading = _POINTS_IN_HEADING.search(column.title)
    if points := column.lms_points or (in_heading and float(in_heading[1].replace(",", ""))):
        return column._replace(max_points=points)
    if column.is_existing and format_name == "canvas":
        return column._replace(in_percent=bool(column.max_points))
    if column.is_existing:
        raise BadInput(
            f"It is not known how many points `{column.title}` has in {FORMATS[format_name].label}, so its grades "
            "cannot be scaled. Give them in the assignment's policy, or with --lms-points."
        )
    return column


def _scaled(result: Result, ours: Column, theirs: Column) -> Result:
    return result if isinstance(result, str) or not ours.max_points else result * theirs.max_points / ours.max_points


def _without_gaps(
    format_name: str, columns: Sequence[Column], lines: Sequence[Line]
) -> dict[str, tuple[Sequence[Column], Sequence[Line]]]:
    """Columns share a file if the same students have a grade in them."""

    def is_grade(result: Result) -> bool:
        return not isinstance(result, str) or (result == "excused" and format_name == "canvas")

    alike: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for index in range(len(columns)):
        if graded := tuple(row for row, line in enumerate(lines) if is_grade(line.results[index])):
            alike[graded].append(index)
    tables: dict[str, tuple[Sequence[Column], Sequence[Line]]] = {}
    for rows, indexes in alike.items():
        name = "+".join(columns[index].id for index in indexes)[:100] if len(alike) > 1 else ""
        own = [Line(lines[row].person, [lines[row].results[index] for index in indexes]) for row in rows]
        tables[name] = [columns[index] for index in indexes], own
    return tables or {"": (columns, [] if columns else lines)}


def _by_id(lines: Sequence[Line]) -> dict[str, Sequence[Line]]:
    """Moodle finds all of a file's students by one column, and stops at an empty cell or gives its row to another."""
    if any(all(getattr(line.person, key) for line in lines) for key in ("email", "username", "student_id")):
        return {"": lines}
    parts: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        if line.person.email:
            parts["by-email"].append(line)
        else:
            parts["by-id-number" if line.person.student_id and not line.person.username else "by-username"].append(line)
    return dict(parts)
