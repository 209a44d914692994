"""The tour in docs/prolog-checks.md prints what the page says."""

from tests.manual.test_walkthroughs import DOCS, follow


def test_the_tour(tmp_path):
    follow(DOCS / "prolog-checks.md", tmp_path)
