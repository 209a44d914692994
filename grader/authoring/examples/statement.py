"""A statement's blocks of code, and the outcome of checking their examples."""

from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from grader.model.errors import Mistake
from grader.model.wording import shortened

UNCHECKED = "unchecked"
"""After a fence's language, it leaves the block's examples out."""
OPT_OUT = f"If it is meant so, put it in a block that has `{UNCHECKED}` after its language."
SEVERAL = "Several results may be right here."
NOT_THE_SOLUTIONS = "It calls nothing that the solution defines."
CANNOT_RUN = "It may rest on something that the grader cannot supply or repeat."


@dataclass(frozen=True)
class Block:
    text: str
    line: int
    """Of its first line of code."""
    is_checked: bool


@dataclass
class Checked:
    examples: int = 0
    disagreements: list[Mistake] = field(default_factory=list)
    warnings: list[Mistake] = field(default_factory=list)
    """For examples that differ from the solution, and may be right all the same."""

    def differs(
        self, file: str, line: int, example: str, solution: str, doubt: str | None, remedy: str | None = None
    ) -> None:
        """`doubt` says why it may be right all the same."""
        message = f"the example `{_one_line(example)}` differs from the solution, which gives `{_one_line(solution)}`."
        if doubt:
            self.warnings.append(Mistake(file, line, f"{message} {doubt} {OPT_OUT}"))
        else:
            self.disagreements.append(Mistake(file, line, f"{message} {remedy or 'Correct one of them.'}"))


def code_blocks(statement: str) -> list[Block]:
    return [
        Block(token.content, token.map[0] + (2 if token.type == "fence" else 1), UNCHECKED not in token.info.split())
        for token in MarkdownIt().parse(statement)
        if token.type in ("fence", "code_block") and token.map
    ]


def _one_line(text: str) -> str:
    return shortened(" ".join(text.replace("`", "'").split()).removesuffix("."), 300)
