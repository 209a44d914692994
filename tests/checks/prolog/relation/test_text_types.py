"""Strings, atoms, code lists and char lists, and names that could be a type or a constant."""

import pytest

from grader.model.errors import BadAssignment

YAML = """
types:
  bits: codes("01", 1, 12)
  entry: entry(atom("a-c-", 2, 3), between(0, 1))
problems:
  shout: {signature: "shout(+Text:string, --Loud:string)", size: 6, cases: 150}
  ones: {signature: "ones(+Bits:bits, --Count:integer)", cases: 50}
  key: {signature: "key(+Entry:entry, -Key:atom)", cases: 0}
  flip: {signature: 'flip(+Chars:chars("xy"), ?Flipped:chars("xy"))', cases: 0, partial: true}
"""
SOLUTION = """
shout(Text, Loud) :- string_upper(Text, Loud).
ones(Bits, Count) :- include(==(0'1), Bits, Ones), length(Ones, Count).
key(entry(Key, _), Key).
flip(Chars, Flipped) :- reverse(Chars, Flipped).
"""


@pytest.fixture(scope="module")
def built(assignment):
    return assignment(YAML, SOLUTION)


def test_text_keeps_to_its_kind_its_alphabet_and_its_lengths(built):
    report = built.grade("""
        shout(Text, Loud) :- string(Text), string_length(Text, N), N =< 6, string_upper(Text, Loud).
        ones(Bits, Count) :- length(Bits, N), between(1, 12, N), subset(Bits, `01`), sum_list(Bits, Sum),
                             Count is Sum - 48 * N.
        key(entry(Key, _), Key) :- atom(Key), atom_chars(Key, Chars), subset(Chars, [a, b, c, -]), Chars = [_, _|_].
        flip(Chars, Flipped) :- subset(Chars, [x, y]), reverse(Chars, Flipped).
    """)
    assert [(problem.id, problem.findings) for problem in report.problems if problem.findings] == []
    assert [plan.warnings for plan in built.plan.problems.values()] == [()] * 4


@pytest.mark.parametrize(("kind", "char"), [("upper", "A"), ("digit", "1"), ("space", " "), ("punct", ".")])
def test_the_usual_alphabet_has_every_kind_of_character(built, kind, char):
    program = f"shout(T, L) :- \\+ ( sub_atom(T, _, 1, _, C), char_type(C, {kind}) ), string_upper(T, L)."
    assert built.problem(program, "shout").findings[0].query == f'shout("{char}", Loud)'


def test_a_fault_in_a_long_text_is_shrunk(built):
    program = "shout(T, L) :- string_length(T, N), N < 5, string_upper(T, L)."
    assert built.problem(program, "shout").findings[0].query == 'shout("aaaaa", Loud)'


def test_a_length_in_the_type_overrides_the_size(built):
    assert built.kinds(SOLUTION.replace("length(Ones, Count)", "length(Ones, Count), \\+ length(Bits, 12)"), "ones")


def with_type(assignment, written):
    yaml = f"types:\n  letter: a ; b\n  thing: {written}\nproblems:\n  p: {{signature: 'p(+X:thing)', cases: 0}}"
    return assignment(yaml, "p(_).").plan.problems["p"]


@pytest.mark.parametrize(
    ("written", "doubted"),
    [
        ("int", "`int` is taken as a constant. For the type write `integer`"),
        ("nil ; pair(leter, list(str))", "write `letter`, and for the constant `const(leter)`. `str` is taken"),
        ("void ; string", "`string` is taken as a constant"),
        ("string(letter)", "Put an alphabet in double quotes"),
        ("const(int) ; const(string) ; atom(letter) ; string(letter) ; tom", None),
    ],
)
def test_a_name_that_may_be_meant_as_a_type_is_not_silently_a_constant(assignment, written, doubted):
    warnings = [warning for warning in with_type(assignment, written).warnings if "is taken as" in warning]
    assert [doubted in warning for warning in warnings] == ([True] if doubted else [])


@pytest.mark.parametrize(
    ("written", "cause"), [('string("z-a")', "not a range"), ('chars("")', "at least one"), ("codes(3, 1)", "smaller")]
)
def test_a_mistake_in_a_text_type(assignment, written, cause):
    with pytest.raises(BadAssignment, match=cause):
        with_type(assignment, written)
