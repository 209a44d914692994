"""The kinds of job. Rows hold these names, so a name stays for as long as a release may have left such a job."""

from typing import NamedTuple

from grader.service.queue.jobs import Priority


class JobKind(NamedTuple):
    handler: str
    """`module:function`. It is imported on use, since handlers themselves queue jobs."""
    interruptible: bool = False
    """Its time goes into sandboxes, so a worker can stop it part way and start it again later."""
    priority: Priority | None = None
    yields: bool = False
    """It is set aside as soon as its worker could take a job of a higher priority, or is told to stop."""


GRADING = ("grade", "regrade")
"""These store a `Run`. Every other kind has a handler in `JOB_KINDS`, and stores a JSON result."""

JOB_KINDS = {
    "ask": JobKind("grader.service.queries.query_job:run", interruptible=True, priority=Priority.QUERY, yields=True),
    "compare": JobKind("grader.service.submissions.similarity_job:run"),
    "demo": JobKind("grader.service.demo.staff_job:run"),
    "draft_solution": JobKind("grader.service.assignments.drafting_job:run", interruptible=True),
    "locate": JobKind("grader.service.locating.locate_job:run", priority=Priority.LOCATING, yields=True),
    "mutate_draft": JobKind("grader.service.assignments.mutants_job:run", interruptible=True),
    "publish": JobKind("grader.service.assignments.publish_job:run", interruptible=True),
    "second_look": JobKind("grader.service.second_look.look_job:run", priority=Priority.IDLE, yields=True),
    "send_links": JobKind("grader.service.accounts.password_mail_job:run"),
    "sync_platform": JobKind("grader.service.lti.sync_job:run"),
    "try_draft": JobKind("grader.service.assignments.trial_job:run", interruptible=True),
    "verify_draft": JobKind("grader.service.assignments.verify_job:run", interruptible=True),
}

INTERRUPTIBLE = (*GRADING, *(name for name, kind in JOB_KINDS.items() if kind.interruptible))
