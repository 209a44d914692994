"""What each kind of finding and note means, as the reference pages of the manual put it."""

import re
from functools import cache
from importlib import resources

PAGES = ("findings.md", "advice.md")

_SECTION = re.compile(r"^#{2,3} `([\w-]+)`[^\n]*\n(.*?)(?=^#{1,3} |\Z)", re.MULTILINE | re.DOTALL)
_LINK_WITHIN_MANUAL = re.compile(r"\[([^\]]+)\]\((?:[\w./-]+\.md)?(?:#[\w-]+)?\)")


@cache
def glossary() -> dict[str, str]:
    """Markdown by kind."""
    reference = resources.files("grader.reference")
    pages = [page.read_text(encoding="utf-8") for page in reference.iterdir() if page.name in PAGES]
    sections = (section for page in pages for section in _SECTION.findall(page))
    return {kind: _LINK_WITHIN_MANUAL.sub(r"\1", text).strip() for kind, text in sorted(sections)}
