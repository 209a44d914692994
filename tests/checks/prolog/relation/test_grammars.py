"""Grammar rules: a signature that ends with `//`, and `tokens`."""

import pytest

from grader.model.errors import BadAssignment

HEAD = """
format: 1
title: Grammars
language: prolog
submit: [grammar.pl]
types:
  letter: a ; b ; c
  word: the ; big ; old ; cat ; dog ; sees ; bites ; that ; sleeps
  code: 0'0 ; 0'1 ; 0'x
defaults: {check: relation}
problems:
"""
YAML = f"""{HEAD}
  pairs: {{signature: "pairs// is nondet", tokens: list(letter)}}
  triples: {{signature: triples//0, tokens: list(letter), precondition: nonvar(Tokens), size: 9}}
  sentence: {{signature: sentence//, tokens: list(word), precondition: nonvar(Tokens)}}
  binary:
    signature: binary(--Value:integer)//
    tokens: list(code)
    precondition: nonvar(Tokens)
    queries: ["phrase(binary(Value), `12`)", "binary(Value, `1111111111`, [])"]
"""
PAIRS = "pairs --> [].\npairs --> [a], pairs, [b].\n"
TRIPLES = """
triples --> run(a, N), run(b, N), run(c, N).
run(_, z) --> [].
run(X, s(N)) --> [X], run(X, N).
"""
SENTENCE = """
sentence --> np, vp.
np --> [the], adjectives, noun, ( [] ; [that], vp ).
adjectives --> [] ; ( [big] ; [old] ), adjectives.
noun --> [cat] ; [dog].
vp --> [sleeps] ; ( [sees] ; [bites] ), np.
"""
BINARY = """
binary(V) --> bit(B), bits(B, V).
bits(V, V) --> [].
bits(A, V) --> bit(B), { C is 2 * A + B }, bits(C, V).
bit(0) --> "0".
bit(1) --> "1".
"""
FILES = {"solution/grammar.pl": PAIRS + TRIPLES + SENTENCE + BINARY}


@pytest.fixture(scope="module")
def grammars(build):
    return build(YAML, FILES)


@pytest.mark.parametrize(
    ("problem", "program"),
    [
        ("pairs", "pairs(S, S).\npairs([a|S0], S) :- pairs(S0, [b|S])."),
        ("pairs", TRIPLES + "pairs --> run(a, N), run(b, N)."),
        (
            "sentence",
            SENTENCE.replace("[] ; ( [big] ; [old] ), adjectives", "[] ; adjectives, ( [big] ; [old] )").replace(
                "sentence -->", ":- table adjectives//0.\nsentence -->"
            ),
        ),
        ("binary", ":- set_prolog_flag(double_quotes, codes).\n" + BINARY),
        ("binary", ":- module(grammar, [binary//1]).\n" + BINARY),
    ],
)
def test_right_programs(grammars, problem, program):
    assert grammars.problem(program, problem).findings == ()


@pytest.mark.parametrize(
    ("problem", "program", "kind", "query"),
    [
        ("pairs", PAIRS.replace("pairs, [b]", "[b], pairs"), "wrong_answer", "phrase(pairs, Tokens)"),
        ("pairs", "pairs --> [a], pairs, [b].\npairs --> [].", "no_termination", "phrase(pairs, Tokens)"),
        ("triples", TRIPLES.replace("run(c, N)", "run(c, _)"), "wrong_answer", "phrase(triples, [c])"),
        (
            "triples",
            "triples --> [] ; [a, b, c] ; [a, a, b, b, c, c].",
            "missing_answer",
            "phrase(triples, [a, a, a, b, b, b, c, c, c])",
        ),
        (
            "triples",
            "triples --> [] ; [a], triples, [b, c].",
            "missing_answer",
            "phrase(triples, [a, a, b, b, c, c])",
        ),
        (
            "sentence",
            SENTENCE.replace("[that], vp", "[that, sleeps]"),
            "missing_answer",
            "phrase(sentence, [the, cat, that, bites, the, cat, sleeps])",
        ),
        (
            "sentence",
            SENTENCE.replace("[old] ), adjectives", "[old] )"),
            "missing_answer",
            "phrase(sentence, [the, big, big, cat, sleeps])",
        ),
        (
            "sentence",
            SENTENCE.replace("vp --> [sleeps] ;", "vp --> [sleeps], ( [] ; np ) ;"),
            "wrong_answer",
            "phrase(sentence, [the, cat, sleeps, the, dog])",
        ),
        ("binary", BINARY.replace("2 * A + B", "A + 2 * B"), "wrong_answer", "phrase(binary(Value), [48, 49])"),
    ],
)
def test_wrong_programs(grammars, problem, program, kind, query):
    assert (kind, query) in [(finding.kind, finding.query) for finding in grammars.problem(program, problem).findings]


def test_a_rule_written_as_a_clause_is_not_defined(grammars):
    [finding] = grammars.problem("pairs :- [].", "pairs").findings
    assert finding.message.endswith("so a clause did not load. `pairs//0` is not defined.")
    assert finding.lines == (1,)


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("signature: pairs//", "needs `tokens`"),
        ("signature: pairs, tokens: list(letter)", "is for a grammar rule"),
        ("signature: binary//1, tokens: list(code)", r"as in `binary\(.*\)//`"),
        ("signature: pairs//, tokens: letter", r"`list\(letter\)`"),
        ("signature: pairs//, tokens: list(letter), queries: ['phrase(pairs, [a], Rest)']", r"phrase\(pairs, Tokens\)"),
    ],
)
def test_an_authors_mistake_is_named(build, keys, complaint):
    with pytest.raises(BadAssignment, match=complaint):
        build(f"{HEAD}  only: {{{keys}}}", FILES)
