"""Typed queries: what their sandbox gets, what they cost, and their place in the queue."""

from dataclasses import replace

import pytest
from sqlalchemy import select

from grader.model.errors import BadInput
from grader.model.query import Query
from grader.model.report import InputText
from grader.service.courses.courses import find_enrolment
from grader.service.errors import NotFound, TooOften
from grader.service.queries import findings, limits, queries, query_job
from grader.service.queue import execute, worker_loop
from grader.service.queue.handlers import enqueue_job
from grader.storage.tables.jobs import Job
from tests.fixtures.campus import TINY, WRONG, grade_queued
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.service import on_both_databases

PROLOG = {
    "assignment.yaml": b"""\
format: 1
title: Facts
language: prolog
submit: [tiny.pl]
given: [given/rules.pl, private/rules.pl]
databases: [hidden/facts.pl, given/facts.pl]
problems:
  known: {check: relation, signature: "known(--Name:atom)"}
""",
    "solution/tiny.pl": b"known(X) :- fact(X).\nsecret_solution.\n",
    "support.pl": b"secret_support.\n",
    "given/rules.pl": b"rule(open).\n",
    "private/rules.pl": b"secret_rule.\n",
    "given/facts.pl": b"fact(open).\n",
    "hidden/facts.pl": b"fact(secret_fact).\n",
    "hidden/tests.plt": b"% secret_test\n",
}
PYTHON = {
    "assignment.yaml": b"""\
format: 1
title: Twice
language: python
submit: [twice.py]
given: [given/helper.py, private/tool.py]
problems:
  twice: {check: function, function: twice, examples: ["twice(2)"], adapter: private/adapter.py}
""",
    "solution/twice.py": b"# secret_solution\ndef twice(n): return 2 * n\n",
    "given/helper.py": b"OPEN = 1\n",
    "private/tool.py": b"# secret_tool\n",
    "private/adapter.py": b"# secret_adapter\nfrom twice import twice\n",
    "hidden/test_twice.py": b"# secret_test\n",
}


class Recorder:
    """The real sandbox, and all that it is started with or sent."""

    def __init__(self, runner):
        self.runner, self.version, self.sent = runner, runner.version, b""

    def start(self, job):
        process = self.runner.start(job)
        send = process.send

        def record(data):
            self.sent += data
            send(data)

        process.send = record
        return process


def member(campus, person):
    with campus.service.read() as session:
        return find_enrolment(session, "logic", person.id)


def ask(campus, person, text="true", program=WRONG, **more):
    query = Query(text=text, **more)
    texts = {"tiny.pl": program.decode()}
    return queries.ask_texts(campus.service, member(campus, person), campus.assignment, texts, query).job


def answer_to(campus, person, job, assignment=None):
    grade_queued(campus.service)
    return queries.find_query(campus.service, member(campus, person), assignment or campus.assignment, job.id).answer


@pytest.mark.parametrize(
    ("files", "program", "query", "answer"),
    [
        (PROLOG, {"tiny.pl": "known(X) :- fact(X), rule(X)."}, "?- known(X).", "X = open."),
        (PYTHON, {"twice.py": "from helper import OPEN"}, ">>> OPEN + 1", "2"),
        (PYTHON, {"twice.py": ""}, "$ ls # pytest", "helper.py\ntwice.py"),
    ],
)
def test_the_sandbox_gets_only_what_the_student_can_read(campus, files, program, query, answer):
    assignment, recorder = publish_uncompiled(campus.service, "logic", "new", files), Recorder(campus.service.runner)
    sent = queries.ask_texts(campus.service, member(campus, campus.ada), assignment, program, Query(text=query))

    result = query_job.run(replace(campus.service, sandbox=recorder), sent.job.arguments)

    assert (result["submission"], result["solution"]) == (answer, None)
    assert "This query ran without it" in result["notes"][0]["message"]
    assert next(iter(program)).encode() in recorder.sent
    assert not any(word in recorder.sent for word in (b"secret", b"hidden/", b"private/"))


def test_a_hidden_database_is_refused_like_one_that_is_not_there(campus):
    campus.assignment = publish_uncompiled(campus.service, "logic", "new", PROLOG)
    for database in ("hidden/facts.pl", "hidden/none.pl", "solution/tiny.pl"):
        with pytest.raises(BadInput, match=f"no file of facts `{database}` that you may use"):
            ask(campus, campus.ada, database=database)


def test_a_fault_on_a_students_own_facts_is_run_on_those(campus):
    files = {
        "assignment.yaml": b"""\
{format: 1, title: Own, language: prolog, submit: [tiny.pl], own_facts: [fact/1], databases: [given/facts.pl],
 problems: {known: {check: relation, signature: "known(--Name:atom)"}}}""",
        "solution/tiny.pl": b"known(X) :- fact(X).",
        "given/facts.pl": b"fact(theirs).",
    }
    campus.assignment, ada = publish_uncompiled(campus.service, "logic", "tiny", files), member(campus, campus.ada)
    program = b"fact(mine). fact(odd). known(X) :- fact(X), X \\== odd."
    submission = campus.submit(campus.ada, program).id
    grade_queued(campus.service)
    query = findings.query_of_finding(campus.service, ada, campus.assignment, submission, "known:1")

    for database, said in ((query.database, "mine"), (None, "mine"), ("given/facts.pl", "theirs")):
        job = ask(campus, campus.ada, query.text, program, database=database)
        assert f" = {said}" in answer_to(campus, campus.ada, job).submission


