"""An adapter fits a check to a handout. Its findings are about the student's lines, and its bugs are the author's."""

import tempfile
from pathlib import Path

import pytest

from grader import grading, spec
from grader.authoring import mutants_of, try_mutants
from grader.model.errors import BadAssignment, GraderFault
from grader.sandbox import Bubblewrap
from tests.conftest import as_files
from tests.fixtures.problems.adapter import BOX, GLUE, KEYS, NUMBERS
from tests.fixtures.python_checks import changed

RETURN = "return self.n // 2, self.n - self.n // 2"


@pytest.fixture(scope="module")
def boxes(one_problem):
    return one_problem(KEYS, BOX, {"glue.py": GLUE})


def test_a_wrong_result_marks_the_students_line_and_the_snippet_shows_it(boxes, reproduce):
    [finding] = boxes.problem(text := changed(BOX, "self.n - self.n // 2", "self.n // 2")).findings
    assert (finding.query, finding.file, finding.lines) == ("larger(1)", "work.py", (6,))
    assert reproduce(finding, text) == finding.actual == "1"
    assert "unrelated" not in finding.exhibits[-1].text


@pytest.mark.parametrize(
    ("edit", "kind", "lines", "said"),
    [
        (("self.n = n", "self.n = n // n"), "error", (3,), "ZeroDivisionError"),
        ((RETURN, "return None"), "error", (6,), "does not fit"),
        (("halves(self)", "halves(self, how)"), "error", (5,), "missing 1 required"),
        ((RETURN, "self.n = 0; return 0, 0"), "wrong_answer", (6,), "it changes the box"),
        ((RETURN, "while True: pass"), "no_termination", (6,), "no way out"),
        (("class Box", "class box"), "not_defined", (), "`work.py` does not define `Box`"),
        (("class Box:", "class Box(Crate):"), "not_defined", (1,), "`Box` was never defined"),
    ],
)
def test_a_failure_is_never_placed_in_the_adapter(boxes, edit, kind, lines, said):
    report = boxes.grade(changed(BOX, *edit))
    finding = report.problems[0].findings[0]
    assert (finding.kind, finding.file, finding.lines) == (kind, "work.py", lines)
    assert said in finding.message
    assert "glue" not in report.as_json()


def test_a_missing_name_costs_only_the_problems_that_need_it(one_problem):
    glue = "from work import one, two\nfirst = one\ndef second(n): return two(n)\n"
    more = f"  other: {{{NUMBERS}, adapter: glue.py, function: second}}\n  plain: {{{NUMBERS}, function: two}}\n"
    keys = f"{NUMBERS}, adapter: glue.py, function: first"
    report = one_problem(keys, "one = two = hex", {"glue.py": glue}, more).grade("two = hex")
    assert [problem.score for problem in report.problems] == [0, 1, 1]
    assert report.problems[0].findings[0].message == "`work.py` does not define `one`."
    assert report.notes == ()


def test_a_student_cannot_hand_in_another_adapter(boxes):
    assert boxes.kinds({"work.py": "", "glue.py": "def larger(n): return n + n % 2"}) == ["not_defined"]


CSP = """\
def prune(domains, allows, x, a):
    return {y: [a] if y == x else [b for b in values if allows(x, a, y, b)] for y, values in domains.items()}
"""
CSP_GLUE = """\
import work as csp


def forward(problem, x, a):
    return csp.prune(problem.domains, problem.constraints, x, a)
"""
CSP_KEYS = "check: csp, task: forward_check, adapter: glue.py, function: forward"


def test_the_adapters_names_do_not_clash_with_the_snippets(one_problem, reproduce):
    built = one_problem(CSP_KEYS, CSP, {"glue.py": CSP_GLUE})
    finding = built.problem(text := changed(CSP, "[a] if y == x else ", "")).findings[0]
    assert reproduce(finding, text) == finding.actual


def test_a_given_adapter_is_imported_by_the_snippet(one_problem, reproduce):
    keys = changed(KEYS, "glue.py", "given/glue.py")
    built = one_problem(keys, BOX, {"given/glue.py": GLUE}, "given: [given/glue.py]")
    [finding] = built.problem(text := changed(BOX, RETURN, "return 0, 0")).findings
    assert finding.exhibits[-1].text.startswith("from glue import larger\n")
    assert reproduce(finding, {"work.py": text, "glue.py": GLUE}) == finding.actual


@pytest.mark.parametrize(
    ("keys", "glue", "said"),
    [
        (changed(CSP_KEYS, "glue.py", "gleu.py"), CSP_GLUE, "no Python file `gleu.py`.* did you mean `glue.py`"),
        (changed(CSP_KEYS, "glue.py", "solution/work.py"), CSP_GLUE, "must never be loaded"),
        (CSP_KEYS, changed(CSP_GLUE, "a):", "a)"), "cannot be imported.*line 4"),
        (CSP_KEYS, f"import lost\n{CSP_GLUE}", r"cannot be imported.*\(glue.py, line 1\)"),
        (CSP_KEYS, changed(CSP_GLUE, "forward", "forwards"), "does not define `forward`; did you mean"),
        (CSP_KEYS, changed(CSP_GLUE, ".domains", ".domain"), r"solution fails through.*\(glue.py, line 5\)"),
        (CSP_KEYS, changed(CSP_GLUE, "return ", ""), "solution fails through.*reports a wipe-out"),
    ],
)
def test_a_bug_in_the_adapter_is_the_authors_error(one_problem, keys, glue, said):
    with pytest.raises(BadAssignment, match=said):
        one_problem(keys, CSP, {"glue.py": glue})


