"""Slips that grading misses are found on fresh cases, and each can be added to the assignment."""

import json
from pathlib import Path

import pytest

from grader import checks, grading, spec
from grader.checks.base import Bench
from grader.checks.python.csp import generation as csps
from grader.checks.python.game import generation as trees
from grader.checks.python.search import generation as graphs
from grader.grading.second_look import Progress, SecondLook, next_in_turn
from grader.model.runner import with_checkpoint
from grader.spec.examples import as_yaml, with_example
from grader.spec.samples import samples_of
from tests.conftest import ROOT, SHIPPED, Built
from tests.fixtures import rare_slip
from tests.fixtures.homework import lay_out

YAML, SOLUTION, SLIP = (
    each.decode() for each in (rare_slip.SUMS["assignment.yaml"], rare_slip.SOLUTION, rare_slip.SLIP)
)


def looked_at(built, *programs):
    look, found = SecondLook(built.plan, built.runner), []
    files = [{built.assignment.submit[0]: program.encode()} for program in programs]
    progress = {place: Progress.at_start(built.grade(each)) for place, each in enumerate(files)}
    assert all(each.right for each in progress.values())
    while (place := next_in_turn(progress, len(found))) is not None:
        progress[place], new = look.step(files[place], progress[place], found)
        found += new
    return found, list(progress.values())


def amended(built, id_, example):
    key = built.assignment.problems[id_].examples_key
    assignment = spec.load(with_example(built.assignment.files, id_, key, example), "amended")
    return Built(assignment, grading.compile_plan(assignment, built.runner), built.runner)


def test_the_command_reports_a_case_with_all_who_fail_it_and_changes_no_score(grader, tmp_path):
    files = {"sums/assignment.yaml": YAML, "sums/solution/sum.pl": SOLUTION, "a.pl": SLIP, "b.pl": f"{SLIP}% too"}
    lay_out(tmp_path, files)
    paths = [tmp_path / name for name in ("sums", "a.pl", "b.pl")]
    result = grader("check", *paths, "--thorough", "--json", "--jobs", 1)
    *reports, last = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, [report["score"] for report in reports]) == (1, [1, 1])
    [case] = last["second_look"]["found"]
    assert (case["example"], case["submissions"]) == ('"sum([19, 28], Sum)"', list(map(str, paths[1:])))
    assert case["report"]["findings"][0]["query"] == "sum([19, 28], Sum)"
    assert "1 program with full marks fails this case" in grader("check", *paths[:2], "--thorough").stdout


def test_a_small_space_needs_no_second_look(one_problem):
    right = "def double(n): return 2 * n"
    built = one_problem("check: function, function: double, arguments: {n: 'between(0, 9)'}", right)
    assert looked_at(built, right) == ([], [Progress(right=("it",), open=(), rounds=1)])


@pytest.mark.exhaustive
def test_a_right_program_has_about_a_hundred_times_the_cases_and_fails_none(build):
    built = build(YAML, {"solution/sum.pl": SOLUTION})
    [case], [right, wrong] = looked_at(built, SOLUTION, SLIP)
    assert (right.rounds, right.fails, wrong.fails) == (10, (), (0,))
    assert 80 < right.cases / built.problem(SOLUTION).cases <= 100
    fixed = amended(built, "sum", case.example)
    assert (fixed.kinds(SOLUTION), fixed.kinds(SLIP)) == ([], ["wrong_answer", "missing_answer"])


QUICK = {"graph-search": "breadth_first", "queens-csp": "ac3", "game-search": "minimax"}


@pytest.mark.parametrize(
    ("folder", "only"),
    [
        *((Path("assignments", name), only) for name, only in QUICK.items()),
        *(pytest.param(folder, None, marks=pytest.mark.exhaustive) for folder in SHIPPED),
    ],
    ids=lambda each: getattr(each, "name", each),
)
def test_the_case_of_any_finding_can_be_added_to_its_problem(build, runner, folder, only):
    built = build(folder)
    assignment, steps, added = built.assignment, checks.steps(built.assignment.language), set()
    for sample in samples_of(assignment):
        submission = grading.verification.submission_of(sample, assignment)
        for id_ in {each.problem for each in sample.expectations if each.verdict != "right"} - added:
            problem, plan = assignment.problems[id_], built.plan.problems[id_]
            if not plan.case_count() or only not in (None, id_):
                continue
            with Bench(assignment.material, submission.files, runner, seed=1) as bench:
                examples = [each for each in steps.grade_problem(problem, plan, bench).examples.values() if each]
            if examples:
                added.add(id_)
                files = with_example(assignment.files, id_, problem.examples_key, as_yaml(examples[0]))
                with Bench(assignment.material, assignment.material.solution, runner) as bench:
                    problem = spec.load(files, "").problems[id_]
                    assert not steps.grade_problem(problem, steps.compile_problem(problem, bench), bench).findings
    assert added or not any(plan.case_count() for plan in built.plan.problems.values())


@pytest.mark.parametrize(
    ("name", "id_", "generation"),
    [("graph-search", "depth_first", graphs), ("queens-csp", "ac3", csps), ("game-search", "alpha_beta", trees)],
)
def test_a_look_can_be_set_aside_while_it_draws_cases_outside_any_sandbox(name, id_, generation):
    problem = spec.load(spec.read_folder(ROOT / "assignments" / name), name).problems[id_]
    checkpoints = []
    with with_checkpoint(lambda: checkpoints.append(1)):
        generation.further_cases(problem.task, 500, 99)
    assert len(checkpoints) >= 100
