"""Sentences, Markdown and numbers as HTML."""

import re

from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from grader.render.html.code import highlighted

# With `html` off, markdown-it escapes tags, and it never links to a `javascript:` address.
_markdown = MarkdownIt(
    "commonmark", {"html": False, "highlight": lambda code, language, _: str(highlighted(code, language))}
).enable(["table", "strikethrough"])


def inline(message: str) -> Markup:
    """A message in which backticks mark code, and nothing else has a meaning."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))


def prose(markdown: str, top: int = 2, files: str = "") -> Markup:
    """Markdown whose largest headings are of level `top`. A relative address names a file under `files`."""
    tokens = _markdown.parse(markdown)
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    shift = top - min((int(token.tag[1]) for token in headings), default=top)
    for token in headings:
        token.tag = f"h{min(6, int(token.tag[1]) + shift)}"
    for token in tokens:
        # A column's alignment is an inline style, which the site's content security policy refuses.
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).replace("text-align:", "align-"))
        for child in token.children or ():
            for name in ("href", "src"):
                if (address := str(child.attrs.get(name, ""))) and not re.match(r"[/#]|[\w+.-]+:", address):
                    child.attrSet(name, files + address)
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    # Whatever can scroll sideways has to be reachable by keyboard.
    return Markup(html.replace("<pre>", '<pre tabindex="0">').replace("<table>", '<table tabindex="0">'))


def points(value: float) -> str:
    """Two decimals at most, and no trailing zeros."""
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")
