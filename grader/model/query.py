"""A Prolog query or a Python call that a person types, or takes from a finding."""

from grader.model.report import InputText, Value


class Query(Value):
    text: str
    database: str | None = None
    """For Prolog: the file of facts to load. Empty for none, and None for the assignment's usual one."""
    inputs: tuple[InputText, ...] = ()
