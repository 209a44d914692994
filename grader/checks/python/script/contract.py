"""What a run of a script is asked for, and what comes back."""

from pathlib import PurePosixPath
from typing import Any, NamedTuple

from grader.checks.python._shared.adapter import Adapter
from grader.engines.python import Call
from grader.model.report import Value

NOT_FILES = ("stdout", "stderr", "status")


class Output(Value):
    texts: tuple[str | None, ...]
    """In the order of the key `output`. `None` is a file that was not written."""
    with_prompts: str | None = None
    """What it printed, with the prompts of `input`, if there were any."""
    status: int = 0

    def as_reply(self) -> object:
        return list(self.texts), self.with_prompts, self.status


class Contract(NamedTuple):
    """The keys of the problem that say what a right run does."""

    file: str
    adapter: Adapter | None
    """It is run in the file's place."""
    outputs: tuple[str, ...]
    stale: tuple[str, ...]
    """The output files that a program must make itself, even if they were handed in."""
    compares_prompts: bool
    valid: str | None
    budget: int | None

    @property
    def command_file(self) -> str:
        """The file that a command names."""
        return PurePosixPath(self.adapter.path).name if self.adapter else self.file

    def call(self, longest: int, rounding: str | None = None) -> Call:
        started = self.adapter.label if self.adapter else self.file
        return Call("script", None, (started, self.outputs, self.stale, longest, rounding))

    def output(self, reply: Any) -> Output | None:
        """`None` if the reply is not of the driver's shape."""
        match reply:
            case (list(texts), str() | None as prompted, int(status)) if len(texts) == len(self.outputs):
                if 0 <= status < 256 and all(text is None or isinstance(text, str) for text in texts):
                    return Output.model_construct(texts=tuple(texts), with_prompts=prompted, status=status)
        return None

    def texts(self, output: Output, with_prompts: bool = False) -> list[str | None]:
        """Each output as it is compared."""
        is_prompted = (with_prompts or self.compares_prompts) and output.with_prompts is not None
        pairs = zip(self.outputs, output.texts, strict=True)
        return [output.with_prompts if is_prompted and name == "stdout" else text for name, text in pairs]

    def result(self, output: Output) -> object:
        """What `valid` gets."""
        named: dict[str, object] = dict(zip(self.outputs, self.texts(output), strict=True))
        if "status" in named:
            named["status"] = output.status
        return named if len(named) > 1 else named[self.outputs[0]]
