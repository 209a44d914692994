"""Students who go on uploading, and note every answer."""

import itertools
import threading
from dataclasses import dataclass

import requests

from benchmarks.homework import COURSE, Homework
from tests.fixtures.server import Server


@dataclass(frozen=True)
class Upload:
    program: bytes
    """What its result is to be compared by."""
    sent: bytes
    status: int | None
    """None if the connection failed."""
    answer: dict


class Traffic:
    def __init__(self, server: Server, tokens: list[str], homework: Homework) -> None:
        self._server, self._tokens, self._homework = server, tokens, homework
        self._numbers = itertools.count()
        self._programs = itertools.cycle([homework.solution, *homework.samples])
        self.uploads: list[Upload] = []

    def send(self, homework: Homework, program: bytes, padding: str = "") -> Upload:
        number = next(self._numbers)
        sent, token = homework.marked(program, f"{number} {padding}"), self._tokens[number % len(self._tokens)]
        try:
            answer = self._server.upload(token, COURSE, homework.slug, homework.name, sent)
            upload = Upload(program, sent, answer.status_code, answer.json())
        except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            upload = Upload(program, sent, None, {})
        self.uploads.append(upload)
        return upload

    def stream(self, count: int, pause: float, hurry: threading.Event) -> None:
        """Send the samples in turn. After `hurry`, the rest go without a pause."""
        for _ in range(count):
            self.send(self._homework, next(self._programs))
            hurry.wait(pause)
