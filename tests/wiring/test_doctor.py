import pytest

from grader.model.errors import GraderFault
from grader.wiring.doctor import NeedsAttention, check_kernel, check_mail
from grader.wiring.settings import Settings


@pytest.mark.parametrize("release", ["5.14.0-427.el9.x86_64", "5.15.153.1-microsoft-standard-WSL2", "6.1.0-18-amd64"])
def test_a_kernel_that_counts_processes_by_sandbox_is_fine(release):
    assert check_kernel(release) == release


@pytest.mark.parametrize("release", ["5.4.0-150-generic", "4.19.0", "5.13.19"])
def test_an_older_kernel_is_named(release):
    with pytest.raises(NeedsAttention, match=r"older than 5\.14"):
        check_kernel(release)


def test_mail_is_tried_as_far_as_the_sender_and_none_is_sent(mailbox):
    settings = Settings(smtp_url=mailbox.url, mail_from="Steadfast <grader@example.edu>")
    assert ("takes mail from" in check_mail(settings), mailbox.letters) == (True, [])
    mailbox.answers["grader@example.edu"] = "530 Authentication required"
    with pytest.raises(GraderFault, match=r"Authentication required.*\nCheck GRADER_SMTP_URL"):
        check_mail(settings)
