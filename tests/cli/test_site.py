"""The commands for the site's roles, the catalogue, withdrawn assignments and the archive."""

from click.testing import CliRunner

from grader.cli import main
from grader.wiring import assembly


def test_the_commands_do_what_the_site_does(campus, monkeypatch, tmp_path):
    monkeypatch.setattr(assembly, "open_service", lambda: campus.service)
    monkeypatch.chdir(tmp_path)

    def grader(line, status=0):
        done = CliRunner().invoke(main, line.split())
        assert done.exit_code == status, done.output
        return " ".join(done.output.split())

    assert "/setup?token=" in grader("site link")
    assert "needs a name" in grader("site grant new", 2)
    assert "/join?token=" in grader("site grant new --name Noor --admin")
    grader("site grant tom@example.edu")
    grader("site revoke tom@example.edu")
    assert grader("site list") == "new admin Noor"
    assert grader("site instructor logic new").startswith("new teaches logic.")

    grader("assignment unpublish logic tiny")
    grader("catalogue copy tiny --course logic")
    assert (tmp_path / "tiny/solution/tiny.pl").is_file()
    assert "exists already" in grader("catalogue copy hanoi tiny", 2)
    grader("assignment remove logic tiny")
    assert (grader("assignment list logic"), grader("catalogue list --course logic")) == ("tiny removed Tiny", "")

    grader("course archive logic")
    assert grader("course list").endswith("ines@example.edu, new archived")
    assert "is archived" in grader("assignment restore logic tiny", 2)
    grader("course unarchive logic")
    assert grader("assignment restore logic tiny") == "tiny is published."
