import pytest

from grader.checks import prolog
from grader.checks.base import Bench
from grader.model.query import Query


def ask(material, runner, text, database):
    with Bench(material, material.solution, runner) as bench:
        return prolog.ask(bench, Query(text=text, database=database))


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("?- bigger(1, 2, M).", "M = 2."),
        ("parent(ann, C), write(hello)", "hello\nC = cal ;\nhello\nC = dee."),
        ("bigger(1, 2, 1)", "false."),
        ("numlist(1, 999, L), length(L, N)", "L = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10|...], N = 999."),
        ("dif(X, a)", "dif(X, a)."),
        ("X is foo", "ERROR: `foo` is used in arithmetic, but is not a number."),
        ("write(bye), halt", "bye\n(halts)"),
        ("repeat, fail", "… (no end within 10,000,000 inferences)"),
        ("between(1, inf, N)", "".join(f"N = {n} ;\n" for n in range(1, 21)) + "… and more"),
    ],
)
def test_a_query_is_answered_as_at_the_toplevel(relations, runner, query, answer):
    material = relations.assignment.material
    assert ask(material, runner, query, "given/small_family.pl") == answer


@pytest.mark.parametrize("query", ['bigger("', "a\0b", ""])
def test_a_query_that_cannot_be_read_says_so(relations, runner, query):
    material = relations.assignment.material
    assert ask(material, runner, query, None).startswith("Prolog cannot read")
