"""`check: prediction`: the student says what queries yield, and the engine checks it."""

from statistics import fmean

from pydantic import Field, field_validator

from grader.checks.base import Bench, Problem, Verdict
from grader.checks.prolog._shared.budgets import AUTHORS_BUDGET
from grader.checks.prolog._shared.goals import GoalRecord, run_goal
from grader.checks.prolog._shared.not_defined import not_loaded
from grader.checks.prolog._shared.sessions import Program, Reference
from grader.checks.prolog.prediction.comparison import Prediction, judge, unanswered
from grader.checks.prolog.prediction.plan import Ending, PredictionPlan, Query, Values
from grader.engines.prolog import string
from grader.model.errors import AuthorError
from grader.model.material import Material
from grader.model.report import Part
from grader.model.wording import as_code

MOST_ANSWERS = 100
BUDGET = 2_000_000
"""A query loops if it has a sign of that, and finds neither its end nor `MOST_ANSWERS` in this many inferences."""


class PredictionRecord(GoalRecord, frozen=True):
    values: Values = ()
    constrained: int = 0
    ending: Ending | None = None
    predictions: tuple[Prediction, ...] = ()


class Predictions(Problem[PredictionPlan]):
    """Facts `prediction(Query, Answers)` that say what each query yields, and in what order."""

    plan_type = PredictionPlan
    kinds = (
        "wrong_answer",
        "missing_answer",
        "duplicate_answer",
        "wrong_order",
        "not_defined",
        "error",
        "no_termination",
    )

    queries: list[str] = Field(
        min_length=1, description="Unifications, or queries about the given files. Each has an equal share."
    )
    listed: int = Field(
        default=5, ge=1, le=MOST_ANSWERS // 2, description="How many answers must be listed before `more`."
    )

    @field_validator("queries")
    @classmethod
    def _bare(cls, queries: list[str]) -> list[str]:
        return [query.strip().removeprefix("?-").removesuffix(".").strip() for query in queries]

    def headline(self) -> str:
        return "prediction(Query, Answers)"

    def rules(self, material: Material) -> list[str]:
        return [
            f"Write a fact for each of these queries: {', '.join(as_code(self.queries))}.",
            "`Answers` lists every answer in Prolog's order, joined by `;`. An answer is `true`, or bindings such as "
            "`(X = a, Y = b)` in any order. Write `false` if there is none.",
            "End with `loops` if Prolog then searches without end, and with `error` if it raises one. After "
            f"{self.listed} answers or more, `more` stands for the rest.",
            "Each query has an equal share of the points.",
        ]

    def compile(self, bench: Bench) -> PredictionPlan:
        databases = bench.material.databases or (None,)
        queries: dict[str, Query] = {}
        for text in self.queries:
            first, *others = (_solved(bench.tool(Reference), text, database) for database in databases)
            if any(other != first for other in others):
                raise AuthorError(f"`{text}` has other answers with each of the `databases`.", "queries")
            if first.term in queries:
                raise AuthorError(f"`{text}` is the same query as `{queries[first.term].text}`.", "queries")
            queries[first.term] = first
        return PredictionPlan(queries=tuple(queries.values()))

    def grade(self, plan: PredictionPlan, bench: Bench) -> Verdict:
        program, database = bench.tool(Program), bench.material.visible_database
        program.load(database)
        goal = ",".join(f"\\+ \\+ grader_predictions:predicted({query.term})" for query in plan.queries)
        records = run_goal(program, goal, database, PredictionRecord, BUDGET, least=len(plan.queries))
        if records[-1].stopped or len(records) != len(plan.queries):
            return Verdict(0, 0, (not_loaded(program, database),))
        findings, parts, open_queries = [], [], []
        left: list[Prediction] = []
        for query, record in zip(plan.queries, records, strict=True):
            facts = [fact for fact in record.predictions if fact.file in program.texts]
            made = [fact for fact in facts if fact.trouble != "unknown"]
            if fault := judge(query, made, self.listed):
                findings.append(fault)
            elif not made:
                open_queries.append(query)
                left += facts
            parts.append(Part(name=query.text, credit=bool(made and not fault), cases=1, query=query.text))
        if open_queries:
            findings.append(unanswered(open_queries, left, bench.material.submit[0]))
        return Verdict(fmean(part.credit for part in parts), len(parts), tuple(findings), parts=tuple(parts))


def _solved(reference: Reference, text: str, database: str | None) -> Query:
    reference.require_loaded(database)
    [read] = reference.ask(f"grader_predictions:read_query({string(text)})", database).dicts()
    for budget in (BUDGET, AUTHORS_BUDGET):
        goal = f"grader_predictions:real_answers({read['term']},{MOST_ANSWERS},{budget})"
        *answers, last = run_goal(reference, goal, database, PredictionRecord, budget)
        if last.stopped != "budget" or last.sign == "descends":
            break
    if last.stopped == "budget" and not last.sign:
        message = f"`{text}` does not end within {budget:,} inferences, but shows no sign of a loop either."
        raise AuthorError(f"{message} Choose a query whose fate is plain.", "queries")
    if last.error:
        raise AuthorError(f"In `{text}`, {last.error}.", "queries")
    if any(answer.constrained for answer in answers):
        raise AuthorError(f"An answer of `{text}` has constraints, which a prediction cannot state.", "queries")
    if last.stopped not in (None, "budget", "stack"):
        raise AuthorError(f"`{text}` cannot be followed to its end ({last.stopped}).", "queries")
    ending = "more" if len(answers) == MOST_ANSWERS else last.ending or "loops"
    return Query(text=text, answers=tuple(answer.values for answer in answers), ending=ending, **read)


PROBLEM = Predictions
