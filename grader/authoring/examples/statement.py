"""A statement's blocks of code, and the outcome of checking their examples."""

from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from grader.model.errors import Mistake
from grader.model.wording import shortened

UNCHECKED = "unchecked"
"""After a fence's language, it leaves the block's examples out."""
OPT_OUT = f"If it is not about the solution, put it in a block that has `{UNCHECKED}` after its language."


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
        self, file: str, line: int, example: str, solution: str, *, may_be_right: bool, remedy: str = ""
    ) -> None:
        message = f"the example `{_one_line(example)}` differs from the solution, which gives `{_one_line(solution)}`."
        if may_be_right:
            self.warnings.append(Mistake(file, line, f"{message} Several results may be right here. Is this one?"))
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
