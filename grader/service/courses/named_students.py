"""Finding the students whom staff name in a form or a command, by login, student id or name."""

import re
from collections.abc import Sequence

from sqlalchemy.orm import Session

from grader.model.errors import BadInput
from grader.model.names import NameSearch, folded
from grader.service.errors import NotFound
from grader.service.gradebook.grades import Student, load_students
from grader.storage.tables.courses import Course
from grader.storage.tables.people import Person

MOST_CANDIDATES = 5


def students_named(session: Session, course: Course, text: str) -> list[Person]:
    """Each line, or part between semicolons, names one student or lists several."""
    students = load_students(session, course)
    parts = [part.strip() for part in re.split(r"[\n;]", text) if part.strip(", \t\r")]
    if not parts:
        raise BadInput("Name a student.")
    ids = dict.fromkeys(student.id for part in parts for student in _listed(students, part))
    return [session.get_one(Person, key) for key in ids]


def one_student_named(session: Session, course: Course, text: str) -> Person:
    return session.get_one(Person, _only(load_students(session, course), text.strip()).id)


def _listed(students: Sequence[Student], text: str) -> list[Student]:
    """`Moreno, Ada` is one student, and `Ada Moreno, Bob Li` or `ada@example.edu bob@example.edu` are two."""
    words = re.findall(r"[^\s,]+", text)
    if "@" not in text and _candidates(students, text):
        return [_only(students, text)]
    if all("@" in word or _identified(students, word) for word in words):
        return [_only(students, word) for word in words]
    return [_only(students, part.strip()) for part in text.split(",") if part.strip()]


def _only(students: Sequence[Student], text: str) -> Student:
    found = _candidates(students, text)
    if not found:
        search = NameSearch(text)
        near = [each for each in students if search and search.finds(each.name)]
        guess = f" Did you mean {_shown(near)}?" if near else ""
        raise NotFound(f"No student of this course has the name, login or id `{text}`.{guess}")
    if len(found) > 1:
        raise BadInput(f"`{text}` could be {_shown(found)}. Give the whole name or the login.")
    return found[0]


def _shown(students: Sequence[Student]) -> str:
    shown = ", ".join(f"{each.name} ({each.login})" for each in students[:MOST_CANDIDATES])
    return f"{shown} and more" if students[MOST_CANDIDATES:] else shown


def _candidates(students: Sequence[Student], text: str) -> list[Student]:
    """The closest kind of match. Logins, ids and words must be whole, so that a slip never reaches somebody else."""
    if (found := _identified(students, text)) or "@" in text:
        return found
    search, words = NameSearch(text), _words(text)
    found = [each for each in students if search.names(each.name)]
    return [each for each in found if _words(each.name) == words] or found


def _identified(students: Sequence[Student], text: str) -> list[Student]:
    by_login = [each for each in students if each.login == text.lower()]
    return by_login or [each for each in students if each.student_id == text]


def _words(name: str) -> set[str]:
    return set(folded(name.replace(",", " ")).split())
