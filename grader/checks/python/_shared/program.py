"""The submitted program in its sandbox, and the messages for its failures to load or to return."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from grader.checks._allowance import TOO_SLOW_HINT, Allowance
from grader.checks.base import Bench
from grader.checks.python._shared import snippets
from grader.checks.python._shared.adapter import AdaptedBench, adapter_of, whole_bench
from grader.checks.python._shared.watch import WatchedSession, watch_of
from grader.engines.python import Budget, Call, Failure, Session
from grader.model.files import Files
from grader.model.material import Material
from grader.model.report import Exhibit, Finding, Note
from grader.model.wording import closest

MOST_NOTES = 10
WATCHED_LOOPS = 3
"""The search for a faulty line meets many loops, so it starts with the budget that follows so many."""
MOST_SOLUTION_STEPS = 3_000_000
"""For learning what the solution takes on a case."""
MISSING_NAME = re.compile(
    r"(?:NameError: name|ImportError: cannot import name|AttributeError: module '[\w.]+' has no attribute) '(\w+)'"
)
WRONG_PARAMETERS = re.compile(r"TypeError: (?:\w+\.)*(\w+)\(\) (?:takes|missing|got) ")


@dataclass(frozen=True)
class Fault:
    """What is wrong with one outcome."""

    kind: str
    message: str
    hint: str | None = None


def given_files(material: Material) -> Files:
    """`given/util.py` is imported as `util`."""
    return {_given_name(path): material.files[path] for path in material.given}


def _given_name(path: str) -> str:
    return path.partition("/")[2] or path


class LoopCount:
    """Counts how often a submission has used up the whole budget of a loop, in all its problems."""

    def __init__(self, bench: Bench) -> None:
        self.stopped = WATCHED_LOOPS if watch_of(bench) else 0

    def close(self) -> None:
        """It holds nothing to release."""


class Solution:
    """The solution in a sandbox of its own, used only to measure what a case costs and to read a signature."""

    is_script = False

    def __init__(self, bench: Bench) -> None:
        material = bench.material
        modules = [path for path in material.submit if path.endswith(".py") and path in material.solution]
        files = {**given_files(material), **material.solution}
        self.session = Session(bench.runner, files, modules, is_script=self.is_script, adapter=adapter_of(bench))
        self._splits: dict[str, int | None] = {}

    def close(self) -> None:
        self.session.close()

    def steps(self, call: Call, case: object) -> int:
        return self.session.measure(call, [case], Budget.of_steps(MOST_SOLUTION_STEPS), "shared")[0].steps

    def split_of(self, method: str) -> int | None:
        """How many arguments of `Class.method` go to the constructor."""
        if method not in self._splits:
            [split] = self.session.run(Call("split", method), [None], MOST_SOLUTION_STEPS)
            self._splits[method] = split if type(split) is int else None
        return self._splits[method]


class Program:
    is_script = False
    """Whether it is run as a command, and never imported."""

    def __init__(self, bench: Bench, *, pytest: bool = False) -> None:
        supplied = given_files(bench.material)
        self._bench = bench
        self.explain = bench.explain
        self.allowance = whole_bench(bench).tool(Allowance)
        self.loops = whole_bench(bench).tool(LoopCount)
        self.adapter = adapter_of(bench)
        self.submitted = [path for path in bench.material.submit if path in bench.program]
        self.own = [path for path in bench.program if path in self.submitted or path not in supplied]
        files = {**supplied, **{path: bench.program[path] for path in self.own}}
        modules = [path for path in self.submitted if path.endswith(".py")]
        self._main = next(iter(modules), bench.material.submit[0])
        self.watch = watch_of(bench)
        self.session: Session = (partial(WatchedSession, self.watch) if self.watch else Session)(
            bench.runner,
            files,
            modules,
            pytest=pytest,
            is_script=self.is_script,
            adapter=self.adapter,
            split_of=self._split_of,
        )
        if not self.session.broken:
            bench.notes += filter(None, map(self._note, self.session.import_failures[:MOST_NOTES]))

    def close(self) -> None:
        self.session.close()

    def solutions_steps(self, call: Call, case: object) -> int:
        """The solution's steps on a case; 0 if they are too few to be reported."""
        return self._bench.tool(Solution).steps(call, case)

    def file_of(self, name: str) -> str:
        """The submitted file that seems to define a name, or a method's class."""
        name = name.partition(".")[0]
        defines = re.compile(rf"^(?:(?:def|class)\s+{name}\b|{name}\s*[:=])", re.MULTILINE)
        return next((path for path in self.submitted if defines.search(self.session.texts[path])), self._main)

    def mentions(self, word: str) -> bool:
        return any(word in text for text in self.session.texts.values())

    def script(self, name: str, lines: Sequence[str], others: Sequence[str] = ()) -> str:
        """Lines that use `name` and the `others`, with all that they need to run beside the student's files."""
        owners = list(dict.fromkeys([*others, name.partition(".")[0]]))
        if "." in name and any(name in line for line in lines):
            lines = snippets.with_method(name, self._split_of(name), lines)
        if self.adapter and self.adapter.path not in self._bench.material.given:
            return "\n".join(snippets.with_adapter(self.adapter.text, owners, lines))
        files = [_given_name(self.adapter.path) if self.adapter else self.file_of(owner) for owner in owners]
        return "\n".join([*map(snippets.import_line, files, owners), *lines])

    def located(self, finding: Finding, call: Call, case: object, outcome: object) -> Finding:
        """Behind an adapter, a finding without lines gets the one on which the student's code last returned."""
        is_endless = isinstance(outcome, Failure) and outcome.is_endless
        if self.adapter is None or finding.lines or is_endless or not self.explain:
            return finding
        watched = Call("last_return", call.name, (call.driver, call.settings, self.own))
        match self.session.run(watched, [case], MOST_SOLUTION_STEPS):
            case [(str(file), int(line))] if file in self.own and self._line(file, line):
                return finding.model_copy(update={"file": file, "lines": (line,)})
        return finding

    def fault(self, name: str, failure: Failure) -> Fault:
        if failure.cause == "slow":
            said = failure.text or "is too slow to get through the cases"
            return Fault("too_slow", f"`{name}` {said}.", TOO_SLOW_HINT)
        if failure.is_endless:
            return Fault("no_termination", f"`{name}` {_what_happened(failure)}.", _ENDLESS_HINTS.get(failure.cause))
        if failure.cause == "unwritten":
            return Fault("not_defined", f"`{name}` is not written yet.")
        if self._is_in_adapter(failure):
            return _fault_in_adapter(name, failure)
        hint = None
        if failure.cause == "import":
            hint = self._available()
        elif (missed := re.match(r"NameError: name '(\w+)'", failure.text)) and (cause := self._cause_of(missed[1])):
            hint = f"Line {cause.frames[0][1]}, which should define it, {_what_happened(cause)}."
            hint += f" {self._available()}" if cause.cause == "import" else ""
        return Fault("error", f"`{name}` {_what_happened(failure)}.", hint)

    def fault_in_case(self, name: str, failure: Failure) -> Fault:
        """Like `fault`, but a placeholder is an `error`, since the function works on other cases."""
        if failure.cause == "unwritten":
            hint = "The starter's placeholder is still there. What should be returned at this point?"
            return Fault("error", f"`{name}` reaches a line that is not written yet.", hint)
        return self.fault(name, failure)

    def finding(self, name: str, fault: Fault, failure: Failure | None = None) -> Finding:
        """A finding that points at the lines of the failure, if there was one."""
        if failure and isinstance(self._bench, AdaptedBench):
            self._bench.failures.append(failure)
        frames = (self._own_frames(failure) or self._misfit_definition(failure)) if failure else []
        file = frames[-1][0] if frames else self.file_of(name)
        is_traceback = len(frames) > 1 and failure is not None and not failure.is_endless
        places = frames[-1:] if is_traceback else frames
        return Finding(
            kind=fault.kind,
            message=fault.message,
            hint=fault.hint,
            file=file,
            lines=tuple(sorted({line for path, line in places if path == file})),
            exhibits=(Exhibit(title="The calls that led there", text=self._traceback(frames)),) if is_traceback else (),
        )

    def unusable(self, name: str, failure: Failure) -> Finding | None:
        """The finding for a failure of the whole program, or None if it belongs to one case."""
        name, _, method = name.partition(".")
        if failure.cause == "undefined" and f"{name}." in failure.text.split():
            hint = _spelling_hint(f"{name}.{method}", failure.text.split())
            return self.finding(name, Fault("not_defined", f"`{name}` has no method `{method}`.", hint))
        if missing := self._missed_by_adapter(name, failure):
            defined = (re.findall(r"^(?:def|class)\s+(\w+)", self.session.texts[path], re.M) for path in self.submitted)
            name, failure = missing, Failure("undefined", " ".join(each for names in defined for each in names))
        if broken := self.session.broken or (failure.cause == "undefined" and self._syntax_error(name)):
            file = broken.frames[-1][0] if broken.frames else self._main
            said = f": {broken.text}" if broken.cause == "syntax" else f". The import {_what_happened(broken)}"
            kind = "no_termination" if broken.is_endless else "error"
            return self.finding(name, Fault(kind, f"`{file}` cannot be imported{said.rstrip('.')}."), broken)
        if failure.cause == "slow":
            return self.finding(name, self.fault(name, failure))
        if failure.cause != "undefined":
            return None
        if cause := self._cause_of(name, defining=True):
            fault = self.fault(name, cause)
            message = f"`{name}` was never defined: the line that should do it {_what_happened(cause)}."
            return self.finding(name, Fault("not_defined", message, fault.hint), cause)
        hint = _spelling_hint(name, failure.text.split())
        if re.search(rf"^[ \t]+(?:def|class) {name}\b", self.session.texts.get(self._main, ""), re.MULTILINE):
            hint = "Its definition is indented, so it is not at the top level of the file."
        return self.finding(name, Fault("not_defined", f"`{self._main}` does not define `{name}`.", hint))

    def _split_of(self, name: str) -> int | None:
        """The solution's signatures decide, since a student may add optional parameters."""
        return self._bench.tool(Solution).split_of(name) if "." in name else None

    def _is_in_adapter(self, failure: Failure) -> bool:
        """Whether it is an exception that the adapter met while none of the student's code was running."""
        if self.adapter is None or failure.cause != "error":
            return False
        return self.adapter.line_in(failure) is not None and not self._own_frames(failure)

    def _missed_by_adapter(self, name: str, failure: Failure) -> str | None:
        """The name that the adapter looked for in the program, in a call or when it should have defined `name`."""
        if self.adapter is None:
            return None
        if failure.cause != "undefined":
            if not self._is_in_adapter(failure) or not (match := MISSING_NAME.match(failure.text)):
                return None
            name = match[1]
        # The name may be the adapter's own, so follow it back through the statements that should have bound it.
        for earlier in reversed(self.session.import_failures):
            match = MISSING_NAME.match(earlier.text)
            if match and self._is_in_adapter(earlier) and self._binds(earlier, name, defining=True):
                if match[1] == name:
                    break
                name = match[1]
        return name

    def _misfit_definition(self, failure: Failure) -> list[tuple[str, int]]:
        """The `def` whose parameters do not fit the adapter's call."""
        if not self._is_in_adapter(failure) or not (misfit := WRONG_PARAMETERS.match(failure.text)):
            return []
        defines = re.compile(rf"\s*def\s+{misfit[1]}\b")
        lines = ((path, each) for path in self.submitted for each in enumerate(self.session.texts[path].split("\n"), 1))
        return [(path, number) for path, (number, line) in lines if defines.match(line)][:1]

    def _syntax_error(self, name: str) -> Failure | None:
        """The syntax error in the one of several files that defines this name, or has it."""
        path = f"{name}.py" if self.adapter and f"{name}.py" in self.submitted else self.file_of(name)
        syntax = (failure for failure in self.session.import_failures if failure.cause == "syntax")
        return next((failure for failure in syntax if path in dict(failure.frames)), None)

    def _cause_of(self, name: str, defining: bool = False) -> Failure | None:
        """A top-level statement that failed, and would have bound the name."""
        failures = (failure for failure in self.session.import_failures if not self._begins_in_adapter(failure))
        return next((failure for failure in failures if self._binds(failure, name, defining)), None)

    def _begins_in_adapter(self, failure: Failure) -> bool:
        return self.adapter is not None and self.adapter.label in dict(failure.frames[:1])

    def _binds(self, failure: Failure, name: str, defining: bool) -> bool:
        imports = rf"\b{name}\b" if defining else rf"\*|\b{name}\b"
        binds = re.compile(rf"^\s*(?:(?:def|class)\s+{name}\b|{name}\s*[:=]|(?:from|import)\b.*(?:{imports}))")
        return any(binds.match(self._line(*frame)) for frame in failure.frames[:1])

    def _note(self, failure: Failure) -> Note | None:
        if not (frames := self._own_frames(failure)):
            return None
        file, line = frames[0]
        message = f"While the file was imported, this statement {_what_happened(failure)}. The others have run."
        if failure.cause == "syntax":
            message = f"This file cannot be imported: {failure.text.rstrip('.')}."
        elif failure.cause == "import":
            message += f" {self._available()}"
        elif failure.cause in ("input", "exit") or failure.is_endless or len(frames) > 1:
            message += ' Code that tries out your functions belongs under `if __name__ == "__main__":`.'
        return Note(kind="load_error", message=message, file=file, lines=(line,))

    def _available(self) -> str:
        modules = {path.removesuffix(".py").partition("/")[0] for path in self.session.texts if path.endswith(".py")}
        names = ", ".join(f"`{name}`" for name in sorted(modules | set(self.session.packages)) if name.isidentifier())
        return f"You can import Python's standard library and {names}."

    def _own_frames(self, failure: Failure) -> list[tuple[str, int]]:
        return [(path, line) for path, line in failure.frames if path in self.own and self._line(path, line)]

    def _line(self, path: str, number: int) -> str:
        lines = self.session.texts.get(path, "").split("\n")
        return (lines[number - 1] or " ") if 0 < number <= len(lines) else ""

    def _traceback(self, frames: list[tuple[str, int]]) -> str:
        return "\n".join(f"{path}, line {line}:  {self._line(path, line).strip()[:160]}" for path, line in frames)


