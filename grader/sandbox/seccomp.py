"""The system calls that a sandbox refuses."""

import errno
import fcntl
import mmap
import signal
from functools import cache
from typing import Any

from grader.model.errors import GraderFault
from grader.sandbox.memory_file import memory_file

REFUSED = {
    "the network": "socket socketpair",
    "memory that no limit counts": "memfd_create memfd_secret shmget shmat semget msgget mq_open",
    "other processes": "ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd kcmp",
    "signals by side doors": "tkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal",
    "namespaces and mounts": "unshare setns mount umount2 pivot_root chroot fsopen open_tree move_mount",
    "wide parts of the kernel": "io_uring_setup io_uring_enter io_uring_register io_setup bpf perf_event_open "
    "userfaultfd keyctl add_key request_key inotify_init inotify_init1 fanotify_init syslog",
}

CLONE_NEWUSER = 0x10000000
F_SETOWN_EX = 15
INT = 0xFFFFFFFF  # the kernel ignores the upper half of an int argument, so a rule has to as well
LARGEST_SHARED_MAPPING = 16 * 1024


@cache
def program() -> bytes:
    """The filter as BPF, for this machine's architecture. A call in any other kills the process."""
    with memory_file() as file:
        syscall_filter().export_bpf(file)
        file.seek(0)
        return file.read()


def syscall_filter(*also_refused: str) -> Any:
    try:
        import pyseccomp as seccomp
    except (RuntimeError, OSError) as error:
        raise GraderFault("libseccomp is missing. Install it: apt-get install libseccomp2") from error

    def bits(argument: int, mask: int, value: int) -> object:
        return seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value)

    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    refuse = seccomp.ERRNO(errno.EPERM)
    for name in (*" ".join(REFUSED.values()).split(), *also_refused):
        rules.add_rule(refuse, name)

    rules.add_rule(refuse, "clone", bits(0, CLONE_NEWUSER, CLONE_NEWUSER))
    # A filter cannot read the flags of clone3; on ENOSYS the C library falls back to clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")

    # Pages of a shared mapping outlive munmap for as long as one of them stays mapped.
    shared = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS
    rules.add_rule(refuse, "mmap", seccomp.Arg(1, seccomp.GT, LARGEST_SHARED_MAPPING), bits(3, shared, shared))

    # The first process is ours. The kernel shields it only from signals that it has no handler for.
    rules.add_rule(refuse, "prlimit64", seccomp.Arg(0, seccomp.NE, 0))
    for own_group_or_first in (0, 1):
        rules.add_rule(refuse, "kill", bits(0, INT, own_group_or_first))
    # SWI-Prolog's threads wake each other with SIGUSR2.
    rules.add_rule(refuse, "tgkill", bits(0, INT, 1), seccomp.Arg(2, seccomp.NE, signal.SIGUSR2))
    for command in (fcntl.F_SETOWN, F_SETOWN_EX):
        rules.add_rule(refuse, "fcntl", bits(1, INT, command))
    return rules
