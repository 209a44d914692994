"""A student's grades as bytes, for the cache. Unpacking a whole class would take seconds, so it is done on demand.

The format follows from the annotations of `Grade`, and may change freely: only the code that wrote it reads it.
"""

import json
import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from grader.course.grades import Grade, Status, StudentGrades
from grader.course.policy import CourseRules, GradedAssignment

Summary = tuple[Status, float | None, bool]
"""A grade's status, its points, and whether there is an attempt: all that a class's turnout needs."""


class PackedGrades(Mapping[int, Grade]):
    """Grades by assignment, each unpacked when it is first read."""

    def __init__(
        self, assignments: Mapping[int, GradedAssignment], summaries: list[Summary], compressed: bytes
    ) -> None:
        self.summaries = summaries
        self._assignments, self._compressed = assignments, compressed
        self._lines: dict[int, bytes] = {}
        self._grades: dict[int, Grade] = {}

    def __getitem__(self, assignment_id: int) -> Grade:
        if grade := self._grades.get(assignment_id):
            return grade
        if not self._lines:
            self._lines = dict(zip(self._assignments, zlib.decompress(self._compressed).splitlines(), strict=True))
        fields = _grade_fields().validator.validate_json(self._lines[assignment_id])
        grade = self._grades[assignment_id] = Grade(self._assignments[assignment_id], *fields)
        return grade

    def __iter__(self) -> Iterator[int]:
        return iter(self._assignments)

    def __len__(self) -> int:
        return len(self._assignments)


def summary(grade: Grade) -> Summary:
    return grade.status, grade.points, bool(grade.work.attempts)


def summaries(student_grades: StudentGrades) -> list[Summary]:
    """In the order of the assignments, and without unpacking a grade."""
    if isinstance(student_grades.grades, PackedGrades):
        return student_grades.grades.summaries
    return [summary(grade) for grade in student_grades.grades.values()]


def pack(student_grades: StudentGrades) -> bytes:
    """A line with the summaries and the standing's other fields, and then a line for each grade, compressed."""
    head = json.dumps([summaries(student_grades), *student_grades[1:]], separators=(",", ":")).encode()
    lines = [_grade_fields().serializer.to_json(grade[1:]) for grade in student_grades.grades.values()]
    return head + b"\n" + zlib.compress(b"\n".join(lines), level=1)


def unpack(rules: CourseRules, data: bytes) -> StudentGrades:
    """`rules` are those that the grades were derived under."""
    head, _, compressed = data.partition(b"\n")
    stored_summaries, *fields = json.loads(head)
    return StudentGrades(PackedGrades(rules.assignments, stored_summaries, compressed), *fields)


@cache
def _grade_fields() -> TypeAdapter[tuple[Any, ...]]:
    """All but the first, the task, which a class shares."""
    _, *types = get_type_hints(Grade).values()
    return TypeAdapter(tuple[*types])  # type: ignore[valid-type]
