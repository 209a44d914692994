"""The role that a platform supports. Its launches and its roster are two sources, and they can disagree.

Moodle's launch calls a non-editing teacher an Instructor, and its roster calls them a Learner.
"""

MOODLE = "moodle"
_ROLES = ("student", "ta", "instructor")


def rank(role: str) -> int:
    return _ROLES.index(role)


def awaits_roster(launched: str | None, listed: str | None, *, has_roster: bool) -> bool:
    """Whether only a launch says that they are an instructor, and the roster has yet to name them."""
    return launched == "instructor" and listed is None and has_roster


def supported_role(launched: str | None, listed: str | None, *, has_roster: bool, product: str | None) -> str:
    """Never more than either source gives. At least one must have named them."""
    if awaits_roster(launched, listed, has_roster=has_roster):
        return "student"
    if launched == "instructor" and listed is None and product == MOODLE:
        return "ta"
    return min(filter(None, (launched, listed)), key=rank)
