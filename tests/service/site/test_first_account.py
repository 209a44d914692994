"""The first account, and the roles that it hands out."""

import pytest

from grader.model.errors import BadInput
from grader.service.accounts import password_reset, passwords
from grader.service.courses import members
from grader.service.errors import Conflict, Forbidden, NotFound
from grader.service.site import courses, first_account, roles
from grader.storage.tables.people import Person
from tests.fixtures.service import on_both_databases

PASSWORD = "a long password"


def token_in(text):
    return text.partition("token=")[2]


@on_both_databases
def test_an_empty_site_greets_with_links_of_which_one_works_once(service):
    first, second = (token_in(first_account.greeting(service)) for _ in range(2))

    with pytest.raises(BadInput, match="not a user name"):
        first_account.create_admin(service, first, "Ines", "ines duarte", PASSWORD)
    admin = first_account.create_admin(service, first, "Ines", " Ines@Example.edu", PASSWORD)

    assert (admin.login, admin.site_role) == ("ines@example.edu", "admin")
    assert first_account.greeting(service) is None
    for token in (first, second, "", "guess"):
        with pytest.raises(NotFound):
            first_account.promote(service, token, admin.id)


def test_a_link_expires(campus):
    token = token_in(first_account.new_setup_link(campus.service))
    campus.service.now.advance(hours=24)

    with pytest.raises(NotFound):
        first_account.promote(campus.service, token, campus.ines.id)


def test_a_site_with_people_names_the_command_and_its_link_replaces_no_password(campus):
    service = campus.service
    with service.write() as session:
        session.get_one(Person, campus.ines.id).password_hash = passwords.hash_password("her own password")
    assert first_account.greeting(service).endswith("grader site link")
    token = token_in(first_account.new_setup_link(service))

    with pytest.raises(Conflict, match="Sign in to it"):
        first_account.create_admin(service, token, "Ines", campus.ines.login, PASSWORD)
    first_account.promote(service, token, campus.ines.id)

    assert [each.id for each in roles.list_holders(service)] == [campus.ines.id]


def test_the_last_administrator_stays(campus):
    service, ines = campus.service, campus.ines
    roles.set_role(service, ines.login, "admin")

    with pytest.raises(Conflict, match="no administrator"):
        roles.set_role(service, ines.login, "creator", actor_id=ines.id)
    assert "/join?token=" in roles.set_role(service, "new@example.edu", "admin", "New", actor_id=ines.id).link.url
    assert roles.set_role(service, ines.login, None, actor_id=ines.id).person.site_role is None


def test_an_instructor_cannot_take_over_an_account_with_a_role_on_the_site(campus):
    service, tom = campus.service, campus.tom
    ines = members.find_member(service, campus.course, campus.ines.id)
    earlier = password_reset.link_for_member(service, ines, tom)
    roles.set_role(service, tom.login, "admin")

    with pytest.raises(Forbidden):
        password_reset.link_for_member(service, ines, tom)
    with pytest.raises(NotFound):
        password_reset.link_holder(service, token_in(earlier.url))
    with pytest.raises(BadInput):
        members.edit_member(service, ines, tom.id, {"name": tom.name, "email": "mine@example.edu", "role": "ta"})


def test_an_administrator_gives_a_course_an_instructor_who_is_no_student_of_it(campus):
    with pytest.raises(Conflict, match="is a student"):
        courses.add_instructor(campus.service, "logic", campus.ada.login)
    courses.add_instructor(campus.service, "logic", "new", "New Person")

    [(_, instructors)] = courses.list_courses(campus.service)
    assert {each.name for each in instructors} == {"Ines Duarte", "New Person"}
