"""The steps of docs/sign-on.md, with real commands, a real site and real workers."""

import pytest

from tests.fixtures.campus import RIGHT, TINY
from tests.fixtures.homework import lay_out
from tests.fixtures.lti_platform import INSTRUCTOR, running
from tests.fixtures.server import Server, eventually
from tests.fixtures.sign_on import Visitor


@pytest.mark.exhaustive
def test_an_operator_registers_a_platform_and_a_grade_reaches_it(tmp_path):
    shown = TINY["assignment.yaml"].replace(b"hidden: true", b"points: 3")
    lay_out(tmp_path / "tiny", {**TINY, "assignment.yaml": shown})
    (tmp_path / "roster.csv").write_text("Name,Email,Role\nInes Duarte,ines@example.edu,instructor\n")
    server = Server(tmp_path / "data", GRADER_WORKERS="2")
    server.environment["GRADER_PUBLIC_URL"] = server.url
    with server, running(server.url) as platform:
        server.run("course", "create", "logic", "--title", "Logic", "--timezone", "UTC")
        server.run("assignment", "publish", "logic", tmp_path / "tiny")
        server.run("roster", "import", "logic", tmp_path / "roster.csv")
        urls = [f"--{name}-url={platform.url}/{name}" for name in ("auth", "token", "keys")]
        ids = [f"--issuer={platform.url}", "--client-id=steadfast", "--deployment=one"]
        server.run("lti", "add", "campus", *ids, *urls, "--trust-email")
        assert server.run("lti", "list") == f"campus\t{platform.url}\tsteadfast\tone\ttrusted\n"
        assert f"{server.url}/lti/choose" in server.run("lti", "urls")

        platform.add("Ines Duarte", INSTRUCTOR)
        platform.add("Cy Warren")
        ines, cy = Visitor(), Visitor()
        ines.get(platform.login_url("ines", "choose"))
        for form in ("form", "main form", "main form"):  # the launch, Connect, and the link
            ines.submit(form)
        cy.get(platform.login_url("cy", "1"))
        cy.submit("form")
        url, fields = cy.form("form:has([type=file])")
        cy.post(url, data=fields, files={"file": ("tiny.pl", RIGHT)}).raise_for_status()
        assert eventually(platform.points, seconds=300) == {"cy": 4}
