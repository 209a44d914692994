"""SVG elements with escaped text, and the palette of all pictures."""

from collections.abc import Iterable

from markupsafe import Markup

INK = "#1f2933"
MUTED = "#616e7c"
RULE = "#cbd2d9"
PAPER = "#ffffff"
SHADE = "#e4e7eb"
ACCENT = "#1d4ed8"
FAULT = "#b91c1c"
FAULT_SHADE = "#fee2e2"
EXPECTED = "#86efac"

LETTER = 7.8
"""The width of a character, in the font that `canvas` sets."""


def element(name: str, content: str = "", **attributes: str | float) -> Markup:
    """`stroke_width=2` becomes `stroke-width="2"`."""
    written = Markup().join(
        Markup(' {}="{}"').format(key.replace("_", "-"), value if isinstance(value, str) else f"{value:.5g}")
        for key, value in attributes.items()
    )
    return Markup("<{0}{1}>{2}</{0}>").format(name, written, content)


def label(words: str, x: float, y: float, fill: str = INK, anchor: str = "middle") -> Markup:
    """Text whose middle is at the height `y`."""
    return element("text", words, x=x, y=y + 4.5, fill=fill, text_anchor=anchor)


def line(start: tuple[float, float], end: tuple[float, float], colour: str = MUTED, width: float = 1.5) -> Markup:
    return element("line", x1=start[0], y1=start[1], x2=end[0], y2=end[1], stroke=colour, stroke_width=width)


def tag(words: str, place: tuple[float, float], colour: str = INK) -> Markup:
    """A label that covers the lines behind it."""
    (x, y), wide = place, len(words) * LETTER + 4
    backing = element("rect", x=x - wide / 2, y=y - 7.5, width=wide, height=15, rx=4, fill=PAPER)
    return backing + label(words, x, y, colour)


def path(outline: str, is_taken: bool) -> Markup:
    """An edge, red and dashed if the student's program took it."""
    if is_taken:
        return element("path", d=outline, fill="none", stroke=FAULT, stroke_width=2.5, stroke_dasharray="7 4")
    return element("path", d=outline, fill="none", stroke=MUTED, stroke_width=1.5)


def expected_path(outline: str) -> Markup:
    """A wide green band, to go under an edge."""
    return element("path", d=outline, fill="none", stroke=EXPECTED, stroke_width=10, stroke_linecap="round")


def canvas(width: float, height: float, description: str, parts: Iterable[Markup]) -> Markup:
    return element(
        "svg",
        Markup().join(parts),
        viewBox=f"0 0 {width:.5g} {height:.5g}",
        width=width,
        height=height,
        role="img",
        aria_label=description,
        font_family="ui-monospace, Menlo, Consolas, monospace",
        font_size=13,
    )
