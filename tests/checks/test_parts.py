"""`parts` share out a problem's points by named conditions, alike in both languages."""

import pytest

from grader.model.errors import BadAssignment
from grader.render import html, text

PYTHON = """
format: 1
title: Parts
language: python
submit: [a.py]
problems:
  largest:
    check: function
    function: largest
    arguments: {items: "list[between(-3, 3), 1, 3]"}
    points: 6
    parts:
      an item: {valid: result in items}
      one item: {when: len(items) == 1, weight: 2}
      more: {when: len(items) > 1, weight: 3}
"""
PROLOG = """
format: 1
title: Parts
language: prolog
submit: [a.pl]
problems:
  largest:
    check: relation
    signature: largest(+Items:list(between(-3, 3), 1, 3), --Largest:integer)
    cases: 0
    points: 6
    parts:
      an item: {valid: "memberchk(Largest, Items)"}
      one item: {when: "Items = [_]", weight: 2}
      more: {when: "Items = [_, _|_]", weight: 3}
"""
ASSIGNMENTS = {
    "python": (PYTHON, {"solution/a.py": "def largest(items): return max(items)"}),
    "prolog": (PROLOG, {"solution/a.pl": "largest(L, M) :- max_list(L, M)."}),
}
PROGRAMS = {
    "python": {
        "first": "def largest(items): return items[0]",
        "from zero": "def largest(items): return max(0, *items)",
        "loops": "def largest(items):\n    while items[1:]: pass\n    return items[0]",
        "stub": "def largest(items): return 3",
        "missing": "",
    },
    "prolog": {
        "first": "largest([M|_], M).",
        "from zero": "largest(L, M) :- max_list([0|L], M).",
        "loops": "largest([M], M) :- !.\nlargest(L, M) :- largest(L, M).",
        "stub": "largest(_, _).",
        "missing": "",
    },
}
both = pytest.mark.parametrize("language", ASSIGNMENTS)


@both
@pytest.mark.parametrize(
    ("name", "credits"),
    [("first", [1, 1, 0]), ("from zero", [0, 0, 0]), ("loops", [0, 1, 0]), ("stub", [0, 0, 0]), ("missing", [0, 0, 0])],
)
def test_a_program_earns_the_parts_that_it_meets(build, language, name, credits):
    problem = build(*ASSIGNMENTS[language]).problem(PROGRAMS[language][name])
    assert [part.credit for part in problem.parts] == credits
    assert problem.score == sum(weight * credit for weight, credit in zip((1, 2, 3), credits, strict=True))


@both
def test_the_rules_and_the_report_name_the_parts(build, language):
    built = build(*ASSIGNMENTS[language])
    assert any(
        rule.startswith("“one item” earns 2 points: right results on the ")
        for rule in built.assignment.rules("largest")
    )
    report = built.grade(PROGRAMS[language]["first"])
    line = "It earns 1 of 1 for “an item”, 2 of 2 for “one item” and 0 of 3 for “more”."
    assert line in text.plain(report, {})
    assert line in html.fragment(report, {})
    assert "✗ more  fails on largest([" in text.plain(report, {})


@both
def test_under_credit_cases_a_part_earns_by_its_cases(build, language):
    yaml, files = ASSIGNMENTS[language]
    problem = build(f"{yaml}    credit: cases\n", files).problem(PROGRAMS[language]["from zero"])
    assert all(0 < part.credit <= 0.8 for part in problem.parts)


@both
def test_a_fault_in_no_part_still_costs_and_the_author_is_warned(build, language):
    yaml, files = ASSIGNMENTS[language]
    built = build(yaml.rpartition("      more")[0], files)
    assert "Add a part that has only a `weight`" in built.plan.problems["largest"].warnings[-1]
    assert built.problem(PROGRAMS[language]["first"]).score == 4.8


@pytest.mark.parametrize(
    ("language", "old", "new", "said"),
    [
        ("python", "len(items) == 1", "len(items) == 0", "no case belongs to the part “one item”"),
        ("python", "len(items) == 1", "len(item) == 1", "“one item”: `when` fails on `largest("),
        ("python", "len(items) == 1", "len(items) = 1", "is not a Python expression"),
        ("python", "result in items", "result > 0", "`valid` refuses the solution's result"),
        ("prolog", "Items = [_]", "Items = []", "no case belongs to the part “one item”"),
        ("prolog", "Items = [_]", "single(Items)", "“one item”: `single/1` is not defined"),
        ("prolog", "memberchk(Largest, Items)", "Largest > 0", "`valid` refuses the solution's own answer"),
    ],
)
def test_a_mistake_in_a_part_is_told_to_the_author(build, language, old, new, said):
    yaml, files = ASSIGNMENTS[language]
    with pytest.raises(BadAssignment) as refusal:
        build(yaml.replace(old, new), files)
    assert said in refusal.value.mistakes[0].message
