"""What submitted code cannot see or do. Every target is a file, listener or process that the test made."""

import os
import socket
import tempfile

import psutil
import pytest

from grader.model.errors import GraderFault
from grader.sandbox import Bubblewrap, bubblewrap, prove


def sandboxed_processes():
    return [
        process
        for process in psutil.Process().children(recursive=True)
        if "/runtime/main.py" in (process.as_dict(["cmdline"])["cmdline"] or ()) and process.name() != "bwrap"
    ]


def test_it_cannot_read_a_file_outside_its_folder(run, open_folder):
    canary = open_folder / "canary"
    canary.write_text("secret")
    assert run(f"say(outcome(lambda: open({str(canary)!r})))").receive() == b"ENOENT"


def test_it_sees_only_the_system_its_runtime_and_its_folder(run):
    process = run("say(' '.join(os.listdir('/'))); say(' '.join(os.listdir('/etc'))); say(os.listdir('.'))")
    assert set(process.receive().split()) <= {b"bin", b"dev", b"etc", b"lib", b"lib64", b"runtime", b"usr", b"work"}
    assert set(process.receive().split()) <= {b"alternatives", b"ld.so.cache"}
    assert process.receive() == b"[]"


def test_it_can_write_only_in_its_folder(run):
    paths = ["/work/a", "/a", "/dev/a", "/runtime/a", "/runtime/main.py"]
    process = run(f"say(' '.join(outcome(lambda: open(path, 'w')) for path in {paths}))")
    assert process.receive() == b"done EROFS EROFS EROFS EROFS"


def test_it_cannot_reach_a_listener(run, open_folder):
    path = str(open_folder / "socket")
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.create_server(path, family=socket.AF_UNIX) as unix:
        process = run(f"""
            import socket
            say(outcome(lambda: socket.socket().connect({tcp.getsockname()})))
            say(outcome(lambda: socket.socket(socket.AF_UNIX).connect({path!r})))
        """)
        assert [process.receive(), process.receive()] == [b"EPERM", b"EPERM"]
        for listener in (tcp, unix):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()


def test_it_sees_nothing_of_our_environment(run, monkeypatch):
    monkeypatch.setenv("GRADER_CANARY", "secret")
    names = set(run("say(' '.join(os.environ))").receive().decode().split())
    assert names - {"PWD"} == {*bubblewrap.ENVIRONMENT, "LD_ORIGIN_PATH"}


def test_it_inherits_no_open_file(run):
    process = run("say([fd for fd in range(256) if outcome(lambda: os.fstat(fd)) == 'done'])")
    assert process.receive() == b"[0, 1, 2]"


def test_it_cannot_see_another_submission(run):
    assert run("open('mine.pl', 'w').close(); say(os.listdir()); time.sleep(60)").receive() == b"['mine.pl']"
    other = run("say((os.listdir(), [pid for pid in range(3, 50) if outcome(lambda: os.getpgid(pid)) == 'done']))")
    assert other.receive() == b"([], [])"


def test_it_is_never_root_on_the_host(run):
    run("say('running'); time.sleep(60)").receive()
    assert {process.uids().real for process in sandboxed_processes()} == {os.geteuid() or bubblewrap.NOBODY}


def test_nothing_outlives_its_run(run):
    process = run("""
        if os.fork() == 0:
            os.setsid()
            say("detached")
            time.sleep(60)
    """)
    process.receive()
    started = sandboxed_processes()
    assert len(started) >= 2
    process.close()
    assert not any(each.is_running() for each in started)


@pytest.mark.parametrize(
    "call",
    [
        "__import__('mmap').mmap(-1, 1 << 20)",
        "os.kill(1, 2)",
        "os.kill(0, 2)",
        "__import__('resource').prlimit(1, 0, (0, 0))",
    ],
)
def test_it_cannot_take_uncounted_memory_or_disturb_the_runtime(run, call):
    assert run(f"say(outcome(lambda: {call}))").receive() == b"EPERM"


def test_it_cannot_make_a_user_namespace_trace_or_keep_a_file_in_memory(run):
    process = run("""
        import ctypes
        libc = ctypes.CDLL(None)
        say((libc.unshare(0x10000000), libc.ptrace(0, 0, 0, 0), libc.memfd_create(b"x", 0)))
    """)
    assert process.receive() == b"(-1, -1, -1)"


def test_packages_can_be_imported_and_private_folders_in_them_cannot_be_read(run, open_folder):
    (open_folder / "offered.py").write_text("VALUE = 42")
    (open_folder / "data").mkdir()
    (open_folder / "data/grades").write_text("secret")
    runner = Bubblewrap(packages=[open_folder], private=[open_folder / "data"])
    process = run("import offered; say((offered.VALUE, os.listdir('/packages/0/data')))", runner=runner)
    assert process.receive() == b"(42, [])"


def test_the_proof_passes_here(runner):
    assert prove(runner) is None


def test_the_proof_fails_where_the_canary_can_be_read(monkeypatch, open_folder):
    monkeypatch.setattr(tempfile, "tempdir", str(open_folder))
    monkeypatch.setattr(
        bubblewrap, "ISOLATION", (*bubblewrap.ISOLATION, "--ro-bind", str(open_folder), str(open_folder))
    )
    with pytest.raises(GraderFault, match="could read a file outside its folder"):
        prove(Bubblewrap())
