"""A case is added to assignment.yaml however the problem is written."""

import pytest

from grader import spec
from grader.model.errors import BadInput
from grader.spec.examples import with_example

HEAD = "format: 1\ntitle: T\nlanguage: prolog\nsubmit: [a.pl]\n"
KEYS = "check: relation, signature: p(+X:atom)"


def added(yaml, example='"p(new)"'):
    return with_example({"assignment.yaml": (HEAD + yaml).encode(), "solution/a.pl": b"p(a)."}, "p", "queries", example)


@pytest.mark.parametrize(
    ("yaml", "before"),
    [
        (f"problems:\n  p: {{{KEYS}}}  # kept\n", []),
        ("problems:\n  p:\n    check: relation\n    signature: p(+X:atom)  # kept", []),
        ("problems:\r\n  p:\r\n    check: relation  # kept\r\n    signature: p(+X:atom)\r\n", []),
        ("problems:\n  p:\n    check: relation  # kept\n    signature: >-\n      p(+X:atom)\n", []),
        (f"problems:\n  p: {{{KEYS}, queries: [p(old)]}}  # kept\n", ["p(old)"]),
        (f"problems:\n  p: {{{KEYS}, queries: []}}  # kept\n", []),
        (f"defaults: {{{KEYS}}}\nproblems:\n  p:\n    queries:\n    - p(old)  # kept\n", ["p(old)"]),
        (f"defaults: {{{KEYS}, queries: [p(old)]}}  # kept\nproblems:\n  p:\n", ["p(old)"]),
        (f"defaults: {{{KEYS}}}\nproblems:\n  p:  # kept\n  q: {{}}\n", []),
        (f"defaults: {{{KEYS}}}\nproblems:\n  p: {{}}  # kept\n", []),
    ],
)
def test_the_rest_stays_as_it_was_written(yaml, before):
    files = added(yaml)
    assert spec.load(files, "").problems["p"].queries == ["p(new)", *before]
    assert b"# kept" in files["assignment.yaml"]
    assert with_example(files, "p", "queries", '"p(new)"') == files


def test_keys_that_another_problem_shares_are_left_to_the_author():
    with pytest.raises(BadInput, match="by hand"):
        added(f"problems:\n  p: &same {{{KEYS}}}\n  q: *same\n")