def test_a_query_reads_its_files_and_its_input_and_notes_a_syntax_error(campus):
    inputs = (InputText(file="a.txt", text="one.\r\n"), InputText(text="two."))
    job = ask(campus, campus.ada, "read(B), see('a.txt'), read(A), put_char('\\0\\')", b"ok.\nbad(.\n", inputs=inputs)

    answer = answer_to(campus, campus.ada, job)

    assert answer.submission == "\ufffd\nB = two, A = one."
    assert [(note.file, note.lines) for note in answer.notes] == [("tiny.pl", (2,))]


@pytest.mark.parametrize("name", ["../a", "/a", "a//b", ".", "tiny.pl/a", "a\nb", "a" * 300])
def test_a_file_that_could_not_be_written_is_refused(campus, name):
    with pytest.raises(BadInput, match="cannot be the name of a file"):
        ask(campus, campus.ada, inputs=(InputText(file=name, text=""),))


def test_only_staff_get_the_solutions_answer_and_only_they_a_hidden_problems_finding(campus):
    service, submission = campus.service, campus.submit(campus.ada, WRONG).id
    grade_queued(service)
    ada, bob, tom = (member(campus, each) for each in (campus.ada, campus.bob, campus.tom))
    query = findings.query_of_finding(service, ada, campus.assignment, submission, "warm:1")
    jobs = [queries.ask_submission(service, each, campus.assignment, submission, query).job for each in (ada, tom)]

    own, both = answer_to(campus, campus.ada, jobs[0]), answer_to(campus, campus.tom, jobs[1])

    assert own.solution is None and own.submission == both.submission != both.solution
    assert findings.query_of_finding(service, tom, campus.assignment, submission, "cool:1").text.startswith("cool(")
    for refused in (
        lambda: findings.query_of_finding(service, ada, campus.assignment, submission, "cool:1"),
        lambda: findings.query_of_finding(service, bob, campus.assignment, submission, "warm:1"),
        lambda: queries.ask_submission(service, bob, campus.assignment, submission, query),
        lambda: queries.find_query(service, ada, campus.assignment, jobs[1].id),
    ):
        with pytest.raises(NotFound):
            refused()


@on_both_databases
def test_uploads_go_before_queries_and_queries_before_what_nobody_waits_for(campus):
    service = campus.service
    with service.write() as session:
        enqueue_job(session, service.now(), "demo", {}, course_id=None)
    replaced = ask(campus, campus.ada)
    ask(campus, campus.ada)
    service.now.advance(seconds=1)
    for source in (WRONG, TINY["solution/tiny.pl"]):
        campus.submit(campus.ada, source)

    assert [execute.next_job(service, "one").kind for _ in range(4)] == ["grade", "grade", "ask", "demo"]
    assert (
        queries.find_query(service, member(campus, campus.ada), campus.assignment, replaced.id).job.state == "cancelled"
    )


def test_a_running_query_is_set_aside_for_an_upload(campus):
    service, query = campus.service, ask(campus, campus.bob, "repeat, fail")
    start, order = service.runner.start, []

    class Busy(Recorder):
        def start(self, job):
            if not order:
                order.append(campus.submit(campus.bob).id)
                service.now.advance(seconds=1)
            return start(job)

    loop = worker_loop.WorkerLoop(replace(service, sandbox=Busy(service.runner)), "one", lambda: None)
    loop.work(stopping=lambda: bool(order))

    with service.read() as session:
        assert (session.get(Job, query.id).state, session.get(Job, query.id).faults) == ("queued", 0)
    assert execute.next_job(service, "one").submission_id == order[0]


@on_both_databases
def test_queries_are_limited_in_number_and_old_ones_are_deleted(campus, monkeypatch):
    monkeypatch.setattr(limits, "MOST_QUERIES", 3)
    for _ in range(3):
        ask(campus, campus.ada)
    with pytest.raises(TooOften, match="You can still hand in"):
        ask(campus, campus.ada)
    ask(campus, campus.bob)

    campus.service.now.advance(minutes=61)
    ask(campus, campus.ada)
    with campus.service.read() as session:
        assert session.scalars(select(Job.state).filter_by(person_id=campus.ada.id).order_by(Job.id)).all() == [
            "cancelled",
            "queued",
        ]


def test_queries_are_limited_in_time_and_size(campus):
    with pytest.raises(BadInput, match="300,000 characters"):
        ask(campus, campus.ada, program=b"%" * 300_001)
    ask(campus, campus.ada)
    execute.next_job(campus.service, "one")
    campus.service.now.advance(seconds=limits.MOST_SECONDS)
    with pytest.raises(TooOften):
        ask(campus, campus.ada)


def test_a_query_that_outlasts_its_time_is_stopped(campus, monkeypatch):
    monkeypatch.setattr(query_job, "MOST_SECONDS", 0)
    assert answer_to(campus, campus.ada, ask(campus, campus.ada, "repeat, fail")).submission.startswith("… (stopped")
