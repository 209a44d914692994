import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.similarity import DISGUISES, disguised, invented, ranked
from grader.similarity import rank
from grader.similarity.fingerprints import fingerprints, places
from tests.fixtures.copies import RUNS, RUNS_DISGUISED, WALK, WALK_DISGUISED


def marks(source, language):
    name = "work.pl" if language == "prolog" else "work.py"
    return fingerprints({name: source.encode()}, language)


@pytest.mark.parametrize(
    ("language", "one", "other"), [("prolog", RUNS, RUNS_DISGUISED), ("python", WALK, WALK_DISGUISED)]
)
def test_names_comments_layout_and_order_make_no_difference(language, one, other):
    assert marks(one, language) == marks(other, language) != set()


@pytest.mark.parametrize(
    "other",
    ["p(X, Y) :- member(Y, X).", "p(X, Y) :- memberchk(X, Y).", "p(X, Y) :- \\+ member(X, Y)."],
)
def test_the_flow_of_variables_and_library_calls_do(other):
    assert marks("p(X, Y) :- member(X, Y).", "prolog").isdisjoint(marks(other, "prolog"))


@pytest.mark.parametrize("language", ["prolog", "python"])
@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_disguised_copy_comes_first(language, disguise):
    chance = random.Random(3)
    sources = {number: invented(language, chance, 6) for number in range(20)}
    sources["copy"] = disguised(sources[7], language, disguise, chance)
    first = ranked(sources, language)[0]
    assert (first.left, first.right) == (7, "copy")


def test_passages_join_each_clause_to_its_twin():
    [pair] = ranked({"ann": RUNS, "bob": RUNS_DISGUISED}, "prolog")
    assert [(passage.left.lines, passage.right.lines) for passage in pair.passages] == [
        ((2,), (4,)),
        ((3, 4, 5), (4,)),
        ((7,), (2,)),
        ((8,), (3,)),
    ]


def test_starter_code_is_discounted():
    work = {name: {"work.pl": RUNS.encode()} for name in ("ann", "bob")}
    assert rank(work, "prolog")
    assert not rank(work, "prolog", supplied={"starter/work.pl": RUNS.encode()})


def test_what_many_students_share_is_discounted():
    assert ranked(dict.fromkeys(range(3), RUNS), "prolog")
    assert not ranked(dict.fromkeys(range(12), RUNS), "prolog")


def test_a_few_lines_in_common_are_no_lead():
    assert not ranked(dict.fromkeys("ab", "last([X], X).\nlast([_|T], X) :- last(T, X).\n"), "prolog")


def test_how_a_file_was_saved_makes_no_difference():
    saved = {"WORK.PL": RUNS.replace("\n", "\r\n").encode("utf-16"), "proof.pdf": b"%PDF"}
    assert fingerprints(saved, "prolog") == marks(RUNS, "prolog")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("aX_0 \n\t.,()[]'\"%/*:-\\#\0é", max_size=40), st.sampled_from(["prolog", "python"]))
def test_broken_code_is_read_with_lines_that_exist(source, language):
    files = {"a.pl": source.encode(), "a.py": source.encode()}
    assert all(1 <= place.first <= place.last <= source.count("\n") + 1 for _, place in places(files, language))
