"""Whether a busy machine changes a report: `python -m benchmarks.contention [ASSIGNMENT...]`.

Every sample is graded once on its own, and then ten times with four times as many gradings at once as there are cores.
"""

import sys
from dataclasses import replace
from pathlib import Path

from grader import grading, spec
from grader.grading.parallel import cores
from grader.grading.verification import submission_of
from grader.model.report import Report
from grader.sandbox import Bubblewrap
from grader.spec.samples import samples_of

ROOT = Path(__file__).parents[1]
TIMES = 10
OVERSUBSCRIPTION = 4


def changes_in(folder: Path, runner: Bubblewrap) -> int:
    assignment = spec.load(spec.read_folder(folder), folder.name)
    plan = grading.cached_plan(assignment, runner)
    samples = [replace(submission_of(sample, assignment), only=None) for sample in samples_of(assignment)]
    quiet = {sample.name: report for sample, report in grading.grade_all(plan, samples, runner)}
    busy = grading.grade_all(plan, samples * TIMES, runner, OVERSUBSCRIPTION * cores())
    changed = [sample.name for sample, report in busy if not isinstance(report, Report) or report != quiet[sample.name]]
    print(f"{folder.name}: {len(samples)} samples, {len(changed)} reports changed", *sorted(set(changed)), flush=True)
    return len(changed)


if __name__ == "__main__":
    shipped = [*ROOT.glob("tests/cases/*/assignment.yaml"), *ROOT.glob("assignments/*/assignment.yaml")]
    folders = [Path(each).resolve() for each in sys.argv[1:]] or sorted(path.parent for path in shipped)
    sandbox = Bubblewrap.from_environment()
    sys.exit(1 if sum(changes_in(folder, sandbox) for folder in folders) else 0)
