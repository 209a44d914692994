from grader.service.assignments import versions
from grader.service.regrades import apply_and_undo, regrades
from tests.fixtures.campus import RIGHT, WRONG, grade_queued
from tests.fixtures.campus import TINY as FILES
from tests.fixtures.site import soup
from tests.fixtures.term import COURSE, TINY, TOO_WARM, on_both_databases


def groups(term, problem="warm"):
    """Each mistake's size and address, as the list has them."""
    rows = soup(term.get(term.tom, f"{TINY}/mistakes?problem={problem}")).select("tbody tr")
    return [(int(row.td.get_text()), row.a["href"]) for row in rows]


def comment(term, text, problem="warm"):
    return term.post(term.tom, f"{groups(term, problem)[0][1]}/comments", text=text)


@on_both_databases
def test_programs_that_behave_alike_are_one_mistake_however_they_are_written(term):
    (two, shared), (one, other) = groups(term)

    assert (two, one) == (2, 1)
    page = term.read(term.tom, shared)
    assert "Bob Kowalski" in page and "Cleo Muñoz" in page
    assert "Ada Lovelace" not in page, "only the attempt that counts is grouped"
    assert "Dan Abara" in term.read(term.tom, other)


def test_a_mistake_shows_one_example_at_a_time_with_only_its_problem(term):
    address = groups(term)[0][1]
    first = soup(term.get(term.tom, address))

    assert [each["id"] for each in first.select(".problem[id]")] == ["problem-warm"]
    assert "warm(green)." in first.select_one(".listing").get_text()
    following = soup(term.get(term.tom, address + first.select_one("[data-key=j]")["href"]))
    assert "My own work" in following.select_one(".listing").get_text()


@on_both_databases
def test_one_comment_reaches_all_who_made_the_mistake_and_those_who_make_it_later(term):
    comment(term, "Is `green` warm?")
    later = term.graded(term.eve, WRONG + b"% mine\n")

    for student in (term.bob, term.cleo):
        assert "Is green warm?" in term.read(student, term.page_of(student))
        assert "1 comment" in term.read(student, f"{COURSE}/")
    assert "Is green warm?" in term.read(term.eve, f"{TINY}/submissions/{later}")
    for student in (term.ada, term.dan):
        assert "Is green warm?" not in term.read(student, term.page_of(student))
    assert groups(term)[0][0] == 3


def test_a_comment_on_a_hidden_problem_waits_for_the_release(term):
    comment(term, "Red is not cool.", "cool")

    assert "Red is not cool." not in term.read(term.bob, term.page_of(term.bob))
    for address in (f"{COURSE}/", f"{TINY}/"):
        assert "1 comment" not in term.read(term.bob, address)
    term.release()
    assert "Red is not cool." in term.read(term.bob, term.page_of(term.bob))


def test_a_withdrawn_comment_leaves_everyone(term):
    comment(term, "Too hasty.")
    withdrawal = soup(term.get(term.tom, groups(term)[0][1])).select_one(".comment form")["action"]

    assert "Only its author or an instructor" in term.post(term.uma, withdrawal, 403)
    term.post(term.ines, withdrawal)
    assert "Too hasty." not in term.read(term.bob, term.page_of(term.bob))
    assert term.log("comment.withdraw")[0].details["text"] == "Too hasty."
    term.post(term.ines, withdrawal, 404)


def test_a_comment_outlasts_a_regrade(term):
    comment(term, "Is green warm?")
    fixed = versions.publish(term.service, "logic", "tiny", FILES | {"solution/tiny.pl": WRONG})
    regrade = regrades.start(term.service, fixed, term.ines.id)
    grade_queued(term.service)
    apply_and_undo.apply(term.service, fixed, regrade.id, term.ines.id, never_lower=False)

    page = term.read(term.bob, term.page_of(term.bob))
    assert "found nothing wrong" in page and "Is green warm?" in page


def test_a_mistake_that_everyone_has_fixed_keeps_its_page_and_leaves_the_list(term):
    address = groups(term)[1][1]
    term.graded(term.dan, RIGHT)

    assert [size for size, _ in groups(term)] == [2]
    assert "No attempt that counts has this mistake any more" in term.read(term.tom, address)


def test_a_pair_counts_as_two_students(term):
    term.pair(term.assignment, term.eve, term.enrol("Finn Berg"))
    term.graded(term.eve, TOO_WARM)

    assert [size for size, _ in groups(term)] == [3, 2]


def test_a_problem_that_nearly_everyone_fails_alike_is_flagged(term):
    assert "may be at fault" not in term.read(term.tom, f"{TINY}/overview")
    stricter = FILES | {"solution/tiny.pl": b"warm(red).\ncool(_).\n"}
    fixed = versions.publish(term.service, "logic", "tiny", stricter)
    term.submit(term.eve, RIGHT)
    term.submit(term.bob, RIGHT)
    regrade = regrades.start(term.service, fixed, term.ines.id)
    grade_queued(term.service)
    apply_and_undo.apply(term.service, fixed, regrade.id, term.ines.id, never_lower=False)

    for page in ("overview", "mistakes"):
        assert "5 of 5 students fail cool in the same way" in term.read(term.tom, f"{TINY}/{page}")
        assert "fail warm" not in term.read(term.tom, f"{TINY}/{page}")
        assert "optional would let them omit this answer" in term.read(term.tom, f"{TINY}/{page}")


def test_a_bare_majority_is_flagged_too(term):
    for number in range(7):
        term.submit(term.enrol(f"Student{number} Berg"), TOO_WARM if number < 3 else RIGHT)
    grade_queued(term.service)

    page = term.read(term.tom, f"{TINY}/overview")

    assert "6 of 11 students fail warm in the same way" in page
    assert "optional would let them give this answer" in page


def test_an_empty_comment_is_refused(term):
    assert "Write a comment first" in term.post(term.tom, f"{groups(term)[0][1]}/comments", 400, text=" \r\n")
    assert not term.log("comment.add")


RENAMED = FILES | {"assignment.yaml": FILES["assignment.yaml"].replace(b"?Colour", b"?Hue")}
"""Its queries read differently, so every mistake gets a new signature."""


@on_both_databases
def test_a_comment_reaches_those_who_make_the_mistake_under_a_new_version(term):
    [old, _] = [address for _, address in groups(term)]
    comment(term, "Is green warm?")
    before = term.grade(term.bob)
    versions.publish(term.service, "logic", "tiny", RENAMED)
    later, other = term.graded(term.eve, WRONG + b"% mine\n"), term.graded(term.dan, TOO_WARM + b"% again\n")

    assert "Is green warm?" in term.read(term.eve, f"{TINY}/submissions/{later}")
    assert "Is green warm?" not in term.read(term.dan, f"{TINY}/submissions/{other}")
    commented = [address for _, address in groups(term) if "Is green warm?" in term.read(term.tom, address)]
    assert len(commented) == 2 and old in commented
    assert term.grade(term.bob).attempt == before.attempt


def test_a_comment_does_not_carry_over_to_a_mistake_that_the_new_version_made(term):
    comment(term, "Is green warm?")
    stricter = {"assignment.yaml": FILES["assignment.yaml"].replace(b"red ; green", b"red ; green ; blue")}
    versions.publish(
        term.service, "logic", "tiny", FILES | stricter | {"solution/tiny.pl": b"warm(blue).\ncool(green).\n"}
    )
    later = term.graded(term.eve, RIGHT)

    assert "Is green warm?" not in term.read(term.eve, f"{TINY}/submissions/{later}")
