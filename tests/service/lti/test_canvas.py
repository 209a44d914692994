"""Against a stand-in that behaves as Canvas's source does."""

import pytest

from grader.lms.rosters import read_roster
from grader.service.courses.courses import create_course
from grader.service.courses.roster_import import import_roster, list_roster
from grader.service.gradebook.exports import export_grades
from grader.service.gradebook.overrides import set_override
from grader.service.gradebook.policies import release_grades
from tests.fixtures.campus import HALF_RIGHT
from tests.fixtures.forms import Form
from tests.fixtures.lti_platform import ASSISTANT, LINK
from tests.fixtures.lti_products import TEST_STUDENT, Canvas
from tests.fixtures.site import words

pytestmark = pytest.mark.parametrize("lti", [Canvas], indirect=True)

PAGE = "/courses/logic/platforms/"


def import_csv(service, *rows, course="logic"):
    """Canvas's gradebook export, which has no addresses."""
    text = "\n".join(["Student,ID,SIS User ID,SIS Login ID,Section", *rows])
    return import_roster(service, course, read_roster(text.encode()))


def person(service, login):
    return next(each.person for each in list_roster(service, "logic") if each.person.login == login)


def test_a_csv_roster_and_then_the_platform_give_each_student_one_account(lti, campus, login_of):
    rows = '"Warren, Cy",11,00417,cwarren,Sec 1', '"Fox, Di",12,418,dfox,Sec 1', '"Moss, Ed",13,419,emoss,Sec 1'
    import_csv(lti.service, *rows)
    lti.platform.add("Cy Warren", lis_person_sourcedid="00417")
    lti.platform.add("Di Fox", lis_person_sourcedid="418", email=None)
    lti.platform.add("Ed Moss", lis_person_sourcedid="419")
    lti.platform.add("Test Student", TEST_STUDENT, email=None)
    lti.platform.add("Al Assistant", ASSISTANT)
    lti.connect()
    before = lti.roles()

    assert login_of(lti.launch("cy")) == "cwarren"
    lti.trust(False)
    assert login_of(lti.launch("ed")) == "emoss"
    lti.trust(True)
    lti.work()

    assert (lti.roles(), login_of(lti.launch("di"))) == (before | {"al": "ta"}, "dfox")
    assert [person(lti.service, login).email for login in ("cwarren", "emoss")] == ["cy@example.edu", None]
    assert not import_csv(lti.service, *rows).added
    assert "test student gets no account" in lti.launch("test").page.text


def test_a_student_from_an_earlier_term_gets_the_place_that_the_csv_made(lti, campus, login_of):
    campus.enrol("Cy Warren", course=create_course(lti.service, "earlier", "Earlier", "UTC"))
    import_csv(lti.service, '"Warren, Cy",11,00417,cwarren,Sec 1')
    imported = campus.submit(person(lti.service, "cwarren"))
    lti.platform.add("Cy Warren", lis_person_sourcedid="00417")
    lti.connect()
    lti.work()

    cy = lti.launch("cy")
    assert (login_of(cy), "cwarren" in lti.roles()) == ("cy@example.edu", False)
    assert cy.get(f"{cy.page.url}assignments/tiny/submissions/{imported.id}").ok
    assert b'"Warren, Cy",11,00417,cwarren,Sec 1' in export_grades(lti.service, "logic", "canvas")


def test_an_id_opens_no_account_that_matters_elsewhere_nor_staffs_nor_a_classmates(lti, campus, login_of):
    create_course(lti.service, "ai", "AI", "UTC")
    import_roster(lti.service, "ai", read_roster(b"Name,Username,Role\nOlga Berg,oberg,instructor"))
    import_csv(lti.service, '"Berg, Olga",11,1,oberg,', '"Warren, Cy",12,2,cwarren,', '"Fox, Di",13,3,dfox,')
    import_roster(lti.service, "logic", read_roster(b"Email,SID\ntom@example.edu,4"))
    lti.connect()
    lti.platform.add("Cy Warren", lis_person_sourcedid="2")
    lti.launch("cy")
    before = lti.roles()

    for name, student_id in (("Olga Berg", "1"), ("Second Warren", "2"), ("Tom Okafor", "4")):
        lti.platform.add(name, lis_person_sourcedid=student_id, email=None)
        browser = lti.launch(name.split()[0].lower())
        assert ("Sign in to connect it" in browser.page.text, login_of(browser)) == (True, None)
    assert lti.roles() == before

    lti.platform.add("Ed Moss", lis_person_sourcedid="3")
    assert login_of(lti.launch("ed")) == "ed@example.edu"


