"""What the operator is told when something is missing or wrong."""

import socket

import pytest
from click.testing import CliRunner
from flask import request

from grader.cli import main
from grader.wiring import supervisor
from grader.wiring.settings import Settings
from grader.wiring.web import build_site
from tests.fixtures.server import eventually


@pytest.fixture
def grader(tmp_path):
    return lambda *words, **settings: CliRunner().invoke(main, words, env={"GRADER_DATA": str(tmp_path), **settings})


def test_the_doctor_gives_a_remedy_for_each_fault(grader, tmp_path):
    done = grader(
        "doctor",
        GRADER_SWIPL=str(tmp_path / "swipl"),
        GRADER_DATABASE_URL=f"postgresql://grader:hunter2@/grader?host={tmp_path}",
        GRADER_REDIS_URL=f"redis+socket://{tmp_path}/none",
    )
    assert done.exit_code == 3
    for remedy in ("swi-prolog-nox", "GRADER_DATABASE_URL", "GRADER_REDIS_URL"):
        assert remedy in done.output
    assert "hunter2" not in done.output


@pytest.mark.parametrize("command", [("serve", "--port", "0"), ("worker",)])
def test_without_a_sandbox_nothing_starts(grader, tmp_path, command):
    done = grader(*command, GRADER_SWIPL=str(tmp_path / "swipl"))
    assert (done.exit_code, "swi-prolog-nox" in done.stderr) == (3, True)


def test_a_port_in_use_is_named(grader):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = grader("serve", "--port", str(taken.getsockname()[1]))
    assert (done.exit_code, "--port" in done.stderr) == (2, True)


@pytest.mark.parametrize("name", ["GRADER_DATABASE_URL", "GRADER_REDIS_URL", "GRADER_WORKERS", "GRADER_PUBLIC_URL"])
def test_a_bad_setting_is_named_without_its_value(grader, name):
    done = grader("migrate", **{name: "mysql://root:hunter2@db/x"})
    assert (done.exit_code, name in done.stderr, "hunter2" in done.output) == (2, True, False)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("course", "create", "a/b", "--title", "T", "--timezone", "UTC"), "a/b"),
        (("course", "create", "ai", "--title", "T", "--timezone", "Mars/Olympus"), "Mars/Olympus"),
        (("assignment", "publish", "nowhere", "."), "no course nowhere"),
        (("token", "create", "nobody"), "nobody"),
        (("move", "sqlite:///other"), "PostgreSQL"),
        (("backup",), "no data"),
    ],
)
def test_a_bad_call_names_its_cause(grader, words, cause):
    done = grader(*words)
    assert (done.exit_code, done.stdout, cause in done.stderr) == (2, "", True), done.output


@pytest.mark.parametrize(("proxies", "seen"), [(0, ("127.0.0.1", "http")), (1, ("192.0.2.7", "https"))])
def test_only_so_many_proxies_are_believed(service, tmp_path, proxies, seen):
    with build_site(Settings(data=tmp_path, proxies=proxies), service).test_client() as client:
        client.get("/healthz", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.7", "X-Forwarded-Proto": "https"})
        assert (request.remote_addr, request.scheme) == seen


def test_a_child_that_freezes_is_killed_and_started_again(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "LONGEST_SILENCE", 0.2)
    beat, starts = supervisor.Heartbeat(), tmp_path / "starts"
    starts.touch()
    command = ["sh", "-c", 'printf . >>"$0"; sleep 0.1; touch "$1"; exec sleep 600', starts, beat.path]
    child = supervisor.Child("frozen", command, descriptors=[beat.descriptor], heartbeat=beat)
    try:
        eventually(lambda: child.keep_running() or starts.read_text() == "..")
    finally:
        supervisor.stop([child], 10)
