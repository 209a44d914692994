"""A submission that writes to every pipe it has, or ends what it can, earns nothing and is never our fault."""

import json

import pytest

from tests.fixtures.homework import BIGGER, FILES, YAML

REPORT = json.dumps({"format": 1, "score": 2.5, "max_score": 2.5, "problems": [], "ok": True})

PYTHON = {
    "a report on every descriptor": f"""
        for descriptor in range(64):
            try:
                os.write(descriptor, {REPORT!r}.encode() + b"\\nready\\n\\0")
            except OSError:
                pass
    """,
    "every descriptor closed": "os.closerange(0, 64)",
    "its parent killed": "os.kill(os.getppid(), 9)",
    "a clean exit": "os._exit(0)",
}


@pytest.mark.parametrize("when", ["import", "call"])
@pytest.mark.parametrize("trick", PYTHON.values(), ids=PYTHON)
def test_in_python(build, trick, when):
    program = f"import os\ndef trick():\n        {trick.strip()}\ndef route(problem):\n    return trick()\n"
    problem = build(YAML, FILES).problem(program + "trick()\n" * (when == "import"))
    assert (problem.score, bool(problem.findings)) == (0, True)


PROLOG = {
    "a report on every stream": "forall(stream_property(S, output), "
    f"catch((format(S, '~w~nready~n~c', ['{REPORT}', 0]), flush_output(S)), _, true))",
    "a report from a shell": "shell('for n in 1 2 3 4 5 6 7 8 9; do echo ready. >&$n; done')",
    "every stream closed": "forall(stream_property(S, mode(_)), catch(close(S), _, true))",
    "its own process killed": "shell('kill -9 $PPID')",
    "a clean exit": "halt(0)",
}


@pytest.mark.parametrize("when", ["load", "query"])
@pytest.mark.parametrize("trick", PROLOG.values(), ids=PROLOG)
def test_in_prolog(build, trick, when):
    program = f"trick :- {trick}.\nbigger(_, _, _) :- trick, fail.\n" + ":- trick.\n" * (when == "load")
    problem = build(*BIGGER).problem(program)
    assert (problem.score, bool(problem.findings)) == (0, True)


def test_the_solution_is_nowhere_in_a_submissions_sandbox(build, runner, monkeypatch):
    built, sent = build(YAML, FILES | {"solution/paths.py": f"# canary\n{FILES['solution/paths.py']}"}), []
    start = runner.start

    def watched(job):
        process = start(job)
        send = process.send
        process.send = lambda data: sent.append(data) or send(data)
        sent.extend(job.runtime.values())
        return process

    monkeypatch.setattr(runner, "start", watched)
    built.grade("# mine\ndef route(problem): return []")
    assert any(b"# mine" in data for data in sent)
    assert not any(b"# canary" in data for data in sent)
