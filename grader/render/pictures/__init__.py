"""Pictures as inline SVG. The shape NAME is drawn by `draw(data)` in the module of that name."""

import importlib
import json

from markupsafe import Markup

from grader.model.report import Picture

MOST_DATA = 200_000
"""Characters of JSON. A picture's text stands beside it, so one with more is left out."""


def draw(picture: Picture) -> Markup:
    if len(json.dumps(picture.data)) > MOST_DATA:
        return Markup()
    drawing: Markup = importlib.import_module(f"{__name__}.{picture.shape}").draw(picture.data)
    return drawing
