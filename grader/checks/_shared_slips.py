"""Finds the problems that fail only through another problem's function, so that its slip is explained once.

That is shown by experiment: the failing cases are run again in a new sandbox, in which the other function's calls get
the solution's results. Nothing but yes or no is taken from that sandbox, and no score changes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.checks.base import Bench, FailedCases, Verdict
from grader.model.report import Finding, Note
from grader.model.wording import as_code, listed

MOST_HELPERS = 4
"""So many of the functions that a problem calls are tried one by one."""


def with_shared_slips_noted(verdicts: Mapping[str, Verdict], bench: Bench) -> dict[str, Verdict]:
    """The problems must be all visible or all hidden, since a note names another problem."""
    failed = {id_: verdict.failed for id_, verdict in verdicts.items() if verdict.failed}
    causes: dict[str, list[str]] = {}
    for id_, own in failed.items():
        helpers: dict[str, str] = {}
        for other, theirs in failed.items():
            if theirs.name != own.name and own.may_call(theirs):
                helpers.setdefault(theirs.name, other)
        # Any further finding is about something that these cases do not show.
        if helpers and own.findings == len(verdicts[id_].findings):
            causes[id_] = _mending(own, list(helpers.values()), failed, bench)
    noted = dict(verdicts)
    for id_ in causes:
        if (roots := _roots(id_, causes, ())) not in ([], [id_]):
            noted[id_] = _noted(verdicts[id_], failed[id_].name, {root: failed[root].name for root in roots})
    return noted


def _mending(own: FailedCases, helpers: list[str], failed: Mapping[str, FailedCases], bench: Bench) -> list[str]:
    """The problems whose right results mend these cases: one if that is enough, or all, or none."""

    def mends(ids: Sequence[str]) -> bool:
        with Bench(bench.material, bench.program, bench.runner, explain=False) as throwaway:
            return own.are_mended_by([failed[id_] for id_ in ids], throwaway)

    if not mends(helpers):
        return []
    if len(helpers) == 1:
        return helpers
    return next(([id_] for id_ in helpers[:MOST_HELPERS] if mends([id_])), helpers)


def _roots(id_: str, causes: Mapping[str, list[str]], path: tuple[str, ...]) -> list[str]:
    """The problems at the ends of the chains of causes. None if one is a circle, which has no end to explain."""
    if id_ in path:
        return []
    if not causes.get(id_):
        return [id_]
    ends = [_roots(cause, causes, (*path, id_)) for cause in causes[id_]]
    return list(dict.fromkeys(root for roots in ends for root in roots)) if all(ends) else []


def _noted(verdict: Verdict, name: str, roots: Mapping[str, str]) -> Verdict:
    functions, problems = listed(as_code(roots.values())), listed(as_code(roots))
    message = (
        f"`{name}` goes wrong only through {functions}: with right results from there, it gets the failing cases "
        f"right that were tried again. See {problems} for the cause."
    )
    note = Note(kind="through_another_problem", message=message, file=verdict.findings[0].file)
    return replace(verdict, findings=tuple(map(_unexplained, verdict.findings)), notes=(note, *verdict.notes))


def _unexplained(finding: Finding) -> Finding:
    return finding.model_copy(update={"lines": (), "exhibits": (), "hint": None})