def test_a_concluded_term_drops_nobody_until_the_instructor_says_so(lti, site, campus):
    for name in ("Ada Lovelace", "Bob Kowalski"):
        lti.platform.add(name)
    lti.platform.add_link(LINK)
    lti.connect()
    lti.work()
    before, lti.platform.is_concluded = lti.roles(), True
    campus.submit(campus.ada)
    release_grades(lti.service, campus.assignment)
    lti.work(hours=1)

    ines = site.client(campus.ines)
    assert lti.roles() == before
    assert "no longer lists most of the class" in words(ines.get("/courses/logic/people"))
    assert "answered 422: This course has concluded. AGS requests" in words(ines.get(PAGE))

    outdated, lti.platform.is_concluded = Form.on(ines, PAGE, "[name=count]"), False
    lti.work(hours=1)
    assert (outdated.send().status_code, lti.platform.points()) == (409, {"ada": 2})

    lti.platform.is_concluded = True
    lti.work(hours=1)
    assert Form.on(ines, PAGE, "[name=count]").send().status_code == 303
    assert lti.roles() == {"tom": "ta", "ines": "instructor"}


@pytest.mark.exhaustive
def test_the_command_and_the_api_show_and_confirm_drops_that_wait(lti, site, campus, grader, monkeypatch):
    monkeypatch.setattr("grader.wiring.assembly.open_service", lambda **_: lti.service)
    token = grader("token", "create", campus.ines.login).stdout.strip()
    api, options = site.client(), {"headers": {"Authorization": f"Bearer {token}"}}
    lti.platform.add("Ada Lovelace")
    lti.connect()

    def conclude():
        for lti.platform.is_concluded in (False, True):
            lti.work(hours=1)
        assert "ada" in lti.roles()

    conclude()
    assert grader("lti", "absent", "logic").stdout == "absent Ada Lovelace <ada@example.edu>\n"
    assert (grader("lti", "absent", "logic", "--drop").exit_code, "ada" in lti.roles()) == (0, False)
    conclude()
    [connection] = api.get("/api/v1/courses/logic/platforms", **options).json["items"]
    assert connection["held_drops"] == ["ada@example.edu"]
    drops = f"/api/v1/courses/logic/platforms/{connection['id']}/drops"
    assert [api.post(drops, json={"count": count}, **options).status_code for count in (2, 1)] == [409, 200]
    assert "ada" not in lti.roles()


def test_each_upload_that_counts_is_one_attempt_with_its_own_time(lti, campus):
    canvas = lti.platform
    canvas.add("Ada Lovelace")
    canvas.add_link(LINK)
    lti.connect()
    release_grades(lti.service, campus.assignment)
    tom = next(each for each in list_roster(lti.service, "logic") if each.role == "ta")
    times = []
    for source in (HALF_RIGHT, HALF_RIGHT + b"% again\n"):
        times.append(campus.submit(campus.ada, source).arrived_at.isoformat(timespec="milliseconds"))
        lti.work()
    set_override(lti.service, tom, campus.assignment, campus.ada.id, "1.5", "By hand")
    lti.work()
    assert (canvas.submissions["ada"], canvas.points()) == (times, {"ada": 1.5})

    canvas.allowed_attempts = 2
    campus.submit(campus.ada)
    set_override(lti.service, tom, campus.assignment, campus.ada.id, "2", "By hand")
    lti.work()
    assert (canvas.submissions["ada"], canvas.points()) == (times, {"ada": 2})


def test_a_link_asks_for_a_new_window_and_a_spent_launch_gets_its_remedy(lti, visitor, login_of):
    lti.connect()
    lti.launch("ines", "choose").submit()
    assert lti.platform.links["1"]["window"] == {"targetName": "_blank"}

    browser = visitor()
    framed = browser.get(lti.platform.login_url("ines", "1"), headers={"Sec-Fetch-Dest": "iframe"})
    assert "only for five minutes" in framed.text
    url, button = browser.form()
    answers = [(browser.post(url, data=button), browser.submit("form"))[1] for _ in range(2)]
    assert [each.status_code for each in answers] == [200, 400]
    assert "reload its page" in answers[1].text and "Sign in there" not in answers[1].text
