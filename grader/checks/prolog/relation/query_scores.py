"""Scores each basic query of a faulty program, for partial credit."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.checks._credit import HALF, CaseScore, Tally
from grader.checks.prolog.relation.plan import FAILS, Batch, Case, DatabaseCases, Query
from grader.checks.prolog.relation.query_requests import ALL_ANSWERS
from grader.checks.prolog.relation.results import SUCCEEDS, Progress
from grader.checks.prolog.relation.student_run import StudentRun
from grader.engines.prolog import Outcome
from grader.engines.prolog.outcomes import SETTLED

MOST_STOPS = 200
"""A loop ends its mode. The mode's other queries are then run until so many have passed a small budget."""
STOPS_IN_A_ROW = 10
"""Or until so many of the mode's have, with none between them that ended."""
COSTLY_STOP = 50
"""A query that runs out of time or memory counts as this many. If none has ended yet, it is the last."""
HEADROOM = 5
"""The small budget is this many times that of a quick run."""
BATCH = 50


def tally_of(student_runs: Sequence[StudentRun], progress: Progress) -> Tally:
    constants = _constants([student_run.db_cases for student_run in student_runs])
    has_ended = any(progress.ended.values())
    is_hopeless = not has_ended and any(each.ran_away and each.budgeter.is_full_of_loops for each in student_runs)
    after_loops = _AfterLoops(0 if is_hopeless or progress.is_constant() else MOST_STOPS, has_ended)
    cases = []
    for student_run in student_runs:
        db_cases = student_run.db_cases
        scores = _known_scores(db_cases, progress)
        ended = {case.query for case in progress.ended[db_cases.database]}
        for mode in progress.stopped:
            unsure = (case for case in db_cases.cases if case.query.mode == mode and case.query not in ended)
            for case, later in after_loops.scores(student_run, [case for case in unsure if scores.get(case.query, 1)]):
                scores[case.query] = max(later, scores.get(case.query, 0))
        for case in db_cases.cases:
            score, mode = scores.get(case.query), case.query.mode
            is_untried = not score and case.query not in ended and mode in progress.stopped
            cases.append(CaseScore(0 if is_untried else score, _stubs(case, constants), mode, is_untried))
    has_hidden = any(student_run.db_cases.hidden for student_run in student_runs)
    faulty_modes = {result.case.query.mode for result in progress.results if result.judgement.faults}
    tally = Tally(cases, "queries", progress.is_constant(), not has_hidden, faulty_modes)
    # A stub such as `size(_, 4).` is no constant where its result is given, and would earn there.
    open_modes = [mode for mode in constants if "-" in mode]
    if any(_has_one_answer(mode, progress) for mode in open_modes) and not any(map(tally.credit_of, open_modes)):
        return replace(tally, is_stub=True)
    return tally


def _has_one_answer(mode: str, progress: Progress) -> bool:
    """Whether the program gives the same answers to every query of a mode."""
    outcomes = {
        (database, case.query): Outcome.parse(case.expected)
        for database, cases in progress.ended.items()
        for case in cases
        if case.query.mode == mode
    }
    results = (result for result in progress.results if result.case.query.mode == mode)
    outcomes |= {(result.db_cases.database, result.case.query): result.outcome for result in results}
    answers = {outcome.answers for outcome in outcomes.values()}
    return mode not in progress.stopped and len(answers) == 1 and all(answers)


def _known_scores(db_cases: DatabaseCases, progress: Progress) -> dict[Query, float]:
    """From the runs that found the faults."""
    scores: dict[Query, float] = {}
    for case in progress.first_only[db_cases.database]:
        scores[case.query] = 1 if case.expected == FAILS else HALF
    scores |= {case.query: 1 for case in progress.ended[db_cases.database]}
    for result in progress.results:
        if result.db_cases.database == db_cases.database:
            query = result.case.query
            scores[query] = min(scores.get(query, 1), result.judgement.credit)
    return scores


class _AfterLoops:
    def __init__(self, stops: int, has_ended: bool) -> None:
        self._stops_left, self._has_ended = stops, has_ended

    def scores(self, student_run: StudentRun, cases: list[Case]) -> Iterator[tuple[Case, float]]:
        """Of the cases that are reached. They run in a shuffled order, so those are of every size."""
        waiting = random.Random(0).sample(cases, len(cases))
        trials: list[tuple[Case, Outcome]] = []
        in_a_row = 0
        while waiting and self._stops_left > 0 and in_a_row < STOPS_IN_A_ROW:
            outcomes = _run(student_run, waiting[: 1 if student_run.isolated else BATCH])
            trials += zip(waiting, outcomes, strict=False)
            waiting = waiting[len(outcomes) :]
            for outcome in outcomes:
                in_a_row = 0 if outcome.status in SETTLED else in_a_row + 1
                self._charge(outcome)
        for (case, _), judgement in zip(trials, student_run.judge.judgements(trials), strict=True):
            yield case, judgement.credit

    def _charge(self, outcome: Outcome) -> None:
        if outcome.status in SETTLED:
            self._has_ended = True
        elif outcome.status == "budget":
            self._stops_left -= 1
        else:
            self._stops_left -= COSTLY_STOP if self._has_ended else MOST_STOPS


def _run(student_run: StudentRun, cases: list[Case]) -> list[Outcome]:
    """The outcomes of the first cases, and at least one."""
    batch, runner = Batch.of(cases), student_run.runner
    budget = min(HEADROOM * batch.budget, *(case.budget for case in cases))
    records = runner.quickly(batch._replace(budget=budget), only_first=student_run.keys.answers == "first")
    outcomes = []
    for case, outcome in zip(cases, map(Outcome.parse, records), strict=False):
        is_cut_short = outcome.status == "more" and runner.most_answers(case, only_first=False) == ALL_ANSWERS
        outcomes.append(replace(outcome, status="budget") if is_cut_short else outcome)
    return outcomes or [Outcome((), (), "cpu")]


def _constants(per_database: Sequence[DatabaseCases]) -> dict[str, str]:
    """For each mode whose queries have different answers, the commonest that is not `false`."""
    records: dict[str, Counter[str]] = defaultdict(Counter)
    for case in (case for db_cases in per_database for case in db_cases.cases):
        records[case.query.mode][case.expected] += 1
    return {
        mode: next(record for record, _ in counts.most_common(2) if record != FAILS)
        for mode, counts in records.items()
        if len(counts) > 1
    }


def _stubs(case: Case, constants: Mapping[str, str]) -> frozenset[str]:
    """Those that are right on this query. A query without variables that succeeds twice is as true as any."""
    is_right = {
        "fails": case.expected == FAILS,
        "succeeds": SUCCEEDS.fullmatch(case.expected) or set(Outcome.parse(case.expected).answers) == {"[]"},
        "constant": case.expected == constants.get(case.query.mode),
    }
    return frozenset(stub for stub, holds in is_right.items() if holds)
