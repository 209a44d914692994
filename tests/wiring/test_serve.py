"""`grader serve` and the operator's commands, as real processes."""

import csv
import json
import signal
import subprocess

import psutil
import pytest
from sqlalchemy import update

from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import Run
from grader.wiring.assembly import open_service
from grader.wiring.settings import Settings
from tests.fixtures.quick import FILES, RIGHT, SLOW, Class
from tests.fixtures.server import GRADER, Server, eventually


def test_the_contracts_commands_from_an_empty_folder_to_ctrl_c(tmp_path):
    for name, content in FILES.items():
        (tmp_path / "quick" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "quick" / name).write_bytes(content)
    (tmp_path / "roster.csv").write_text("Name,Email,Role\nAda Lovelace,ada@example.edu,student\n")
    # Longer than a socket's path may be.
    server = Server(tmp_path / ("a folder with a long name " * 5))
    server.run("course", "create", "ai", "--title", "AI", "--timezone", "Europe/Berlin")
    with server:
        assert "20:00" in server.run("assignment", "publish", "ai", tmp_path / "quick", "--due", "2099-10-31 20:00")
        server.run("roster", "import", "ai", tmp_path / "roster.csv")
        assert server.run("roster", "link", "ada@example.edu").startswith(f"{server.url}/")
        [token] = server.run("token", "create", "ada@example.edu").splitlines()
        receipt = server.upload(token, "ai", "quick", "quick.py", RIGHT).json()
        assert server.result(token, receipt["id"])["report"]["score"] == 1
        [backup] = server.run("backup", tmp_path).splitlines()

        children = server.processes()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
    assert psutil.wait_procs(children, 30)[1] == []
    assert {path.suffix for path in server.data.iterdir()} <= {".sqlite3", ".sqlite3-wal", ".sqlite3-shm", ".lock"}
    lines = server.log.read_text().splitlines()
    assert f"{server.url}/setup" in "".join(line for line in lines if not line.startswith("{"))
    logged = (json.loads(line) for line in lines if line.startswith("{"))
    events = {(each["event"], each["submission"]) for each in logged if each.get("submission")}
    assert events == {("upload accepted", receipt["id"]), ("job finished", receipt["id"])}

    restored = Server(tmp_path / "restored")
    restored.run("restore", backup)
    [row] = csv.DictReader(restored.run("grades", "export", "ai").splitlines())
    assert (row["login"], float(row["quick"])) == ("ada@example.edu", 2)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("running") / "data") as server:
        service = open_service(Settings(data=server.data))
        yield server, Class(service)
        service.database.close()


def test_an_upload_is_graded_once_though_its_worker_and_redis_are_killed(running):
    server, quick = running
    token = quick.token("ada")
    submission = server.upload(token, "class", "quick", "quick.py", SLOW).json()["id"]
    eventually(lambda: quick.rows(Job, state="running"))
    for process in server.processes("worker") + server.processes("redis-server"):
        process.kill()
    with quick.service.write() as session:  # rather than wait for it
        session.execute(update(Job).values(lease_ends_at=quick.service.now()))
    assert server.result(token, submission)["report"]["score"] == 1
    assert [job.attempt for job in quick.rows(Job)] == [2]
    assert len(quick.rows(Run)) == 1


def test_the_doctor_finds_a_running_service_well(running):
    server, quick = running
    quick.submit("bob")
    eventually(lambda: quick.rows(Job)[-1].state == "done")
    states = {part: state for state, part, *_ in map(str.split, server.run("doctor").splitlines())}
    assert [states[part] for part in ("prolog", "python", "sandbox", "database", "redis", "queue")] == ["ok"] * 6


def test_a_second_serve_on_the_same_data_is_refused(running):
    done = subprocess.run([*GRADER, "serve"], env=running[0].environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "Stop it first" in done.stderr) == (2, True)
