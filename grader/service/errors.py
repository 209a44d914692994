"""The errors with which a use case refuses a request. Their messages are shown to the user."""

from grader.model.errors import BadInput


class NotFound(BadInput):
    """There is no such thing, or the caller must not learn that there is."""


class Forbidden(BadInput):
    """The caller may see it, but their role does not allow this."""


class TooOften(BadInput):
    """The caller has used up their share for now."""


class Conflict(BadInput):
    """The request is valid, but conflicts with the current state."""


class ChangedMeanwhile(Conflict):
    """Someone changed it after the form was opened. The message says how, and sending the form again replaces that."""
