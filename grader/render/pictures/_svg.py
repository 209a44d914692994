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
