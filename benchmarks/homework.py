"""Classes and their files, for whatever sends uploads to a running service."""

from dataclasses import dataclass
from pathlib import Path

from grader import spec
from grader.model.files import Files
from grader.service.accounts import api_tokens, people
from grader.service.assignments import versions
from grader.service.context import Service
from grader.service.courses import courses

CASES = Path(__file__).parents[1] / "tests/cases"
COURSE = "class"


@dataclass(frozen=True)
class Homework:
    """An assignment with one file to submit."""

    slug: str
    files: Files

    @classmethod
    def read(cls, folder: Path) -> "Homework":
        return cls(folder.resolve().name, spec.read_folder(folder))

    @property
    def name(self) -> str:
        return next(path for path in self.files if path.startswith("solution/")).removeprefix("solution/")

    @property
    def solution(self) -> bytes:
        return self.files[f"solution/{self.name}"]

    @property
    def samples(self) -> list[bytes]:
        return [data for path, data in sorted(self.files.items()) if Path(path).parent.name == "samples"]

    def marked(self, source: bytes, mark: object) -> bytes:
        """The same program in a file of its own, so that nothing remembered can answer for it."""
        return source + f"\n{'#' if self.name.endswith('.py') else '%'} {mark}\n".encode()


def open_course(service: Service, students: int, *homework: Homework) -> list[str]:
    """Set the course up. Returns its students' tokens."""
    course = courses.create_course(service, COURSE, "A class", "UTC")
    for each in homework:
        versions.publish(service, COURSE, each.slug, each.files)
    logins = [f"student{number}@example.edu" for number in range(students)]
    with service.write() as session:
        for login in logins:
            people.enrol(session, service.now(), course, login, login.partition("@")[0])
    return [api_tokens.create_token(service, login) for login in logins]
