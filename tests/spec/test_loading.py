"""assignment.yaml: what it means, and how each mistake in it is told."""

import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import spec
from grader.model.errors import BadAssignment, BadInput
from grader.model.material import From
from grader.spec.samples import samples_of
from tests.fixtures.homework import lay_out

YAML = """\
format: 1
title: Paths
language: python
submit: [paths.py]
defaults:
  check: search
  interface: berkeley
problems:
  first:
    function: route
    guarantee: any
"""


def load(yaml=YAML, **files):
    data = yaml.encode() if isinstance(yaml, str) else yaml
    return spec.load({"assignment.yaml": data, "solution/paths.py": b"", **files}, "paths")


def mistakes(yaml, **files):
    with pytest.raises(BadAssignment) as refusal:
        samples_of(load(yaml, **files))
    return [str(mistake) for mistake in refusal.value.mistakes]


def test_a_format_in_quotes_is_the_number():
    assert load(YAML.replace("format: 1", "format: '1'")).title == "Paths"


# What is replaced, by what, the line that is blamed, and the remedy.
MISTAKES = [
    ("guarantee:", "garantee:", 11, "unknown key `garantee`; did you mean `guarantee`?"),
    ("title:", "Title:", 2, "unknown key `Title`; did you mean `title`?"),
    ("interface:", "interfase:", 7, "unknown key `interfase`; did you mean `interface`?"),
    ("    guarantee: any\n", "", 9, "add the key `guarantee`."),
    ("guarantee: any", "guarantee: shortist", 11, "`guarantee` cannot be `shortist`; did you mean `shortest`?"),
    ("guarantee: any", "guarantee:", 11, "`guarantee` has no value."),
    ("berkeley", "stanford", 7, "`interface` cannot be `stanford`; choose from `berkeley`, `aima`, `adjacency`"),
    ("check: search", "check: serach", 6, "unknown check `serach`; did you mean `search`?"),
    ("  check: search\n", "", 8, "`first` needs a `check`, here or in `defaults`"),
    ("language: python", "language: prolog", 6, "the check `search` is for `language: python`"),
    ("language: python", "language: haskell", 3, "choose from `prolog`, `python`."),
    ("format: 1", "format: 2", 1, "`format` cannot be `2`"),
    ("[paths.py]", "paths.py", 4, "`submit` must be a list, as in `[paths.py]`."),
    ("[paths.py]", "[path.py]", 4, "there is no `solution/path.py`; did you mean `paths.py`?"),
    ("[paths.py]", "[../paths.py]", 4, "must be a plain file name"),
    ("[paths.py]", "[paths.py, paths.py]", 4, "listed twice"),
    ("[paths.py]", "[paths.py", 4, "Close the quote or bracket that opens here."),
    ("title: Paths", 'title: "Paths', 2, "Close the quote or bracket that opens here."),
    ("title: Paths", "title: Week 1: Paths", 2, "put all of it in quotes"),
    ("title: Paths", "title: X #> 0", 2, "YAML takes `#>` for the start of a comment."),
    ("title: Paths", "title: !python/object x", 2, "for a tag. Put the value in quotes."),
    ("title: Paths", "title: Paths\ntitle: Again", 3, "`title` is already set on line 2."),
    ("    function", "\tfunction", 10, "Use spaces, not tabs."),
    ("title: Paths", "title:\xa0Paths", 2, "no-break space"),
    ("title: Paths", "title: Paths\ntypes: {pair: p(a, b)}", 3, "a comma ends a value. Put the whole of `pair` in"),
    ("    guarantee", "     guarantee", 11, "Keys of one level must line up"),
    ("route", "route\n    points: -1", 11, "`points` must be greater than 0, not `-1`."),
    ("route", "route\n    points: two", 11, "`points` must be a valid number, not `two`."),
    ("route", "route\n    points: .inf", 11, "`points` must be a finite number"),
    ("route", "route()", 10, "`route()` is not a Python name."),
    ("  first:", "  my problem:", 9, "cannot be a problem's id"),
    ("defaults:", "given: [given/util.py]\ndefaults:", 5, "there is no file `given/util.py`"),
    ("defaults:", "given: [solution/paths.py]\ndefaults:", 5, "must never be loaded beside a student's code"),
    ("defaults:", "given: [given/../solution/paths.py]\ndefaults:", 5, "must never be loaded beside"),
    ("defaults:", "extends: [likes/2]\ndefaults:", 5, "`extends` is for Prolog assignments only."),
    ("defaults:", "types: {town: {from: town}}\ndefaults:", 5, "`from` needs a file `support.pl`"),
    ("defaults:", "types: {town: []}\ndefaults:", 5, "has no alternatives"),
    (YAML, "", 1, "starting with `format: 1`"),
    (YAML, "- a list", 1, "starting with `format: 1`"),
]


@pytest.mark.parametrize(("old", "new", "line", "remedy"), MISTAKES, ids=[each[3] for each in MISTAKES])
def test_a_mistake_names_its_file_line_and_remedy(old, new, line, remedy):
    told = mistakes(YAML.replace(old, new))
    assert any(each.startswith(f"assignment.yaml:{line}: ") and remedy in each for each in told), told


