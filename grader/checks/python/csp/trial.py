"""Judges domains and solutions."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from grader.checks.python._shared import csp_text
from grader.checks.python._shared.examiner import Evidence, Trial
from grader.checks.python._shared.further_cases import LIMIT_HINT
from grader.checks.python._shared.notation import shown, source
from grader.checks.python._shared.program import Fault
from grader.checks.python.csp import examples
from grader.checks.python.csp.large_problems import LargeCase
from grader.checks.python.csp.shrinking import simpler
from grader.checks.python.csp.task import Case, Task
from grader.engines.python import Call, Failure
from grader.model.report import Exhibit
from grader.model.wording import first_lines
from grader.oracles.csp import removals


class CspTrial(Trial[Case | LargeCase]):
    quick_steps = 300_000
    case_noun = "problems"
    may_leave_out = True

    def __init__(self, task: Task, name: str, budget: int | None) -> None:
        super().__init__(name, Call("csp", name, task != "solve"), budget)
        self._task = task

    def sent(self, case: Case | LargeCase) -> object:
        return tuple(case.csp), case.arguments, None

    def example(self, case: Case | LargeCase) -> object:
        return None if isinstance(case, LargeCase) else examples.written(case)

    def simpler(self, case: Case | LargeCase) -> Iterable[Case]:
        return () if isinstance(case, LargeCase) else simpler(self._task, case)

    def hint(self, case: Case | LargeCase, fault: Fault) -> str | None:
        return LIMIT_HINT if isinstance(case, LargeCase) else fault.hint

    def evidence(self, case: Case | LargeCase, outcome: Any) -> Evidence:
        if not isinstance(case, LargeCase):
            return self._small_evidence(case, outcome)
        call = self._call_text(case)
        expected = "a solution" if self._task == "solve" else f"only the value {case.expected[0][0]} in each domain"
        return Evidence(f"{call}  # on {case.words}", [*case.snippet(), f"print({call})"], expected, shown(outcome))

    @abstractmethod
    def _small_evidence(self, case: Case, outcome: Any) -> Evidence: ...

    def _call_text(self, case: Case | LargeCase) -> str:
        return f"{self.name}({', '.join(['csp', *map(source, case.arguments)])})"

    def _evidence(self, case: Case, expected: str, outcome: Any, *exhibits: Exhibit) -> Evidence:
        call = self._call_text(case)
        return Evidence(
            query=f"{call}  # on {shown({x: list(values) for x, values in case.csp.domains}, 100)}",
            expected=expected,
            actual=shown(outcome),
            exhibits=[csp_text.problem_exhibit(case.csp), *exhibits],
            snippet=[*csp_text.snippet(case.csp), f"print({call})"],
        )


class PruningTrial(CspTrial):
    def fault(self, case: Case | LargeCase, value: Any) -> Fault | None:
        if value is not None and not _are_domains(value):
            return self._wrong("returns something that is neither a dict of domains nor `None`")
        if value is None or not all(value.values()):
            return None if case.expected is None else self._wrong("reports a wipe-out where there is none")
        if case.expected is None:
            return self._wrong("misses a wipe-out", self._more_to_remove())
        if len(value) != len(case.csp.domains) or any(variable not in value for variable, _ in case.csp.domains):
            return self._wrong("does not return one domain for each variable")
        pairs = [(value[x], right) for (x, _), right in zip(case.csp.domains, case.expected, strict=True)]
        if any(a not in found for found, right in pairs for a in right):
            hint = "Is each value passed to `constraints` beside its own variable, and is no more removed than asked?"
            return self._wrong("removes a value that should stay", hint)
        if any(a not in right for found, right in pairs for a in found):
            return self._wrong("keeps a value that should go", self._more_to_remove())
        return None

    def stubs(self, cases: Sequence[Case | LargeCase], outcomes: Sequence[Any]) -> Iterable[Sequence[Any]]:
        """Also one that prunes nothing."""
        unpruned = [{x: list(values) for x, values in case.csp.domains} for case in cases]
        for case, domains in zip(cases, unpruned, strict=True):
            if case.arguments:
                variable, value = case.arguments
                domains[variable] = [value]
        return [*super().stubs(cases, outcomes), unpruned]

    def _wrong(self, what: str, hint: str | None = None) -> Fault:
        return Fault("wrong_answer", f"`{self.name}` {what}.", hint)

    def _more_to_remove(self) -> str:
        if self._task == "forward_check":
            return "Is the variable cut to its value, and is every value of every neighbour looked at?"
        return "When a domain shrinks, which other values may have lost their support?"

    def _small_evidence(self, case: Case, outcome: Any) -> Evidence:
        variables = [variable for variable, _ in case.csp.domains]
        expected = case.expected and dict(zip(variables, map(list, case.expected), strict=True))
        actual = outcome if not isinstance(outcome, Failure) and _are_domains(outcome) else None
        exhibits = [csp_text.domains_exhibit(case.csp, expected or None, actual)]
        if self._task == "arc_consistency" and (steps := list(removals(case.csp))):
            lines = [f"{x} loses {a!r}: no value left to {y} goes with it" for x, a, y in steps]
            exhibits.append(Exhibit(title="Why values go", text="\n".join(first_lines(lines, 20))))
        return self._evidence(case, shown(expected) if expected else "a wipe-out", outcome, *exhibits)


class SolvingTrial(CspTrial):
    def __init__(self, name: str, budget: int | None) -> None:
        super().__init__("solve", name, budget)

    def fault(self, case: Case | LargeCase, value: Any) -> Fault | None:
        if value is None:
            hint = "When a choice is taken back, is everything that followed from it taken back too?"
            missed = Fault("missing_answer", f"`{self.name}` finds no solution where there is one.", hint)
            return None if case.expected is None else missed
        return csp_text.fault_of_solution(self.name, case.csp, value)

    def _small_evidence(self, case: Case, outcome: Any) -> Evidence:
        if case.expected is None:
            return self._evidence(case, "None, since there is no solution", outcome)
        solution = {x: a for (x, _), (a,) in zip(case.csp.domains, case.expected, strict=True)}
        return self._evidence(case, f"a solution such as {shown(solution)}", outcome)


def _are_domains(value: object) -> bool:
    return type(value) is dict and all(type(values) is list for values in value.values())
