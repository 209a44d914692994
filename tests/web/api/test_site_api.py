"""Setting up and ending a term from a script."""

import sqlite3
from contextlib import closing

from grader.service.accounts import api_tokens
from grader.service.site import roles


def test_from_a_role_to_an_archived_course_and_a_backup(site, campus, tmp_path):
    roles.set_role(campus.service, campus.ines.login, "admin")
    tokens = {each: api_tokens.create_token(campus.service, each.login) for each in (campus.ines, campus.tom)}

    def call(person, method, path, status=200, **json):
        headers = {"Authorization": f"Bearer {tokens[person]}"}
        with site.client().open(f"/api/v1{path}", method=method, headers=headers, json=json or None) as response:
            assert response.status_code == status, response.text
            return response.json or response.data

    ines, tom, course = campus.ines, campus.tom, {"title": "KI-Einführung 26/27", "timezone": "Europe/Berlin"}
    call(tom, "POST", "/courses", 403, **course)
    call(ines, "POST", "/site/roles", login=tom.login, site_role="creator")
    call(tom, "GET", "/site/roles", 403)
    own = f"/courses/{call(tom, 'POST', '/courses', 201, **course)['id']}"
    assert own == "/courses/ki-einfuhrung-26-27"
    call(ines, "GET", f"{own}/catalogue", 404)
    assert call(tom, "POST", f"{own}/catalogue/hanoi/drafts", 201) == {"id": "hanoi"}
    assert call(tom, "POST", f"{own}/archive")["archived"]
    call(tom, "POST", f"{own}/catalogue/hanoi/drafts", 409)
    assert call(tom, "POST", "/courses", 201, **course)["id"] == "ki-einfuhrung-26-27-2"
    listed = call(ines, "GET", "/site/courses")["items"]
    assert [(each["archived"], each["instructors"]) for each in listed] == [
        (True, [tom.login]),
        (False, [tom.login]),
        (False, [ines.login]),
    ]
    assert not call(tom, "DELETE", f"{own}/archive")["archived"]

    call(ines, "PUT", "/courses/logic/assignments/tiny/state", state="removed")
    assert call(ines, "GET", "/courses/logic/assignments")["items"] == []
    assert call(ines, "GET", "/courses/logic/withdrawn")["items"] == [
        {"state": "removed", "id": "tiny", "title": "Tiny"}
    ]

    (tmp_path / "backup").write_bytes(call(ines, "POST", "/site/backups"))
    with closing(sqlite3.connect(tmp_path / "backup")) as backup:
        assert backup.execute("SELECT slug, state FROM assignments").fetchall() == [("tiny", "removed")]
