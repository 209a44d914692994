"""A mistake in an assignment is the author's, and says what to change."""

import pytest

from grader.model.errors import BadAssignment

REVERSE = "p([], []).\np([X|Xs], Ys) :- p(Xs, Zs), append(Zs, [X], Ys).\n"


@pytest.mark.parametrize(
    ("keys", "solution", "said"),
    [
        ("signature: p(?A:list(atom), ?B:list(atom))", REVERSE, ["does not end", "`p(A, [])`", "precondition:"]),
        ("signature: p(?N:between(0, 2))", "p(N) :- N > 0.", ["raises an error", "`p(N)`", "precondition: nonvar(N)"]),
        ("signature: p(+N:integer)", "p(N) :- q(N).", ["`q/1` is called, but is not defined", "Define it"]),
        ("signature: q(+N:integer)", "p(_).", ["does not define `q/1`"]),
        ("signature: p(+N:integr)", "p(_).", ["Did you mean `integer`?"]),
        ("signature: p(N)", "p(_).", ["needs a mode, a name and a type"]),
        ("signature: p(+N:integer, -X:float)", "p(_, 0.5).", ["Write `--X`"]),
        ("signature: p(+N:integer)\n    precondition: intger(N)", "p(_).", ["`intger/1` is not defined"]),
        ("signature: p(+N:integer)\n    precondition: fail", "p(_).", ["holds of no query"]),
        ("signature: p(+N:integer)\n    queries: [q(1)]", "p(_).", ["single call of the form `p(N)`"]),
        ("signature: p(+N:integer)", "p(_) :- .", ["solution/work.pl:1"]),
        ("signature: p(--N:integer)\n    answers: some\n    valid: N > 1", "p(0).", ["refuses the solution's own"]),
    ],
)  # fmt: skip
def test_the_message_names_the_cause(assignment, keys, solution, said):
    with pytest.raises(BadAssignment) as raised:
        assignment(f"problems:\n  p:\n    {keys}\n", solution)
    assert [part for part in said if part not in str(raised.value)] == []
