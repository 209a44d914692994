"""Sentences, Markdown and numbers as HTML."""

import re
from threading import Condition

from cachetools import LRUCache, cached
from markdown_it import MarkdownIt
from markdown_it.utils import OptionsDict
from markupsafe import Markup, escape

from grader.render.html.code import MOST_CHARACTERS, Colouring

# With `html` off, markdown-it escapes tags, and it never links to a `javascript:` address.
_markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])

LONGEST_MARKDOWN = 100_000
"""Characters. Longer text is shown as it was typed."""
LONGEST_WITH_PICTURES = 2_000_000
_PASTED_PICTURE = re.compile(r";base64,[A-Za-z0-9+/=]+")


def inline(message: str) -> Markup:
    """A message in which backticks mark code, and nothing else has a meaning."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))


@cached(LRUCache(256), condition=Condition())
def prose(markdown: str, top: int = 2, files: str = "") -> Markup:
    """Markdown whose largest headings are of level `top`. A relative address names a file under `files`."""
    if len(markdown) > LONGEST_WITH_PICTURES or len(_PASTED_PICTURE.sub("", markdown)) > LONGEST_MARKDOWN:
        return _as_typed(markdown)
    tokens = _markdown.parse(markdown)
    # Each use of a link's label repeats its address.
    inlines = (child for token in tokens for child in token.children or ())
    if sum(len(str(value)) for child in inlines for value in child.attrs.values()) > LONGEST_WITH_PICTURES:
        return _as_typed(markdown)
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
    colour, options = Colouring(), OptionsDict(dict(_markdown.options))  # type: ignore[arg-type]
    options.highlight = lambda code, language, _: str(colour(code, language))
    html = _markdown.renderer.render(tokens, options, {})
    # Whatever can scroll sideways has to be reachable by keyboard.
    return Markup(html.replace("<pre>", '<pre tabindex="0">').replace("<table>", '<table tabindex="0">'))


def _as_typed(markdown: str) -> Markup:
    shown = markdown if len(markdown) <= MOST_CHARACTERS else markdown[:MOST_CHARACTERS] + "…"
    return Markup('<pre tabindex="0">{}</pre>').format(shown)
