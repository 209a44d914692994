"""The HTTP API. Every module here adds its routes to `base.blueprint`."""

import importlib
import pkgutil

from grader.web.api.base import blueprint

__all__ = ["blueprint"]

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
