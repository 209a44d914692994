"""The kinds of job. Rows hold these names, so a name stays for as long as a release may have left such a job."""

from typing import NamedTuple


class Errand(NamedTuple):
    handler: str
    """`module:function`. It is imported on use, since handlers themselves queue jobs."""
    interruptible: bool = False
    """Its time goes into sandboxes, so a worker can stop it part way and start it again later."""


GRADING = ("grade", "regrade")
"""These end in a run. Every other kind is an errand, and ends in a JSON object."""

ERRANDS = {
    "ask": Errand("grader.service.errands.ask:run", interruptible=True),
    "compare": Errand("grader.service.errands.compare:run"),
    "demo": Errand("grader.service.errands.demo:run"),
    "mutate_draft": Errand("grader.service.errands.mutate_draft:run", interruptible=True),
    "publish": Errand("grader.service.errands.publish:run", interruptible=True),
    "send_links": Errand("grader.service.errands.send_links:run"),
    "sync_platform": Errand("grader.service.errands.sync_platform:run"),
    "try_draft": Errand("grader.service.errands.try_draft:run", interruptible=True),
    "verify_draft": Errand("grader.service.errands.verify_draft:run", interruptible=True),
}

INTERRUPTIBLE = (*GRADING, *(kind for kind, errand in ERRANDS.items() if errand.interruptible))
