"""Which file is the student's work, beside the course's own files."""

import pytest

from grader import spec
from grader.intake import Refused, Unclear, Wanted, receive
from tests.fixtures.campus import RIGHT, TINY
from tests.fixtures.layouts import zipped

STARTER = b"% Name:\n\nwarm(_) :- fail.\n"
TESTS = b":- ensure_loaded(tiny).\n:- begin_tests(tiny).\ntest(a) :- warm(red).\n"
SUPPLIED = {"starter/tiny.pl": STARTER, "starter/tiny.plt": TESTS, "starter/try.pl": b"go :- warm(_).\n"}
WANTED = Wanted.of(spec.load(TINY | SUPPLIED, "tiny"))
SIGNED = STARTER.replace(b"Name:", b"Name: Ann")
LONG = RIGHT + b"".join(b"shade(%d).\n" % number for number in range(6))


def received(files, wanted=WANTED, **options):
    return receive([("hw.zip", zipped(files))], wanted, **options)


@pytest.mark.parametrize(
    "name",
    ["tiny (1).PL", "tiny.pl.txt", "ann_tiny.pl", "mine.pl", "hw1", "tiny.txt", "tiny.pl (2)", "tiny.p1", "tiny.P"],
)
def test_a_clear_upload_is_taken_under_any_name(name):
    found = receive([(name, RIGHT)], WANTED)
    assert (found.files, found.origins, found.mistake) == ({"tiny.pl": RIGHT}, {"tiny.pl": name}, None)


@pytest.mark.parametrize("own", ["ann_tiny.pl", "starter/mine.pl", "work/tiny.pl", "starter/tiny (1).pl", "ann.txt"])
@pytest.mark.parametrize("starter", [STARTER, STARTER.decode().replace("\n", " \r\n").encode("utf-16")])
def test_the_students_file_wins_over_the_untouched_starter(own, starter):
    found = received(SUPPLIED | {"starter/tiny.pl": starter, own: RIGHT})
    assert (found.files["tiny.pl"], found.origins["tiny.pl"], found.mistake) == (RIGHT, own, None)


@pytest.mark.parametrize(
    "files",
    [
        {"tiny.pl": STARTER},
        {"mine.pl": STARTER.replace(b"\n", b"\r\n")},
        SUPPLIED,
        SUPPLIED | {"starter/tiny.plt": TESTS + b"test(b).", "starter/try.pl": b"go."},
        {"tiny.pl": STARTER, "check.pl": b":- [tiny].\n:- warm(red).\n"},
    ],
)
def test_the_starter_alone_is_a_mistake(files):
    assert "differs from the course's starter" in received(files).mistake


def test_another_assignments_program_is_a_mistake_unless_it_is_named_as_this_ones():
    assert "Nothing that this assignment asks for is in hanoi.pl" in received({"hanoi.pl": b"move(a).\n"}).mistake
    assert received({"Tiny (2).pl": b"move(a).\n"}).mistake is None
    assert received({"mine.pl": b":- [more].\n", "more.pl": RIGHT}).mistake is None


def test_answers_in_comments_are_work():
    assert received({"tiny.pl": SIGNED}).mistake is None


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"tiny.plt": TESTS + b"%"}, "tiny.plt is a file of tests"),
        ({"Tiny (1).PLT.txt": RIGHT}, "a file of tests"),
        ({"search.py": b"print(1)"}, "search.py is a Python file"),
        ({"Tiny.java": b"class Tiny {}"}, "another language"),
        ({"try.pl": b"go :- cool(_).\n"}, "not clear"),
        ({"starter/tiny.pl": SIGNED, "ann_tiny.pl": RIGHT}, "starter/tiny.pl and ann_tiny.pl could be tiny.pl"),
        ({"tiny.pl": STARTER + b"x", "ann_tiny.pl": LONG}, "tiny.pl and ann_tiny.pl could be tiny.pl"),
        ({"tiny.pl": b"warm(_) :- todo.\n", "final/tiny.pl": LONG}, "tiny.pl and final/tiny.pl could be tiny.pl"),
        ({"tiny.pl": STARTER, "one.pl": RIGHT, "two.pl": b"warm(green).\n"}, "one.pl and two.pl"),
    ],
)
def test_what_is_unclear_is_refused_until_someone_chooses(files, cause):
    with pytest.raises(Unclear, match=cause) as refusal:
        received(files)
    choice = refusal.value.candidates[-1]
    assert received(files, chosen=[choice]).files["tiny.pl"] == files[choice]


@pytest.mark.parametrize("main", [LONG, b":- [other].\n"])
def test_the_expected_name_wins_over_a_backup_and_over_a_file_that_it_loads(main):
    assert received({"tiny.pl": main, "other.pl": LONG * 3}).origins["tiny.pl"] == "tiny.pl"


def test_notes_do_not_make_a_program_unclear_and_no_source_is_lost():
    found = received({"hw/mine.pl": RIGHT, "old/scratch.pl": b"other(1).\n"})
    assert (found.files, found.ungraded) == ({"tiny.pl": RIGHT}, {"old/scratch.pl": b"other(1).\n"})


def test_of_several_files_an_untouched_one_gives_way_only_to_its_own_likeness():
    starters = {"search.py": b"def bfs(): ...\n", "agents.py": b"def act(): ...\n"}
    spec_files = {
        "assignment.yaml": b"format: 1\ntitle: T\nlanguage: python\nsubmit: [search.py, agents.py]\nproblems:\n"
        b"  a: {check: function, function: bfs, arguments: {}}\n  b: {check: function, function: act, arguments: {}}\n",
        **{f"{folder}/{name}": data for name, data in starters.items() for folder in ("starter", "solution")},
    }
    wanted = Wanted.of(spec.load(spec_files, "t"))
    work = starters | {"search.py": b"def bfs(): return 1\n"}
    assert received(work | {"notes.py": b"x = 1"}, wanted).origins["agents.py"] == "agents.py"
    assert received(work | {"mine.py": b"def act(): return 1"}, wanted).origins["agents.py"] == "mine.py"
    with pytest.raises(Refused, match="is a Prolog file"):
        received({"search.pl": RIGHT}, wanted)


def test_tests_are_taken_where_tests_are_asked_for():
    assert receive([("Tiny (1).plt", TESTS)], Wanted(["tiny.plt"], "prolog")).files == {"tiny.plt": TESTS}