def _fault_in_adapter(name: str, failure: Failure) -> Fault:
    """The solution gets through the adapter, so this program differs from it in what it takes or gives."""
    kind, _, reason = failure.text.partition(": ")
    if kind == "AssertionError":
        return Fault("wrong_answer", f"`{name}` is wrong: {reason.rstrip('.') or 'it breaks a rule of the handout'}.")
    message = f"Your program does not fit the course's call of `{name}`, which {_what_happened(failure)}."
    return Fault("error", message, "Do its names, parameters and results have the form that the handout gives?")


def _spelling_hint(name: str, others: Sequence[str]) -> str | None:
    spellings = {_plain(other): other for other in others if other != name and not other.endswith(".")}
    near = closest(_plain(name), spellings, cutoff=0.85)
    return f"It has `{spellings[near]}`. The name must be spelt exactly." if near else None


def _plain(name: str) -> str:
    return name.lower().replace("_", "")


def _what_happened(failure: Failure) -> str:
    # Whether steps, CPU time or memory ran out first can depend on the machine, so the three read alike.
    if failure.is_endless:
        return _ENDLESS.get(failure.cause, "did not finish within its budget")
    said = f"raised `{' '.join(failure.text.replace('`', chr(39)).split())}`"
    return _ENDINGS.get(failure.cause, said)


_ENDLESS = {
    "no_way_out": "is stuck in a loop that has no way out",
    "recursion": "recursed too deeply",
    "blocked": "waited for ever",
    "asking": "kept asking for input, and there is nobody to answer",
    "asleep": "waited for ever",
    "output": "went on printing beyond the limit",
    "disk": "filled the room that it has for files and results",
}
_ENDLESS_HINTS = {
    "no_way_out": "Nothing in the loop changes its condition, and it has no `break` or `return`.",
    "recursion": "Does every chain of calls reach a case that makes no further call?",
    "blocked": "`get()` waits when a queue is empty, and a `queue.Queue` is true even then. Ask `empty()`.",
}
_ENDINGS = {
    "input": "asked for input, and there is nobody to answer",
    "exit": "made Python exit",
    "crash": "crashed Python",
}
