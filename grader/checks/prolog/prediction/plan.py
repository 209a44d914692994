"""A prediction problem's plan: the real answers of each query."""

from typing import Literal

from grader.checks.base import ProblemPlan
from grader.model.report import Value
from grader.model.wording import counted

Ending = Literal["end", "more", "loops", "error"]
Values = tuple[str, ...]


class Query(Value):
    text: str
    term: str
    functor: str
    names: tuple[str, ...]
    answers: tuple[Values, ...]
    ending: Ending
    """`more` if it was not followed to its end."""

    def summary(self) -> str:
        count = counted(len(self.answers), "answer")
        return (
            count + {"end": "", "more": " and more", "loops": ", then loops", "error": ", then an error"}[self.ending]
        )


class PredictionPlan(ProblemPlan):
    queries: tuple[Query, ...]

    def outline(self) -> list[str]:
        return [f"{query.text}: {query.summary()}" for query in self.queries]
