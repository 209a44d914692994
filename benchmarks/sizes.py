"""One more right submission with ten times the file, and with ten times the plan."""

import io
import re
import statistics
import time
from contextlib import closing

from ruamel.yaml import YAML

from benchmarks.homework import CASES, Homework
from benchmarks.table import Row, on_cores
from grader import grading, spec
from grader.sandbox import Bubblewrap, Prestarted

TIMES = 10
ROUNDS = 7


def measure() -> list[Row]:
    homework = Homework.read(CASES / "relations")
    with on_cores(1), closing(Prestarted(Bubblewrap.from_environment())) as runner:
        usual, large = (
            grading.cached_plan(spec.load(files, homework.slug), runner)
            for files in (homework.files, {**homework.files, "assignment.yaml": _more_problems(homework)})
        )

        def seconds(plan: grading.Plan, source: bytes, mark: int) -> float:
            started = time.perf_counter()
            report = grading.grade(plan, {homework.name: homework.marked(source, mark)}, runner, homework.name)
            assert report.score == report.max_score
            return time.perf_counter() - started

        trials = ((usual, homework.solution), (usual, _more_clauses(homework)), (large, homework.solution))
        rounds = [[seconds(*trial, number) for trial in trials] for number in range(ROUNDS)]
    one, file, plan = map(statistics.median, zip(*rounds, strict=True))
    return [
        Row("Ten times the file", file, "the usual file", one, TIMES * 1.1, TIMES),
        Row("Ten times the plan", plan, "the usual plan", one, TIMES * 1.1, TIMES),
    ]


def _more_clauses(homework: Homework) -> bytes:
    """The solution, and copies of it whose predicates have other names."""
    names = b"|".join(set(re.findall(rb"^([a-z]\w*)\(", homework.solution, re.MULTILINE)))
    copies = (re.sub(rb"\b(%b)\(" % names, rb"\1_%d(" % number, homework.solution) for number in range(1, TIMES))
    return b"\n".join([homework.solution, *copies])


def _more_problems(homework: Homework) -> bytes:
    yaml, text = YAML(), io.BytesIO()
    keys = yaml.load(homework.files["assignment.yaml"])
    keys["problems"] = {f"{id_}_{n}": each.copy() for n in range(TIMES) for id_, each in keys["problems"].items()}
    yaml.dump(keys, text)
    return text.getvalue()
