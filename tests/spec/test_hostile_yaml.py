"""Whatever a YAML file holds, it loads or is refused with a message, in memory that fits its size."""

import tracemalloc

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from grader import spec
from grader.model.errors import BadAssignment
from grader.spec.document import Document
from grader.spec.validation_messages import MOST_MISTAKES
from tests.fixtures.campus import TINY

YAML = TINY["assignment.yaml"].decode()
TYPES = ["int", "float", "bool", "null", "str", "binary", "timestamp", "set", "omap", "map", "seq", "merge"]
TAGS = ["", *(f"!!{name} " for name in TYPES)]
VALUES = [
    *('""', '"-"', '"0x"', '"_"', '"."', "0o", "1:2", "=", "<<"),
    *("[]", "{}", "[[a]]", "{a: }", "? [a]", "*a", "&a [*a]"),
    *(r'"\Uffffffff"', r'"\U00110000"', r'"\ud800"', r'"\0"', '"\x85\u2028', "|9", ".inf", ".nan", "1e999", "-0"),
    *("9" * 400, "9" * 5000, "0x" + "f" * 4000, "[" * 400, "[" * 100 + "]" * 100),
]
PLACES = ["1", "Tiny", "prolog", "[tiny.pl]", "red ; green", "relation", "warm(?Colour:colour)", "true"]


def load(yaml):
    return spec.load({**TINY, "assignment.yaml": yaml.encode()}, "tiny")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from([*PLACES, "points"]), st.sampled_from(TAGS), st.sampled_from(VALUES))
@example("1", "!!int ", '""')
@example("1", "", r'"\Uffffffff"')
@example("Tiny", "", r'"\0"')
def test_any_value_loads_or_is_refused_in_words_that_can_be_stored(place, tag, value):
    yaml = YAML.replace("hidden: true", "points: points") if place == "points" else YAML
    try:
        said = load(yaml.replace(f": {place}\n", f": {tag}{value}\n", 1)).title
        assert "\0" not in said
    except BadAssignment as refusal:
        said = str(refusal)
    assert said.encode()


@pytest.mark.parametrize("yaml", ["%YAML 9.9\n---\na: 1", "%YAML 1.9\n---\na: 1", "%YAML 1." + "1" * 5000 + "\n---\na"])
def test_an_unknown_directive_is_refused(yaml):
    with pytest.raises(BadAssignment, match="not YAML"):
        load(yaml)


@pytest.mark.parametrize("anchored", ["x" * 30_000, "[x" + " " * 30_000 + "]", "{? " + "x" * 30_000 + ": 1}"], ids=len)
def test_an_alias_is_not_copied(anchored):
    tracemalloc.start()
    try:
        with pytest.raises(BadAssignment):
            load(f"a: &a {anchored}\nb: [{'*a,' * 700}]")
        assert tracemalloc.get_traced_memory()[1] < 10 << 20
    finally:
        tracemalloc.stop()


def test_merged_keys_count_even_where_they_are_overridden():
    keys = ", ".join(f"k{number}: 1" for number in range(300))
    with pytest.raises(BadAssignment, match="counting each use"):
        Document(f"a: &a {{{keys}}}\nb: {{<<: [{'*a,' * 300}]}}".encode(), "a.yaml")


def test_parsing_stops_at_the_limit_on_values(monkeypatch):
    monkeypatch.setattr("grader.spec.document.MOST_VALUES", 10)
    with pytest.raises(BadAssignment, match=r"a.yaml:11: .* values"):
        Document(b"- a\n" * 20 + b"- [never closed", "a.yaml")


def test_only_the_first_mistakes_are_worked_out():
    with pytest.raises(BadAssignment) as refusal:
        load(YAML + "".join(f"key{number}: 1\n" for number in range(600)))
    assert len(refusal.value.mistakes) == MOST_MISTAKES
