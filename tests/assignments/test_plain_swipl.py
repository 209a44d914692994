"""What the grader says of a Prolog sample is what plain swipl does: the findings' queries, and the inferences."""

import json
import signal
import subprocess
from contextlib import closing

import pytest

from grader.engines.prolog import Outcome, Session
from grader.grading.verification import submission_of
from grader.model.text import text_of
from grader.spec.samples import samples_of
from tests.conftest import FOLDERS, ROOT

FAULTS = sorted(path.parent for path in ROOT.glob("tests/cases/faults/*/assignment.yaml"))
PROLOG = [folder for folder in (*FOLDERS, *FAULTS) if "language: prolog" in (folder / "assignment.yaml").read_text()]
QUICK = ("chars-flag", "clpfd-cost", "grader-crash", "typed-input")
UNLIKE_SWIPL = ("helper-shadows-library", "gnu")
"""In plain swipl, the student's helper does break the given file, and GNU Prolog's built-ins are missing."""
WRONG_ANSWERS = ("wrong_answer", "missing_answer", "duplicate_answer", "wrong_order", "wrong_output", "failed_test")
MOST_ANSWERS = 300
QUERIES_COUNTED = 8


def plain(material, files, database, queries, folder, cpu_seconds=60, inputs=None):
    """The results of tests/fixtures/replay.pl, or None if the CPU time ran out.

    The course's files load again at the end, to replace the student's.
    """
    given = [*material.given, *filter(None, [database])]
    supplied = {path: data for path, data in material.files.items() if path in given or path.startswith("given/")}
    read = {each.file: each.text.encode() for each in inputs or ()}
    typed = read.pop(None, b"")
    for name, data in {**supplied, **files, **read}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text_of(data), encoding="utf-8")
    order = [*given, *(name for name in material.submit if name in files), *([] if material.extends else given)]
    (folder / "job.json").write_text(json.dumps({"extends": material.extends, "files": order, "queries": queries}))
    command = ["swipl", "-f", "none", "--no-packs", "-g", "replay", "-t", "halt", ROOT / "tests/fixtures/replay.pl"]
    limited = ["prlimit", f"--cpu={cpu_seconds}", *command]
    done = subprocess.run(limited, cwd=folder, input=typed, capture_output=True, timeout=600, check=False)
    if done.returncode == -signal.SIGKILL:
        return None
    assert done.returncode == 77, done.stderr[-2000:]
    return json.loads((folder / "results.json").read_text())


def contradiction(finding, material, files, folder):
    """What plain swipl does otherwise than the finding says, if anything."""
    lines = (finding.actual or "").split("\n") if finding.kind != "wrong_output" else []
    shown = [line.removesuffix(" ;").removesuffix(".") for line in lines if " = " in line and "…" not in line]
    shown = [line for line in shown if not line.startswith("ERROR")]
    query = {"text": finding.query, "shown": shown, "most": MOST_ANSWERS}
    database, endless = finding.database or material.visible_database, finding.kind in ("no_termination", "too_slow")
    # A program that catches everything gets past the limit on inferences.
    results = plain(material, files, database, [query], folder, 3 if endless else 60, finding.inputs)
    if results is None:
        return None if endless else "it does not end"
    [own] = results
    if False in own["seen"]:
        return f"an answer that is shown does not come: {own}"
    if finding.actual in ("false", "false.") and (own["answers"] or own["ending"] != "end"):
        return f"it does not fail: {own}"
    if finding.actual in ("true", "true.") and not own["answers"]:
        return f"it does not succeed: {own}"
    endings = {"error": ("error",), "no_termination": ("limit", "more"), "too_slow": ("limit", "more")}
    if own["ending"] not in endings.get(finding.kind, (own["ending"],)):
        return f"it ends otherwise: {own}"
    if finding.kind in WRONG_ANSWERS:
        [theirs] = plain(material, material.solution, database, [query], folder, inputs=finding.inputs)
        if own == theirs:
            return f"the solution does the same: {own}"
    return None


def inferences(db_cases, material, files, runner, folder):
    """Of a few queries in all: as the grader counts them, and as plain swipl does."""
    declaration = db_cases.declaration
    finite = [case for case in db_cases.cases if not case.infinite]
    asked = [case.query.arguments for case in finite[:: -max(1, len(finite) // QUERIES_COUNTED)]]
    counted = 0
    with closing(Session(runner, material, files)) as session:
        session.call(f"grader_program:inspect({declaration.indicator},[],[])", db_cases.database, fork=False)
        for arguments in asked:
            goal = f"grader_observe:careful({declaration.setting()},1,1,[1000000000-{arguments}])"
            counted += Outcome.parse(session.call(goal, db_cases.database, cpu_seconds=60).records[0]).usage.used
    queries = [{"call": f"({declaration.call})-{arguments}", "most": 1} for arguments in asked]
    results = plain(material, files, db_cases.database, queries, folder)
    return counted, sum(result["inferences"] for result in results), len(asked)


def folders():
    for folder in PROLOG:
        if folder.name in UNLIKE_SWIPL:
            continue
        yield pytest.param(folder, id=folder.name, marks=() if folder.name in QUICK else pytest.mark.exhaustive)


@pytest.mark.parametrize("folder", list(folders()))
def test_plain_swipl_bears_out_every_sample(build, runner, folder, tmp_path):
    built = build(folder)
    material, differences, compared = built.assignment.material, [], 0
    for sample in samples_of(built.assignment):
        submission = submission_of(sample, built.assignment)
        report = built.grade(submission.files, {expected.problem for expected in sample.expectations})
        # Plain swipl would never get past a directive that loops.
        if any("does not end" in note.message for note in report.notes):
            continue
        for problem in report.problems:
            check = built.assignment.problems[problem.id].check
            for finding in problem.findings:
                # A prediction's query is about the course's files, and a long query is shortened.
                if finding.query and check != "prediction" and "…" not in finding.query:
                    compared += 1
                    if found := contradiction(finding, material, submission.files, tmp_path):
                        differences.append(f"{sample.name}: {finding.kind} on {finding.query}: {found[:300]}")
            if check == "relation" and not problem.findings:
                compared += 1
                db_cases = built.plan.problems[problem.id].per_database[0]
                if db_cases.declaration.reads:  # its goal holds the grader's own code
                    continue
                ours, theirs, queries = inferences(db_cases, material, submission.files, runner, tmp_path)
                if not theirs / 1.5 - 30 * queries <= ours <= 1.5 * theirs + 30 * queries:
                    differences.append(f"{sample.name}: {problem.id} takes {ours} inferences, and {theirs} in swipl")
    assert compared or all(problem.check != "relation" for problem in built.assignment.problems.values())
    assert not differences, "\n".join(differences)
