"""Reads queries and their answers from a transcript of SWI-Prolog's or GNU Prolog's toplevel."""

import re
from dataclasses import dataclass
from typing import Literal

_QUOTED = r"""(?<!\w)0'(?:\\.|''|.)|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
PROMPT = re.compile(r"^[ \t]*(?:\d+ |\| )?\?-", re.MULTILINE)
QUERY = re.compile(rf"(?:{_QUOTED}|%.*|[\s\S])*?(?<![-+*/\\^<>=~:.?@#$&])\.(?=\s|%|$)")
COMMENT = re.compile(rf"({_QUOTED})|%.*")
BINDING = re.compile(r"[A-Z_]\w*\s*=")
NO_MORE = re.compile(r"(false|no|fail)\.?", re.IGNORECASE)
SUCCESS = re.compile(r"(true|yes)\b[\s;.?]*", re.IGNORECASE)
ERROR = re.compile(r"ERROR\b|uncaught exception")
GOES_ON = re.compile(r"\(?(\.\.\.|…|etc\b|and so on).*")


@dataclass(frozen=True)
class Example:
    query: str
    line: int
    """From 0, in its block."""
    reply: str
    """All that follows the query, as it is written."""
    answers: tuple[str, ...]
    """Each is Prolog text, and may hold several, with `;` between them."""
    printed: str
    ending: Literal["end", "more", "error", "unstated"]
    """`more`: the transcript stops before Prolog does."""


def read_transcript(text: str) -> tuple[str, list[Example]]:
    """The text before the first query, and the examples."""
    prompts = list(PROMPT.finditer(text))
    examples = []
    for prompt, end in zip(prompts, [*(each.start() for each in prompts[1:]), len(text)], strict=False):
        if query := QUERY.match(text, prompt.end(), end):
            examples.append(_example(query[0].strip(), text.count("\n", 0, prompt.start()), text[query.end() : end]))
    return text[: prompts[0].start()] if prompts else text, examples


def _example(query: str, line: int, reply: str) -> Example:
    answers: list[str] = []
    printed: list[str] = []
    ending: Literal["end", "more", "error", "unstated"] = "unstated"
    is_open = False
    for raw in reply.split("\n"):
        said = COMMENT.sub(lambda found: found[1] or "", raw).strip()
        if said.startswith(";"):
            said, is_open = said[1:].strip(), False
        if not said:
            continue
        if ERROR.match(said):
            ending = "error"
            break
        if NO_MORE.fullmatch(said):
            ending = "end"
            break
        if not is_open and GOES_ON.fullmatch(said) and answers:
            ending = "more"
            break
        if SUCCESS.fullmatch(said):
            # GNU Prolog says `yes` after an answer too.
            is_last_word = said.lower().startswith("yes") and answers
            answers += [] if is_last_word else ["true"]
        elif is_open:
            answers[-1] += f", {said}" if BINDING.match(said) and not answers[-1].endswith(",") else f" {said}"
        elif BINDING.match(said):
            answers.append(said)
        else:
            printed.append(raw)
            continue
        is_open = not said.endswith((";", "?")) and not SUCCESS.fullmatch(said)
        # The toplevel writes ` .` where its user asked for no more answers.
        ending = "end" if re.search(r"[^\s.]\.$", said) else "more"
        if said.endswith("."):
            break
    bare = (re.sub(r"(\s*(?:[;?.…]))+$", "", answer).replace("…", "...") for answer in answers)
    return Example(query, line, reply, tuple(bare), "\n".join(printed), ending)
