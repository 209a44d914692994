import pytest

from grader.wiring.doctor import NeedsAttention, check_kernel


@pytest.mark.parametrize("release", ["5.14.0-427.el9.x86_64", "5.15.153.1-microsoft-standard-WSL2", "6.1.0-18-amd64"])
def test_a_kernel_that_counts_processes_by_sandbox_is_fine(release):
    assert check_kernel(release) == release


@pytest.mark.parametrize("release", ["5.4.0-150-generic", "4.19.0", "5.13.19"])
def test_an_older_kernel_is_named(release):
    with pytest.raises(NeedsAttention, match=r"older than 5\.14"):
        check_kernel(release)
