from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.course.policy import Policy
from grader.service.courses import members
from grader.service.gradebook import policies
from grader.service.submissions import setting_aside
from tests.fixtures.campus import grade_queued
from tests.fixtures.forms import Form
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.site import soup, words
from tests.fixtures.term import COURSE, PROOF, PROOF_FILES, on_both_databases

MARKING = f"{PROOF}/marking"


class Sheet:
    """The marking form, open in someone's browser."""

    def __init__(self, term, marker, submission):
        self.client, self.address = term.site.client(marker), f"{MARKING}/{submission}"
        self.page = self.client.get(self.address)

    def send(self, typed=None, **more):
        self.page = Form.on(self.client, self.address, "aside form", self.page).send(typed, **more)
        return self.page

    def save(self, *points, remark="", **more):
        return self.send({"points:induction": list(points), "remark:induction": remark}, **more)

    def agree(self):
        """Tick the box under the losses, and send the form again."""
        return self.send(confirm_losses=soup(self.page).select_one("[name=confirm_losses]")["value"])


def standing(term, person):
    grade = term.grade(person, term.proof)
    return grade.status, grade.points


def test_work_that_waits_for_its_marker_lowers_no_total_and_no_mean(term):
    assert term.rows(term.tom, f"{COURSE}/gradebook?only=proof&search=ada") == [
        ["Ada Lovelace", "Monday", "pending", "100%"]
    ]
    assert "– / 3" in term.read(term.tom, f"{COURSE}/")
    assert "induction is still to be marked by hand" in term.read(term.ada, f"{COURSE}/grades")


def test_a_mark_completes_the_grade_and_the_student_reads_its_rubric(term):
    assert standing(term, term.ada) == ("pending", None)
    sheet = Sheet(term, term.tom, term.proofs[term.ada])
    assert soup(sheet.page).iframe["src"].endswith("/files/proof.pdf")

    saved = sheet.save("1", "1,5", remark="Say why `n` shrinks.")

    assert standing(term, term.ada) == ("graded", 2.5)
    assert sheet.client.get(saved.location).location == f"{MARKING}/{term.proofs[term.bob]}"
    page = soup(term.get(term.ada, f"{PROOF}/submissions/{term.proofs[term.ada]}"))
    assert [each.get_text() for each in page.select(".facts > *")] == ["Base case", "1", "Step", "1.5"]
    assert "Say why n shrinks." in page.get_text()


@pytest.mark.parametrize("points", ["3", "-1", "nan", "", "two"])
def test_points_outside_the_rubric_are_refused_and_the_remark_is_kept(term, points):
    refused = Sheet(term, term.tom, term.proofs[term.ada]).save("1", points, remark="A long remark")

    assert refused.status_code == 400
    assert "“Step”: " in words(refused)
    assert "is not a number from 0 to 2" in words(refused)
    assert soup(refused).textarea.get_text().strip() == "A long remark"
    assert standing(term, term.ada) == ("pending", None)


def test_a_marker_replaces_anothers_mark_only_after_seeing_it(term):
    toms, umas = (Sheet(term, each, term.proofs[term.ada]) for each in (term.tom, term.uma))
    toms.save("1", "2")

    refused = umas.save("0", "1")
    assert refused.status_code == 409
    assert "Tom Okafor marked induction while you had it open" in words(refused)
    assert "Tom Okafor gave 3" in words(refused)
    assert standing(term, term.ada) == ("graded", 3)

    assert "Ada Lovelace (ada@example.edu) in A proof: 3 of 3 → 1 of 3" in words(umas.save("0", "1"))
    assert umas.agree().status_code == 303
    assert standing(term, term.ada) == ("graded", 1)
    assert [entry.details["before"] for entry in term.log("mark.set")] == [None, 3]


@on_both_databases
def test_of_markers_who_save_at_the_same_moment_one_succeeds(term):
    sheets = [Sheet(term, each, term.proofs[term.ada]) for each in (term.tom, term.uma, term.ines)]

    with ThreadPoolExecutor(3) as pool:
        statuses = list(pool.map(lambda step: sheets[step].save("1", str(step)).status_code, range(3)))

    assert sorted(statuses) == [303, 409, 409]
    assert standing(term, term.ada) == ("graded", 1 + statuses.index(303))


def test_a_double_click_on_save_is_one_mark(term):
    first, second = (Sheet(term, term.tom, term.proofs[term.ada]) for _ in range(2))

    assert [each.save("1", "2").status_code for each in (first, second)] == [303, 303]
    assert len(term.log("mark.set")) == 1


@on_both_databases
def test_work_is_shared_out_evenly_and_what_is_marked_stays(term):
    Sheet(term, term.ines, term.proofs[term.ada]).save("1", "2")
    term.post(term.ines, f"{MARKING}/shares", marker=[term.tom.id, term.uma.id])

    assert term.rows(term.tom, MARKING, "Work") == [
        ["Bob Kowalski", "Tom Okafor", "to mark"],
        ["Cleo Muñoz", "Uma Berg", "to mark"],
        ["Ada Lovelace", "Ines Duarte", "marked"],
    ]
    assert term.site.client(term.uma).get(f"{MARKING}/next").location == f"{MARKING}/{term.proofs[term.cleo]}"
    assert "Nothing else waits for you" in term.read(term.ines, f"{MARKING}/next")

    term.prove(term.eve)
    grade_queued(term.service)
    assert ["Eve Zhang", "Uma Berg", "to mark"] in term.rows(term.tom, f"{MARKING}?ta={term.uma.id}", "Work")


