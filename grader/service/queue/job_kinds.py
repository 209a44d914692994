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
    "ask": Errand("grader.service.submissions.staff_query_job:run", interruptible=True),
    "compare": Errand("grader.service.submissions.similarity_job:run"),
    "demo": Errand("grader.service.demo.staff_job:run"),
    "mutate_draft": Errand("grader.service.assignments.mutants_job:run", interruptible=True),
    "publish": Errand("grader.service.assignments.publish_job:run", interruptible=True),
    "send_links": Errand("grader.service.accounts.password_mail_job:run"),
    "sync_platform": Errand("grader.service.lti.sync_job:run"),
    "try_draft": Errand("grader.service.assignments.trial_job:run", interruptible=True),
    "verify_draft": Errand("grader.service.assignments.verify_job:run", interruptible=True),
}

INTERRUPTIBLE = (*GRADING, *(kind for kind, errand in ERRANDS.items() if errand.interruptible))
