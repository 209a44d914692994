"""Watches pruning where it cannot be forged: the final scores stay here, and the program has to ask for each.

A program is held to alpha-beta search in the program's own order of moves. The last level is not judged, since a
program that sorts its moves by their scores has to ask for all of them.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from grader.checks._credit import Credit
from grader.checks._shrinking import shrink
from grader.checks.base import Verdict
from grader.checks.python._shared.examiner import (
    Evidence,
    build_finding,
    examine_interactively,
    with_efficiency_finding,
)
from grader.checks.python._shared.notation import number
from grader.checks.python._shared.program import Fault, Program
from grader.checks.python.game import generation, notation, snippet
from grader.checks.python.game.shrinking import simpler_trees
from grader.checks.python.game.task import Case, Task
from grader.checks.python.game.trial import GameTrial
from grader.model.report import Finding
from grader.model.wording import listed
from grader.oracles.games import Cutoff

TRIES = 250
"""For shrinking. Each needs a process of its own."""
CHEAP_KINDS = ("inefficient", "not_optimal", "wrong_answer")


class Watched(NamedTuple):
    """One run: a finding about its result, or else the cuts that it missed."""

    finding: Finding | None
    missed: list[Cutoff]

    @property
    def kind(self) -> str | None:
        if self.finding:
            return self.finding.kind
        return "inefficient" if self.missed else None


def examine(program: Program, trial: GameTrial, so_far: Verdict, credit: Credit) -> Verdict:
    cases = generation.pruning_cases(trial.task)
    for count, case in enumerate(cases, start=1):
        if (watched := _watch(program, trial, case)).kind:
            is_reported = watched.kind == "inefficient" or not so_far.findings
            if program.explain and is_reported and watched.kind in CHEAP_KINDS:
                case, watched = _shrunk(program, trial, case, watched)
            finding = watched.finding or _finding(program, trial, case, watched.missed)
            return with_efficiency_finding(so_far, finding, credit, count)
    return replace(so_far, cases=so_far.cases + len(cases))


def missed_cutoffs(task: Task, case: Case, leaves: Sequence[int]) -> list[Cutoff]:
    """`leaves` are the finished games whose scores were asked for, in that order."""
    game = case.game
    parents = {below: above for above in range(len(game.positions)) for below in game.successors(above)}
    entered: dict[int, int] = {}
    for position in leaves:
        while position in parents:
            position = parents[position]
            entered.setdefault(position, len(entered))
    tops = game.successors(case.start) if task.pruning == "below_root" else [case.start]
    return [cutoff for top in tops for cutoff in game.missed_cutoffs(top, entered)]


def _watch(program: Program, trial: GameTrial, case: Case) -> Watched:
    positions = case.game.positions
    leaves = {position.state: index for index, position in enumerate(positions) if not position.moves}
    asked: dict[int, float] = {}

    def answer(question: tuple[Any, ...]) -> float:
        leaf = leaves.get(question[0]) if len(question) == 1 and type(question[0]) is str else None
        return 0 if leaf is None else asked.setdefault(leaf, positions[leaf].score)

    finding = examine_interactively(program, trial, case, trial.sent(case, is_remote=True), answer)
    return Watched(finding, missed_cutoffs(trial.task, case, list(asked)))


def _shrunk(program: Program, trial: GameTrial, case: Case, watched: Watched) -> tuple[Case, Watched]:
    level = trial.task._replace(ragged=False, finished=False)

    def could_show_it(each: Case) -> bool:
        is_searched_whole = each.size == len(each.game.positions)
        return is_searched_whole and (watched.kind != "inefficient" or _has_room_for_a_cut(each))

    return shrink(
        case,
        watched,
        simpler=lambda each: filter(could_show_it, simpler_trees(level, each)),
        run=lambda batch: [_watch(program, trial, batch[0])],
        shows_fault=lambda _, result: result.kind == watched.kind,
        is_cheap=lambda result: result.kind in (None, *CHEAP_KINDS),
        tries=TRIES,
    )


def _has_room_for_a_cut(case: Case) -> bool:
    """Both sides have a choice above the last level."""
    game = case.game
    choosers = [each for each in game.positions if len(each.moves) > 1 and game.successors(each.moves[0][1])]
    return len({each.agent == 0 for each in choosers}) == 2


def _finding(program: Program, trial: GameTrial, case: Case, missed: list[Cutoff]) -> Finding:
    task, positions, first = trial.task, case.game.positions, missed[0]
    names = listed(positions[cutoff.position].state for cutoff in missed)
    hint = (
        f"By the time it came to {positions[first.position].state}, the maximising side was sure of "
        f"{number(first.alpha)} and the minimising side of {number(first.beta)}. "
        "Is each bound updated after every move and handed down? "
        "If alpha or beta is returned in place of a value, is there a cut when they are equal?"
    )
    fault = Fault("inefficient", f"`{trial.name}` gives right results, but searches where alpha-beta would not.", hint)
    evidence = Evidence(
        query=notation.query(task, case),
        expected=f"no search under {names}",
        actual=f"it asks for final scores under {names}",
        exhibits=[notation.tree_exhibit(task, case, {}, {cutoff.position for cutoff in missed})],
        snippet=snippet.lines(task, case, trial.texts, prints_scores=True),
    )
    return build_finding(program, trial.name, fault, evidence)
