"""Retakes docs/pictures from a `grader serve --demo` that is graded: .venv/bin/python scripts/pictures.py PASSWORD"""

import shutil
from pathlib import Path

import click
from playwright.sync_api import Browser, Page, sync_playwright

PICTURES = Path(__file__).parents[1] / "docs/pictures"
COURSE = "/courses/logic-demo"

STAFF_PAGES = {
    "overview": "assignments/family/overview",
    "mistakes": "assignments/lists/mistakes",
    "gradebook": "gradebook",
    "marking": "assignments/resolution/marking/next",
}


@click.command()
@click.argument("password")
@click.option("--url", default="http://127.0.0.1:8000", show_default=True)
def main(password: str, url: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = signed_in(browser, url, "tom", password)
        for name, address in STAFF_PAGES.items():
            page.goto(f"{COURSE}/{address}")
            page.screenshot(path=PICTURES / f"{name}.png")

        page = signed_in(browser, url, "ines", password)
        page.goto(f"{COURSE}/catalogue/")
        page.screenshot(path=PICTURES / "catalogue.png")

        page = signed_in(browser, url, "ada", password)
        page.goto(f"{COURSE}/assignments/family/")
        page.get_by_role("link", name="Attempt 2").click()
        page.wait_for_selector(".finding")
        page.set_viewport_size({"width": 1200, "height": 1190})
        page.screenshot(path=PICTURES / "finding.png")


def signed_in(browser: Browser, url: str, name: str, password: str) -> Page:
    page = browser.new_page(base_url=url, viewport={"width": 1200, "height": 860})
    page.goto("/sign-in")
    page.fill("[name=login]", f"{name}@demo.example")
    page.fill("[name=password]", password)
    page.keyboard.press("Enter")
    page.wait_for_url(f"**{COURSE}/")
    return page


if __name__ == "__main__":
    main()