def test_a_misspelt_key_is_one_mistake_and_not_also_a_missing_key():
    assert len(mistakes(YAML.replace("guarantee:", "garantee:"))) == 1
    assert len(mistakes(YAML.replace("interface:", "interfase:"))) == 1


def test_every_mistake_is_told_at_once_in_the_order_of_the_file():
    yaml = YAML.replace("[paths.py]", "[other.py]").replace("any", "best") + "  second: {function: 3, guarantee: any}\n"
    assert [each.split(":")[1] for each in mistakes(yaml)] == ["4", "11", "12"]


def test_a_problems_own_key_wins_over_a_default():
    assignment = load(YAML + "  second: {function: other, guarantee: any, interface: aima, points: 0.1}\n")
    assert [problem.interface for problem in assignment.problems.values()] == ["berkeley", "aima"]
    assert assignment.max_score == 1.1


def test_a_default_skips_the_checks_that_cannot_take_it():
    assert load(YAML + "  proof: {check: manual, task: Prove it.}\n").problems["proof"].by_hand


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + YAML.encode(),
        YAML.replace("\n", "\r\n").encode(),
        YAML.encode("utf-16"),
        f"# Café\n---\n{YAML}\n\n".encode("cp1252"),
        YAML.rstrip().replace("python", "Python").encode(),
        f"{YAML}types:\n".encode(),
    ],
)
def test_the_file_means_the_same_however_it_was_saved(data):
    assert load(data).problems == load().problems


def test_values_of_types_stay_as_they_were_written():
    types = "types:\n  a: [yes, no, true, 007, 1.50, pair(a, b), '[]']\n  b: x ; y\n  c: {from: town}\n"
    assert load(YAML + types, **{"support.pl": b""}).material.types == {
        "a": ("yes", "no", "true", "007", "1.50", "pair(a, b)", "[]"),
        "b": ("x ; y",),
        "c": From("town"),
    }


def test_anchors_and_merges_work():
    yaml = YAML.replace("  first:", "  first: &first") + "  second: {<<: *first, points: 3}\n"
    assert (load(yaml).problems["second"].function, load(yaml).problems["second"].points) == ("route", 3)


def test_a_file_that_grows_without_bound_is_refused():
    laughs = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))
    assert "more than 50000 values" in mistakes(laughs)[0]
    assert "contains itself" in mistakes("a: &a [*a]")[0]
    assert "larger than 256 kB" in mistakes("#" * 300_000)[0]


VALUES = ["", "~", "1", "[]", "{}", "[[1]]", "{a: {b: [c]}}", "true", "'", "*a", "2026-01-01", "{from: 1}", "[{}]", "|"]


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(0, 12), st.sampled_from(VALUES)), min_size=1, max_size=2))
def test_no_value_in_any_place_gives_anything_but_an_assignment_or_its_mistakes(changes):
    lines = f"{YAML}types:\n  a: b".split("\n")
    for number, value in changes:
        lines[number] = f"{lines[number].partition(':')[0]}: {value}"
    try:
        assert load("\n".join(lines)).problems
    except BadAssignment as refusal:
        assert all(1 <= mistake.line <= len(lines) + 1 for mistake in refusal.mistakes)


def test_students_can_read_only_the_statement_the_starter_and_what_is_given():
    names = ["README.md", "starter/paths.py", "given/util.py", "samples/a.py", "support.pl", "hidden/facts.pl"]
    assert set(load(**dict.fromkeys(names, b"")).public_files()) == set(names[:3])


def test_a_folder_is_read_whatever_its_letter_case_and_litter(tmp_path):
    files = {"Assignment.YML": YAML, "Solution/paths.py": "", "readme.md": "Hello", ".git/HEAD": "", "a.py~": ""}
    assignment = spec.load(spec.read_folder(lay_out(tmp_path, files)), "paths")
    assert set(assignment.files) == {"assignment.yaml", "solution/paths.py", "README.md"}
    assert assignment.statement == "Hello"


def test_a_folder_that_is_no_assignment_is_refused(tmp_path):
    with pytest.raises(BadInput, match="`grader new` drafts one"):
        spec.read_folder(tmp_path)
    with pytest.raises(BadInput, match="is not a folder"):
        spec.read_folder(tmp_path / "missing")


def test_samples_are_files_or_folders_with_verdicts_in_comments():
    files = {
        "samples/a.py": b"x = 1\r\n#  Expect: first WRONG\r\n",
        "samples/b/paths.py": b"/* expect: first right */",
        "samples/b/helper.py": b"print('expect: first wrong')",
    }
    a, b = samples_of(load(**files))
    assert [(each.problem, each.verdict, each.line) for each in a.expectations] == [("first", "wrong", 2)]
    assert (set(b.files), [each.verdict for each in b.expectations]) == ({"paths.py", "helper.py"}, ["right"])


def test_a_verdict_that_means_nothing_is_a_mistake():
    assert mistakes(YAML, **{"samples/a.py": b"# expect: frist right\n# expect: first\n"}) == [
        "samples/a.py:1: unknown problem `frist`; did you mean `first`?",
        "samples/a.py:2: write `expect: PROBLEM right`, `wrong`, or a kind of finding.",
    ]
