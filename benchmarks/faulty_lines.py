"""How often the search finds a seeded slip: `python -m benchmarks.faulty_lines COUNT FOLDER...`.

It takes up to COUNT of each assignment's mutants that lose points, and locates the first problem that each fails.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from grader import authoring, grading, spec
from grader.grading.locating import locate
from grader.model.report import Finding
from grader.sandbox import Bubblewrap


def located_mutants(folder: Path) -> Iterator[tuple[int, Finding]]:
    """Each wrong mutant's changed line, with its first finding."""
    runner = Bubblewrap.from_environment()
    assignment = spec.load(spec.read_folder(folder), folder.name)
    plan, mutants = grading.cached_plan(assignment, runner), authoring.mutants_of(assignment, runner)
    random.Random(0).shuffle(mutants)
    for mutant in mutants:
        report = grading.grade(plan, mutant.files, runner, mutant.name)
        if wrong := next((problem for problem in report.problems if problem.can_be_located), None):
            others = (problem for problem in report.problems if not problem.findings)
            report = report.model_copy(update={"problems": (wrong, *others)})
            yield mutant.line, report.located(locate(plan, mutant.files, runner, report)).problems[0].findings[0]


def main(count: int, folders: list[Path]) -> None:
    print("| Assignment | Slips | Line marked | Repairs | Repairs at another line |\n|---|--:|--:|--:|--:|")
    for folder in folders:
        tally: Counter[str] = Counter()
        for line, finding in islice(located_mutants(folder), count):
            repair = finding.location if finding.location and finding.location.kind == "repair" else None
            tally.update(slips=1, marked=int(line in finding.lines), repairs=int(repair is not None))
            tally.update(elsewhere=int(repair is not None and line not in repair.lines))
        figures = (str(tally[key]) for key in ("slips", "marked", "repairs", "elsewhere"))
        print(f"| {folder.name} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), [Path(each) for each in sys.argv[2:]])
