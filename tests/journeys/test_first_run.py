"""From an empty folder to a graded upload and an exported gradebook, with no command but `grader serve`."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.conftest import ROOT
from tests.fixtures.server import Server, eventually


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def downloaded_rows(page, button):
    with page.expect_download() as download:
        press(page, button)
    return list(csv.DictReader(Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()))


def test_a_new_instructor_needs_only_the_link_that_serve_prints(tmp_path, new_page):
    with Server(tmp_path / "data") as server:
        link = eventually(lambda: re.search(r"http\S+/setup\S+", server.log.read_text()))[0]
        ines, ada = new_page(server.url, timezone_id="Europe/Lisbon"), new_page(server.url)
        ines.goto("/")
        expect(ines.get_by_text("Open the link that grader serve printed")).to_be_visible()
        ines.goto(link)
        for label, text in {"Your name": "Ines Duarte", "E-mail": "ines@example.edu", "Password": "a password"}.items():
            ines.get_by_label(label).fill(text)
        ines.get_by_role("button", name="Make my account").dblclick()
        ines.get_by_label("Title").first.fill("Logic")
        press(ines, "Create the course")
        expect(ines.get_by_text("times in Europe/Lisbon")).to_be_visible()
        expect(ines.get_by_text("works on the site's own machine only")).to_be_visible()
        assert ada.goto(link).status == 404

        follow(ines, "Pick one from the catalogue")
        ines.locator("li", has=ines.locator("[href$='/hanoi/']")).get_by_role("button").click()
        ines.get_by_label("Due").fill("2099-01-15T20:00")
        press(ines, "Publish")
        expect(ines.get_by_text("Version 1 is published")).to_be_visible()
        expect(ines.get_by_text("Due on Thu 15 Jan 2099, 20:00 WET")).to_be_visible()

        follow(ines, "People")
        roster = b"Name,Email,Role\nAda Lovelace,ada@example.edu,student\nTom Okafor,tom@example.edu,ta\n"
        ines.set_input_files("[name=file]", {"name": "roster.csv", "mimeType": "text/csv", "buffer": roster})
        press(ines, "Preview the import")
        press(ines, "Import the roster")
        links = {row["login"]: row["link"] for row in downloaded_rows(ines, "Download the links")}

        ada.goto(links["ada@example.edu"])
        ada.get_by_label("New password").fill("another password")
        press(ada, "Set it and sign in")
        ada.locator("main [href$='/hanoi/']").click()
        ada.set_input_files("[name=file]", ROOT / "assignments/hanoi/solution/hanoi.pl")
        press(ada, "Submit")
        expect(ada.get_by_text("The grader found nothing wrong")).to_be_visible()

        follow(ines, "Export")
        [row] = downloaded_rows(ines, "Download the gradebook")
        assert (row["login"], row["total percent"]) == ("ada@example.edu", "100")