def test_work_is_shared_out_only_among_staff(term):
    assert "from the course's staff" in term.post(term.ines, f"{MARKING}/shares", 400, marker=[term.ada.id])


def test_hidden_names_are_on_no_marking_page_nor_in_the_log_of_marks(term):
    term.post(term.ines, f"{MARKING}/names", names="hidden")
    sheet = Sheet(term, term.tom, term.proofs[term.ada])

    assert "lovelace" not in (sheet.page.text + term.get(term.tom, MARKING).text).lower()
    sheet.save("1", "2")
    lowering = Sheet(term, term.tom, term.proofs[term.ada])
    assert "lovelace" not in lowering.save("0", "0").text.lower()
    assert lowering.agree().status_code == 303
    assert "Lovelace" not in term.read(term.tom, f"{COURSE}/audit?search=mark.set")
    term.post(term.ines, f"{MARKING}/names", names="shown")
    assert "Ada Lovelace" in term.read(term.tom, sheet.address)


@on_both_databases
def test_a_double_click_on_hide_names_hides_them(term):
    with ThreadPoolExecutor(2) as pool:
        pages = pool.map(lambda _: term.post(term.ines, f"{MARKING}/names", names="hidden"), range(2))

    assert ["Names are hidden" in page for page in pages] == [True, True]


def test_the_marker_is_told_when_another_attempt_comes_to_count(term):
    Sheet(term, term.tom, term.proofs[term.ada]).save("1", "0")
    later = term.prove(term.ada)
    grade_queued(term.service)

    assert "another attempt to read" in term.read(term.tom, f"{COURSE}/")
    assert "another attempt to read" not in term.read(term.uma, f"{COURSE}/")
    assert term.rows(term.tom, MARKING, "Work")[0] == ["Ada Lovelace", "Nobody", "another attempt to read"]
    assert standing(term, term.ada) == ("graded", 1), "the mark stands meanwhile"

    sheet = Sheet(term, term.tom, later)
    assert [each["value"] for each in soup(sheet.page).select(".criterion input")] == ["", ""]
    assert "It had Base case: 1, Step: 0." in words(sheet.page)
    sheet.save("1", "2")
    assert "another attempt to read" not in term.read(term.tom, f"{COURSE}/")
    assert standing(term, term.ada) == ("graded", 3)


def test_one_mark_goes_to_both_partners(term):
    term.pair(term.proof, term.dan, term.eve)
    submission = term.prove(term.dan)
    grade_queued(term.service)

    Sheet(term, term.tom, submission).save("1", "1")

    assert standing(term, term.dan) == standing(term, term.eve) == ("graded", 2)


def next_for(term, marker, after=0):
    return term.site.client(marker).get(f"{MARKING}/next?after={after}").location.rpartition("/")[2]


@on_both_databases
def test_without_shares_two_markers_get_different_work(term):
    adas, bobs, cleos = map(str, term.proofs.values())

    assert [next_for(term, each) for each in (term.tom, term.uma, term.tom)] == [adas, bobs, adas]
    assert "Tom Okafor has this work open too" in words(Sheet(term, term.ines, adas).page)
    assert next_for(term, term.tom, adas) == cleos
    assert next_for(term, term.ines) == adas, "what Tom skipped is free again"
    term.service.now.advance(minutes=31)
    assert next_for(term, term.tom, adas) == bobs, "and so is what Uma left open"


def test_the_share_of_a_dropped_ta_is_nobodys(term):
    term.post(term.ines, f"{MARKING}/shares", marker=[term.uma.id])
    members.set_dropped(term.service, members.find_member(term.service, term.course, term.ines.id), term.uma.id, True)

    assert next_for(term, term.tom) == str(term.proofs[term.ada])


@pytest.mark.parametrize("conflict", [False, True])
def test_saving_one_problem_leaves_anothers_newer_mark_alone(term, conflict):
    style = b"  style: {check: manual, task: Be clear, points: 4}\n"
    publish_uncompiled(
        term.service, "logic", "proof", PROOF_FILES | {"assignment.yaml": PROOF_FILES["assignment.yaml"] + style}
    )
    submission = term.proofs[term.ada]
    Sheet(term, term.tom, submission).send({"points:style": "1"})
    stale = Sheet(term, term.tom, submission)
    Sheet(term, term.uma, submission).send(
        {"points:style": "4", "points:induction": ["0", "0"] if conflict else ["", ""]}
    )

    if conflict:
        assert "Uma Berg marked induction" in words(stale.save("1", "2"))
    assert stale.save("1", "2").status_code == 303
    assert term.grade(term.ada, term.proof).work.marks == {"induction": 3, "style": 4}


