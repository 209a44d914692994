"""The submitted program in its sandbox, and the messages for its failures to load or to return."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.checks._allowance import TOO_SLOW_HINT, Allowance
from grader.checks.base import Bench
from grader.engines.python import Budget, Call, Failure, Session
from grader.model.files import Files
from grader.model.material import Material
from grader.model.report import Exhibit, Finding, Note
from grader.model.wording import closest

MOST_NOTES = 10
MOST_SOLUTION_STEPS = 3_000_000
"""For learning what the solution takes on a case."""


@dataclass(frozen=True)
class Fault:
    """What is wrong with one outcome."""

    kind: str
    message: str
    hint: str | None = None


def given_files(material: Material) -> Files:
    """`given/util.py` is imported as `util`."""
    return {path.partition("/")[2] or path: material.files[path] for path in material.given}


class LoopCount:
    """Counts how often a submission has used up the whole budget of a loop, in all its problems."""

    def __init__(self, bench: Bench) -> None:
        self.stopped = 0

    def close(self) -> None:
        """It holds nothing to release."""


class Solution:
    """The solution in a sandbox of its own, used only to measure what a case costs."""

    def __init__(self, bench: Bench) -> None:
        material = bench.material
        modules = [path for path in material.submit if path.endswith(".py") and path in material.solution]
        self._session = Session(bench.runner, {**given_files(material), **material.solution}, modules)

    def close(self) -> None:
        self._session.close()

    def steps(self, call: Call, case: object) -> int:
        return self._session.measure(call, [case], Budget.of_steps(MOST_SOLUTION_STEPS), "shared")[0].steps


class Program:
    def __init__(self, bench: Bench, *, pytest: bool = False) -> None:
        supplied = given_files(bench.material)
        self._bench = bench
        self.explain = bench.explain
        self.allowance = bench.tool(Allowance)
        self.loops = bench.tool(LoopCount)
        self.submitted = [path for path in bench.material.submit if path in bench.program]
        self.own = [path for path in bench.program if path in self.submitted or path not in supplied]
        files = {**supplied, **{path: bench.program[path] for path in self.own}}
        modules = [path for path in self.submitted if path.endswith(".py")]
        self._main = next(iter(modules), bench.material.submit[0])
        self.session = Session(bench.runner, files, modules, pytest=pytest)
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

    def import_line(self, name: str) -> str:
        name = name.partition(".")[0]
        module = ".".join(PurePosixPath(self.file_of(name)).with_suffix("").parts)
        if all(part.isidentifier() for part in module.split(".")):
            return f"from {module} import {name}"
        return f"{name} = __import__({module!r}).{name}"

    def fault(self, name: str, failure: Failure) -> Fault:
        if failure.cause == "slow":
            said = failure.text or "is too slow to get through the cases"
            return Fault("too_slow", f"`{name}` {said}.", TOO_SLOW_HINT)
        if failure.is_endless:
            return Fault("no_termination", f"`{name}` {_what_happened(failure)}.", _ENDLESS_HINTS.get(failure.cause))
        if failure.cause == "unwritten":
            return Fault("not_defined", f"`{name}` is not written yet.")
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
        frames = self._own_frames(failure) if failure else []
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
        name = name.partition(".")[0]
        if broken := self.session.broken or (failure.cause == "undefined" and self._syntax_error(self.file_of(name))):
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
        spellings = {_plain(other): other for other in failure.text.split()}
        near = closest(_plain(name), spellings, cutoff=0.85)
        hint = f"It has `{spellings[near]}`. The name must be spelt exactly." if near else None
        if re.search(rf"^[ \t]+(?:def|class) {name}\b", self.session.texts.get(self._main, ""), re.MULTILINE):
            hint = "Its definition is indented, so it is not at the top level of the file."
        return self.finding(name, Fault("not_defined", f"`{self._main}` does not define `{name}`.", hint))

    def _syntax_error(self, path: str) -> Failure | None:
        """The syntax error in one of several files."""
        syntax = (failure for failure in self.session.import_failures if failure.cause == "syntax")
        return next((failure for failure in syntax if path in dict(failure.frames)), None)

    def _cause_of(self, name: str, defining: bool = False) -> Failure | None:
        """A top-level statement that failed, and would have bound the name."""
        imports = rf"\b{name}\b" if defining else rf"\*|\b{name}\b"
        binds = re.compile(rf"^\s*(?:(?:def|class)\s+{name}\b|{name}\s*[:=]|(?:from|import)\b.*(?:{imports}))")
        failures = (failure for failure in self.session.import_failures if failure.frames)
        return next((failure for failure in failures if binds.match(self._line(*failure.frames[0]))), None)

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
