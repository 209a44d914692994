"""The tables. Every module here is part of the schema, and needs a revision under migrations/versions."""

import importlib
import pkgutil

from sqlalchemy import MetaData

from grader.storage.base import Base


def schema() -> MetaData:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return Base.metadata
