"""The manual's pages, as Markdown tokens."""

from markdown_it import MarkdownIt

from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def name_of(page):
    return str(page.relative_to(ROOT))


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page, *languages):
    """Its fenced blocks in these languages, in order."""
    return [each for each in tokens(page) if each.type == "fence" and each.info.partition(" ")[0] in languages]
