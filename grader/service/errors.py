"""Why a use case says no. The message is for the person who asked."""

from grader.model.errors import BadInput


class NotFound(BadInput):
    """There is no such thing, or the caller must not learn that there is."""


class Forbidden(BadInput):
    """The caller may see it, but their role does not allow this."""


class Conflict(BadInput):
    """The request is sound, but not in the present state of things."""
