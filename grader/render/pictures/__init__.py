"""Pictures as inline SVG. The shape NAME is drawn by `draw(data)` in the module of that name."""

import importlib

from markupsafe import Markup

from grader.model.report import Picture


def draw(picture: Picture) -> Markup:
    drawing: Markup = importlib.import_module(f"{__name__}.{picture.shape}").draw(picture.data)
    return drawing
