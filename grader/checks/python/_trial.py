"""Runs a problem's cases, shrinks the first fault of each kind, and confirms it alone before reporting it."""

import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic, TypeVar

from grader.checks.base import Verdict
from grader.checks.python._program import Fault, Program
from grader.engines.python import Call, Isolation, Trouble
from grader.engines.python.session import seed_of
from grader.model.report import Exhibit, Finding, Note

Case = TypeVar("Case")

MOST_INTERRUPTIONS = 3
"""How often a batch is taken up again after a case has ended its process."""
CANDIDATES = 24
"""Simpler cases that are tried in one batch."""
MOST_TRIES = 10_000
STEPS_TO_SHRINK_A_LOOP = 30_000_000
SLOW_TO_SHOW = frozenset({"cpu", "memory", "asleep", "disk", "output"})
"""Each showing of these takes seconds, so their cases are not shrunk."""


@dataclass(frozen=True)
class Evidence:
    """A case as a finding shows it."""

    query: str
    snippet: Sequence[str]
    """Lines of Python that show the fault once the function is imported."""
    expected: str | None = None
    actual: str | None = None
    exhibits: Sequence[Exhibit] = ()


class Trial(ABC, Generic[Case]):
    """One problem's way to put a case to a program, and to judge what comes back."""

    isolation: Isolation = "imported"
    quick_steps = 100_000
    """The budget of a first try. Most right programs stay within it, and a loop is cheap to find with it."""
    largest_batch = 250_000
    """So many results must fit into the room that a sandbox has for them."""
    things = "cases"

    def __init__(self, name: str, call: Call, budget: int) -> None:
        self.name, self.call, self.budget = name, call, budget

    @abstractmethod
    def sent(self, case: Case) -> object:
        """What the driver gets. It must not give the answer away."""

    @abstractmethod
    def fault(self, case: Case, value: Any) -> Fault | None:
        """The value may have any shape."""

    @abstractmethod
    def evidence(self, case: Case, outcome: Any) -> Evidence:
        """The outcome may also be a `Trouble`."""

    def preview(self, cases: Sequence[Case], outcomes: Sequence[Any]) -> None:
        """Sees each batch before `fault` does, for a judgement that is cheaper in bulk."""

    def hint(self, case: Case, fault: Fault) -> str | None:
        """The case has been shrunk, so whatever is left in it has a part in the fault."""
        return fault.hint

    def simpler(self, case: Case) -> Iterable[Case]:
        """Strictly simpler cases, the boldest cuts first."""
        return ()


@dataclass(frozen=True)
class Examination:
    outcomes: list[Any]
    """Of the first cases; of all of them if there is no finding."""
    findings: tuple[Finding, ...]
    notes: tuple[Note, ...] = ()

    def verdict(self) -> Verdict:
        return Verdict(0 if self.findings else 1, len(self.outcomes), self.findings, self.notes)