def test_the_adapter_may_not_import_what_only_the_solution_has(one_problem):
    with pytest.raises(BadAssignment, match="imports `extra`, which only the solution has"):
        one_problem(KEYS, BOX, {"glue.py": f"import extra\n{GLUE}", "solution/extra.py": ""})


def test_a_package_that_a_worker_lacks_is_not_the_students_fault(boxes, runner):
    assignment = spec.load({**boxes.assignment.files, **as_files({"glue.py": f"import vectors\n{GLUE}"})}, "inline")
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folders are closed to other users
        Path(folder).chmod(0o755)
        Path(folder, "vectors.py").touch()
        plan = grading.compile_plan(assignment, Bubblewrap(packages=[folder]))
    with pytest.raises(GraderFault, match="needs the package `vectors`"):
        grading.grade(plan, as_files({"work.py": BOX}), runner, "submission")


CLIMB = """
        cost = lambda b: sum(b[i] == b[j] or abs(b[i] - b[j]) == j - i for j in range(4) for i in range(j))
        near = lambda b: [b[:i] + (row,) + b[i + 1 :] for i in range(4) for row in range(4)]
        while cost(best := min(near(a), key=cost)) < cost(a):
            a = best
        return a"""
OTHER_CHECKS = {
    "heuristic, space: queens_swap, sizes: [4]": ("return 0", "return 9"),
    "monty_hall, role: host": ("return min({1, 2, 3} - {a, b})", "return a"),
    "local_search, algorithm: hill_climbing, sizes: [4], success: 0.3, cases: 0": (CLIMB, "return a"),
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("check", OTHER_CHECKS)
@pytest.mark.parametrize("target", ["function: Agent.act", "function: act, adapter: glue.py"])
def test_other_checks_take_a_method_or_an_adapter(one_problem, reproduce, check, target):
    right, wrong = (f"class Agent:\n    def act(self, a, b=None): {body}" for body in OTHER_CHECKS[check])
    glue = "import work\ndef act(*arguments): return work.Agent().act(*arguments)"
    built = one_problem(f"check: {check}, {target}", right, {"glue.py": glue})
    assert built.kinds(right) == []
    finding = built.problem(wrong).findings[0]
    assert finding.actual.startswith(reproduce(finding, wrong))


def test_mutants_show_what_a_careless_adapter_hides(one_problem):
    careless = one_problem(KEYS, BOX, {"glue.py": "import work\ndef larger(n): return work.Box(n).halves()[0]"})
    mutants = [each for each in mutants_of(careless.assignment, careless.runner) if "changed to `3`" in each.name]
    mutation = try_mutants(careless.assignment, mutants, careless.plan, careless.runner)
    assert (len(mutation.caught), len(mutation.survivors)) == (1, 1)


def test_pytest_can_import_the_adapter(one_problem):
    tests = "from glue import larger\ndef test_odd(): assert larger(3) == 4"
    built = one_problem(
        "check: pytest, file: test_it.py, adapter: glue.py", BOX, {"glue.py": GLUE, "test_it.py": tests}
    )
    assert built.kinds(changed(BOX, RETURN, "return 0, 0")) == ["failed_test"]


METHODS = {
    "no constructor": "class Sum:\n    def of(self, a, b): return a + b",
    "static": "class Sum:\n    @staticmethod\n    def of(a, b): return a + b",
    "both": "class Sum:\n    def __init__(self, a): self.a = a\n    def of(self, b): a = self.a; return a + b",
    "all to the constructor": (
        "class Sum:\n    def __init__(self, a, b=0): self.ab = a, b\n    def of(self): a, b = self.ab; return a + b"
    ),
}
METHOD_KEYS = "check: function, function: Sum.of, arguments: {a: 'between(0, 3)', b: 'between(0, 3)'}"


@pytest.mark.parametrize("name", METHODS)
def test_a_method_is_called_as_the_solutions_signatures_say(one_problem, reproduce, name):
    built = one_problem(METHOD_KEYS, METHODS[name])
    assert built.kinds(changed(METHODS[name], "a + b", "b + a").replace("of(self)", "of(self, depth=0)")) == []
    [finding] = built.problem(text := changed(METHODS[name], "a + b", "a - b")).findings
    assert reproduce(finding, text) == finding.actual == "-1"


def test_a_missing_method_is_named(one_problem):
    [finding] = one_problem(METHOD_KEYS, METHODS["static"]).problem("class Sum:\n    def Of(a, b): pass").findings
    assert (finding.kind, finding.message) == ("not_defined", "`Sum` has no method `of`.")
    assert "`Sum.Of`" in finding.hint


def test_a_method_can_be_tried_on_examples_alone(one_problem):
    built = one_problem(
        "check: function, function: Sum.of, examples: ['Sum.of(1, 2)'], valid: result == a + b", METHODS["both"]
    )
    assert built.kinds(changed(METHODS["both"], "a + b", "a * b")) == ["wrong_answer"]
