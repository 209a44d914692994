"""What invented students hand in: a right or a wrong answer to each problem, and then fewer wrong ones."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from importlib import resources
from typing import NamedTuple

from grader import spec
from grader.model.files import Files

HERE = resources.files("grader.service.demo")
WORKSHEETS = ("right.png", "no_unifiers.png", "wrong_answer.png")


class Answers(NamedTuple):
    right: list[bytes]
    wrong: list[bytes]
    """The most common first."""


def answers_to(assignment: spec.Assignment) -> list[Answers]:
    """For each part of a file. answers/NAME.txt heads each answer `%% PROBLEM right` or `%% PROBLEM wrong`."""
    if assignment.submit[0].endswith(".png"):
        right, *wrong = ((HERE / "worksheets" / name).read_bytes() for name in WORKSHEETS)
        return [Answers([right], wrong)]
    written = HERE / "answers" / f"{assignment.name}.txt"
    problems: dict[bytes, Answers] = defaultdict(lambda: Answers([], []))
    for problem, verdict, text in re.findall(rb"%% (\w+) (\w+)\n(.*?)(?=%% |\Z)", written.read_bytes(), re.DOTALL):
        getattr(problems[problem], verdict.decode()).append(text)
    return list(problems.values())


def attempts(name: str, answers: list[Answers], skill: float, chance: random.Random) -> Iterator[Files]:
    """One student's uploads. `skill` is their chance to get a problem right, and to keep trying."""
    fixes = [chance.choice(each.right) for each in answers]
    parts = [
        fix if chance.random() < skill else chance.choices(each.wrong, [2**-n for n in range(len(each.wrong))])[0]
        for fix, each in zip(fixes, answers, strict=True)
    ]
    yield {name: b"\n".join(parts)}
    while (faults := [n for n, part in enumerate(parts) if part != fixes[n]]) and chance.random() < skill * 0.8:
        for fault in chance.sample(faults, (len(faults) + 1) // 2):
            parts[fault] = fixes[fault]
        yield {name: b"\n".join(parts)}