@pytest.mark.parametrize("typed", [{"take_back": "induction"}, {"points:induction": ["", ""], "remark:induction": ""}])
def test_a_mark_is_taken_back_by_its_box_or_by_clearing_it(term, typed):
    Sheet(term, term.tom, term.proofs[term.ada]).save("1", "2", remark="Good")
    sheet = Sheet(term, term.tom, term.proofs[term.ada])

    assert "3 of 3 → pending" in words(sheet.send(typed))
    assert "The mark of induction is taken back." in words(sheet.client.get(sheet.agree().location))
    assert standing(term, term.ada) == ("pending", None)
    assert term.log("mark.take_back")[0].details["remark"] == "Good"


def test_an_empty_form_does_not_claim_to_be_saved(term):
    sheet = Sheet(term, term.tom, term.proofs[term.ada])
    page = words(sheet.client.get(sheet.send().location, follow_redirects=True))

    assert "You changed no mark" in page and "is saved" not in page


def test_the_overview_of_a_hand_marked_assignment_shows_the_marking(term):
    assert "Nothing is graded yet" not in term.read(term.tom, f"{PROOF}/overview")
    Sheet(term, term.tom, term.proofs[term.ada]).save("1", "1")

    page = term.read(term.tom, f"{PROOF}/overview")
    assert "1 of 3 submissions marked." in page and "Nothing is graded yet" not in page
    assert term.rows(term.tom, f"{PROOF}/overview", "Marks") == [["induction", "", "2 / 3"]]


def publish_rubric(term, rubric):
    yaml = PROOF_FILES["assignment.yaml"].replace(b"{Base case: 1, Step: 2}", rubric.encode())
    yaml += b"  style: {check: manual, task: Be clear, points: 4}\n"
    publish_uncompiled(term.service, "logic", "proof", PROOF_FILES | {"assignment.yaml": yaml})


@pytest.mark.parametrize(
    ("rubric", "points", "most"),
    [("{Base case: 2, Step: 4}", 4, 6), ("{Base case: 0.5, Step: 1}", 1, 1.5), ("{Start: 1, Go on: 2}", 2, 3)],
)
def test_a_mark_keeps_its_share_under_a_new_rubric_and_outlasts_a_save_of_another(term, rubric, points, most):
    submission = term.proofs[term.ada]
    Sheet(term, term.tom, submission).save("1", "1")
    publish_rubric(term, rubric)

    sheet = Sheet(term, term.tom, submission)
    assert sheet.send({"points:style": "4"}).status_code == 303
    assert standing(term, term.ada) == ("graded", points + 4)
    assert f"induction{points}/{most}" in term.read(term.ada, f"{PROOF}/submissions/{submission}").replace(" ", "")
    assert "under an earlier rubric" in words(Sheet(term, term.tom, submission).page)


def test_a_mark_on_late_work_keeps_its_penalty_beside_an_earlier_attempt(term):
    policies.set_policy(term.service, term.proof, Policy(due=term.service.now(), late_penalty=10))
    late = term.prove(term.ada)
    grade_queued(term.service)

    link = soup(Sheet(term, term.tom, term.proofs[term.ada]).page).find("a", string="a later attempt")
    Sheet(term, term.tom, late).save("1", "2")

    assert (standing(term, term.ada), term.grade(term.ada, term.proof).submission_id) == (("graded", 2.7), late)
    assert link["href"] == f"{MARKING}/{late}"


def test_the_marker_is_told_of_late_work_that_comes_after_the_mark(term):
    policies.set_policy(term.service, term.proof, Policy(due=term.service.now(), late_penalty=10))
    Sheet(term, term.tom, term.proofs[term.ada]).save("1", "0")
    term.prove(term.ada)
    grade_queued(term.service)

    assert "another attempt to read" in term.read(term.tom, f"{COURSE}/")
    assert term.rows(term.tom, MARKING, "Work")[0][2].startswith("another attempt to read")
    Sheet(term, term.tom, term.proofs[term.ada]).save("1", "0")
    assert "another attempt to read" not in term.read(term.tom, f"{COURSE}/") + term.read(term.tom, MARKING)
    assert standing(term, term.ada) == ("graded", 1)


def test_work_that_is_set_aside_has_no_mark_and_takes_none(term):
    wrong = term.prove(term.ada)
    grade_queued(term.service)
    Sheet(term, term.tom, wrong).save("0", "0", remark="Somebody else's")
    stale = Sheet(term, term.uma, wrong)
    setting_aside.set_aside(term.service, term.proof, wrong, "A mistake", term.ines.id)

    assert term.rows(term.tom, MARKING, "Work")[0] == ["Ada Lovelace", "Nobody", "to mark"]
    assert "another attempt to read" not in term.read(term.tom, f"{COURSE}/")
    assert "Somebody else" not in words(Sheet(term, term.tom, term.proofs[term.ada]).page)
    Sheet(term, term.tom, term.proofs[term.ada]).save("1", "2")
    assert "is set aside" in words(stale.save("1", "0", confirm_losses="any"))
    assert standing(term, term.ada) == ("graded", 3)
    assert not soup(Sheet(term, term.tom, wrong).page).select("aside button")
