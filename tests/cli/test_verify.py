"""`grader verify`, apart from its mutants."""

import pytest

from tests.fixtures.homework import DEEP, RIGHT, lay_out


@pytest.fixture
def verify(homework, grader):
    def verify(files, *options):
        lay_out(homework / "paths", files)
        return grader("verify", "paths", "--no-mutants", "--jobs", 1, *options)

    return verify


def test_it_shows_what_will_be_asked_and_agrees_with_true_verdicts(verify):
    result = verify({"samples/deep.py": f"# expect: legal right\n# expect: shortest not_optimal\n{DEEP}"}, "--strict")
    assert result.exit_code == 0
    for expected in ("shortest  route(problem)  2 points, hidden", " graphs of ", "1 sample: every verdict"):
        assert expected in result.stdout


def test_each_false_verdict_is_told_at_its_line(verify):
    verdicts = ["legal wrong", "shortest right", "shortest error", "shortest not_optimel", "shortest wrong"]
    result = verify({"samples/deep.py": "".join(f"# expect: {each}\n" for each in verdicts) + DEEP})
    assert result.exit_code == 1
    for expected in (
        "paths/samples/deep.py:1: `legal` should be `wrong`, but is right on all",
        "paths/samples/deep.py:2: `shortest` should be `right`, but has `not_optimal`.",
        "paths/samples/deep.py:3: `shortest` should be `error`, but has `not_optimal`.",
        "paths/samples/deep.py:4: `shortest` has no verdict `not_optimel`; did you mean `not_optimal`?",
        "4 disagreements.",
    ):
        assert expected in result.stdout


def test_a_solution_with_a_finding_disagrees(verify):
    result = verify({"solution/paths.py": DEEP})
    assert result.exit_code == 1
    assert "the solution does not get full marks for `shortest`" in result.stdout


def test_a_sample_without_a_verdict_is_a_warning_that_only_strict_counts(verify):
    lenient, strict = verify({"samples/silent.py": RIGHT}), verify({}, "--strict")
    assert (lenient.exit_code, strict.exit_code) == (0, 1)
    assert "paths/samples/silent.py: it has no `expect:` line" in lenient.stdout


def test_a_mistake_in_a_sample_is_a_bad_file(verify):
    result = verify({"samples/a.py": f"# expect: shortst right\n{RIGHT}"})
    assert (result.exit_code, result.stderr) == (
        2,
        "paths/samples/a.py:1: unknown problem `shortst`; did you mean `shortest`?\n",
    )
