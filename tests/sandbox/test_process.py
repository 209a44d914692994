"""Talking to a sandbox, and telling our faults from a student's."""

import os
import subprocess
import sys
import uuid
from contextlib import closing

import psutil
import pytest

from grader.engines.prolog.job import job as prolog_job
from grader.model.errors import GraderFault
from grader.model.runner import MEGABYTE, Job
from grader.sandbox import Bubblewrap, Prestarted, bubblewrap
from grader.sandbox.prestart import JOBS_REMEMBERED
from tests.fixtures.server import eventually


def sandboxes():
    return {child for child in psutil.Process().children() if child.name() == "bwrap"}


def test_megabytes_pass_both_ways_at_once(run):
    process = run("say('echoing')\nwhile data := os.read(0, 65536): os.write(1, data)", output=8 * MEGABYTE)
    process.receive()
    data = os.urandom(2 * MEGABYTE).hex().encode()
    process.send(data + b"<end>rest\n")
    assert process.receive(b"<end>") == data
    assert process.receive() == b"rest"


def test_large_runtime_files_arrive_in_their_folders(runner):
    code = "print('ready'); print(len(open('/runtime/a/b/state', 'rb').read()), flush=True); input()"
    with closing(runner.start(Job("python", ("-Sc", code), {"a/b/state": bytes(5 * MEGABYTE)}))) as process:
        assert int(process.receive()) == 5 * MEGABYTE


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("raise SystemExit('no such library')", "no such library"),
        ("print('hello', flush=True); input()", "began with b'hello'"),
    ],
)
def test_a_runtime_that_does_not_start_is_our_fault(runner, code, said):
    with pytest.raises(GraderFault, match=said):
        runner.start(Job("python", ("-Sc", code), {}))


def test_the_death_of_the_first_process_is_our_fault(runner):
    process = runner.start(Job("python", ("-Sc", "print('ready', flush=True); 1 / 0"), {}))
    with pytest.raises(GraderFault, match="ZeroDivisionError"):
        process.receive()


def test_nothing_is_left_if_we_die_while_a_sandbox_starts():
    script = """if True:
        import os, sys
        from grader.model.runner import Job
        from grader.sandbox import bubblewrap
        spawn = bubblewrap.spawn
        bubblewrap.spawn = lambda *arguments, **options: spawn(*arguments, **options) and os._exit(0)
        bubblewrap.Bubblewrap().launch(Job("python", ("-Sc", "input()", sys.argv[1]), {}))
    """
    mark = uuid.uuid4().hex
    subprocess.run([sys.executable, "-c", script, mark], check=True)
    eventually(lambda: not any(mark in (each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"])))


def test_a_prolog_sandbox_that_nobody_listens_to_ends(runner):
    process = runner.start(prolog_job(runner, "swi", clpfd=False))
    for pipe in reversed(process._pipes):
        pipe.close()
    eventually(lambda: not process.is_alive())


def test_checking_several_files_leaves_no_sandbox(grader, homework):
    others = sandboxes()
    solution = "paths/solution/paths.py"
    assert grader("check", "paths", *[solution] * 3, "--jobs", 1).exit_code == 0
    assert sandboxes() == others


def test_a_missing_program_names_its_package(job, monkeypatch, tmp_path):
    with pytest.raises(GraderFault, match="apt-get install swi-prolog-nox"):
        Bubblewrap(swipl=tmp_path / "swipl").version("prolog")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(GraderFault, match="apt-get install bubblewrap"):
        Bubblewrap().start(job())


def test_a_failure_of_bubblewrap_comes_with_the_remedy(job, monkeypatch):
    monkeypatch.setattr(bubblewrap, "ISOLATION", ("--no-such-option",))
    with pytest.raises(GraderFault, match=r"(?s)bwrap: .*user namespaces"):
        Bubblewrap().start(job())


def test_a_prestarted_sandbox_serves_one_submission(run, runner):
    with closing(Prestarted(runner)) as ahead:
        for _ in range(4):
            with closing(run("say(os.listdir()); open('left', 'w'); say('')", runner=ahead)) as process:
                assert (process.receive(), process.receive()) == (b"[]", b"")


def test_a_spare_is_kept_for_a_job_that_repeats_and_is_the_one_handed_out(runner, job):
    others = sandboxes()
    with closing(Prestarted(runner)) as ahead:
        ahead.start(job()).close()
        assert sandboxes() == others
        ahead.start(job()).close()
        (spare,) = sandboxes() - others
        ahead.start(job()).close()
        assert not spare.is_running()
    assert sandboxes() == others


def test_a_spare_that_died_is_replaced(run, runner, job):
    others = sandboxes()
    with closing(Prestarted(runner)) as ahead:
        for _ in range(2):
            ahead.start(job()).close()
        (spare,) = sandboxes() - others
        spare.kill()
        spare.wait()
        assert run("say('alive')", runner=ahead).receive() == b"alive"


def test_spares_are_bounded(runner, job):
    others = sandboxes()
    with closing(Prestarted(runner)) as ahead:
        for inodes in range(100, 102 + JOBS_REMEMBERED):
            for _ in range(2):
                ahead.start(job(inodes=inodes)).close()
        assert len(sandboxes() - others) == JOBS_REMEMBERED