class Examiner(Generic[Case]):
    def __init__(self, program: Program, trial: Trial[Case]) -> None:
        self._program, self._trial = program, trial
        self._steps = min(trial.quick_steps, trial.budget)
        self._isolation = trial.isolation

    def examine(self, cases: Sequence[Case]) -> Examination:
        """A fault that vanishes when it is tried alone means a slow program or leaked state: go on more carefully."""
        settled: list[Any] = []
        while True:
            outcomes, settled = self._run_all(cases, settled), []
            if isinstance(last := outcomes[-1], Trouble) and (whole := self._program.unusable(self._trial.name, last)):
                return Examination(outcomes[:-1], (whole,))
            if all(type(outcome) is Trouble and outcome.cause == "unwritten" for outcome in outcomes):
                name = self._trial.name
                return Examination(outcomes, (self._program.finding(name, self._program.fault(name, last), last),))
            suspects: dict[str, int] = {}
            counts: Counter[str] = Counter()
            for number, outcome in enumerate(outcomes):
                if fault := self._fault(cases[number], outcome):
                    suspects.setdefault(fault.kind, number)
                    counts[fault.message] += 1
            if len(outcomes) < len(cases):
                counts.clear()
            findings = []
            for kind in sorted(suspects, key=lambda kind: kind != "no_termination"):
                number = suspects[kind]
                if confirmed := self._confirmed(cases[number], outcomes[number], kind):
                    findings.append((number, self._finding(*confirmed, counts, len(cases))))
                    if not self._program.explain:
                        break
                elif kind == "no_termination" and self._steps < self._trial.budget:
                    self._steps, settled = self._trial.budget, outcomes[:number]
                    break
            else:
                if not findings and suspects:
                    self.isolate()
            if findings or not suspects:
                return Examination(outcomes, tuple(finding for _, finding in sorted(findings)), self._notes())

    def isolate(self) -> None:
        self._steps = self._trial.budget
        self._isolation = "imported" if self._isolation == "shared" else "forked"

    def alone(self, case: Case, most_steps: int = sys.maxsize) -> Any:
        """In a fresh process, and by default with the full budget."""
        steps = min(most_steps, self._trial.budget)
        return self._program.session.run(self._trial.call, [self._trial.sent(case)], steps, "shared")[0]

    def _finding(self, case: Case, outcome: Any, counts: Counter[str], total: int) -> Finding:
        """`counts` says on how many of all the cases each message was earned."""
        fault = self._fault(case, outcome)
        assert fault is not None
        told = replace(fault, hint=self._trial.hint(case, fault))
        if (alike := counts[fault.message]) and total > 1 and not isinstance(outcome, Trouble):
            tally = f"It goes wrong like this on {alike:,} of the {total:,} {self._trial.things}."
            told = replace(told, message=f"{fault.message} {tally}")
        evidence = self._trial.evidence(case, outcome)
        if self._program.mentions("random") and "import random" not in evidence.snippet:
            seeding = f"import random; random.seed({seed_of(self._trial.sent(case))})"
            evidence = replace(evidence, snippet=[seeding, *evidence.snippet])
        return reported(self._program, self._trial.name, told, evidence, outcome)

    def _fault(self, case: Case, outcome: Any) -> Fault | None:
        if type(outcome) is Trouble:
            if outcome.cause == "unwritten":
                hint = "The starter's placeholder is still there. What should be returned at this point?"
                return Fault("error", f"`{self._trial.name}` reaches a line that is not written yet.", hint)
            return self._program.fault(self._trial.name, outcome)
        return self._trial.fault(case, outcome)

    def _run(self, cases: Sequence[Case]) -> list[Any]:
        sent = list(map(self._trial.sent, cases))
        outcomes = self._program.session.run(self._trial.call, sent, self._steps, self._isolation)
        self._trial.preview(cases, outcomes)
        return outcomes

    def _run_all(self, cases: Sequence[Case], settled: list[Any]) -> list[Any]:
        """Goes on after the outcomes that are settled, and ends early only on a trouble."""
        outcomes = list(settled)
        interruptions = 0
        while len(outcomes) < len(cases):
            batch = cases[len(outcomes) : len(outcomes) + self._trial.largest_batch]
            outcomes += (more := self._run(batch))
            interruptions += len(more) < len(batch)
            if interruptions > MOST_INTERRUPTIONS or not self._is_cheap(outcomes[-1]):
                break
        return outcomes

    def _is_cheap(self, outcome: Any) -> bool:
        """Whether it costs little to see this outcome again."""
        if not isinstance(outcome, Trouble):
            return True
        if outcome.cause == "steps":
            return self._steps <= self._trial.quick_steps
        return outcome.cause not in SLOW_TO_SHOW and self._program.unusable(self._trial.name, outcome) is None

    def _confirmed(self, case: Case, outcome: Any, kind: str) -> tuple[Case, Any] | None:
        """The simplest case found to show this kind of fault all alone, with its outcome."""
        if not self._program.explain or not self._is_cheap(outcome):
            return self._shown_alone(case, outcome, kind)
        if kind != "no_termination":
            return self._shown_alone(*self._shrunk(case, outcome, kind, MOST_TRIES), kind)
        # The program may only be slow. Then shrinking would take long, and end on a case that it gets through.
        if self._steps < self._trial.budget and not isinstance(self.alone(case, 10 * self._steps), Trouble):
            return None
        shrunk = self._shrunk(case, outcome, kind, STEPS_TO_SHRINK_A_LOOP // self._steps)
        return (shrunk[0] is not case and self._shown_alone(*shrunk, kind)) or self._shown_alone(case, outcome, kind)

    def _shown_alone(self, case: Case, outcome: Any, kind: str) -> tuple[Case, Any] | None:
        if self._isolation == "forked" and self._steps == self._trial.budget:
            return case, outcome
        again = self.alone(case)
        if not (fault := self._fault(case, again)) or fault.kind != kind:
            return None
        # Which limit a loop meets in the end depends on the machine. Where the first try stood does not.
        is_loop = isinstance(outcome, Trouble) and outcome.cause == "steps" and again.cause != "recursion"
        return case, outcome if is_loop else again

    def _shrunk(self, case: Case, outcome: Any, kind: str, tries: int) -> tuple[Case, Any]:
        """Ends where no case of `simpler` shows the fault, or when the tries are spent."""
        untried = iter(self._trial.simpler(case))
        batch: list[Case] = []
        while tries > 0 and (batch := [*batch, *islice(untried, CANDIDATES - len(batch))]):
            outcomes = self._run(batch)
            tries -= len(outcomes)
            for candidate, result in zip(batch, outcomes, strict=False):
                if (fault := self._fault(candidate, result)) and fault.kind == kind and self._is_cheap(result):
                    case, outcome = candidate, result
                    untried, batch = iter(self._trial.simpler(case)), []
                    break
            else:
                if not self._is_cheap(outcomes[-1]):
                    break
                batch = batch[len(outcomes) :]
        return case, outcome

    def _notes(self) -> tuple[Note, ...]:
        if self._isolation == self._trial.isolation:
            return ()
        message = (
            f"What `{self._trial.name}` returns depends on its earlier calls. Each case was run in a fresh import, "
            "but a caller that uses it twice may get a wrong result."
        )
        return (Note(kind="state_left_behind", message=message, file=self._program.file_of(self._trial.name)),)


def examine_in_dialogue(
    program: Program, trial: Trial[Case], case: Case, sent: object, answer: Callable[[tuple[Any, ...]], object]
) -> Finding | None:
    """Run one case whose details stay here, and which the driver has to ask about."""
    [outcome] = program.session.run(trial.call, [sent], trial.budget, "shared", answer)
    if isinstance(outcome, Trouble) and (whole := program.unusable(trial.name, outcome)):
        return whole
    fault = program.fault(trial.name, outcome) if isinstance(outcome, Trouble) else trial.fault(case, outcome)
    if fault and fault.kind == "not_defined":
        return program.finding(trial.name, fault, outcome)
    return reported(program, trial.name, fault, trial.evidence(case, outcome), outcome) if fault else None


def reported(program: Program, name: str, fault: Fault, evidence: Evidence, outcome: object = None) -> Finding:
    trouble = outcome if isinstance(outcome, Trouble) else None
    finding = program.finding(name, fault, trouble)
    lines = [program.import_line(name), *evidence.snippet]
    snippet = Exhibit(title="To see it on your own machine", text="\n".join(lines), language="python")
    details = {
        "query": evidence.query,
        "expected": evidence.expected,
        "actual": None if trouble else evidence.actual,
        "exhibits": (*finding.exhibits, *evidence.exhibits, snippet),
    }
    return finding.model_copy(update=details)
