"""The sandbox as a Prolog submission meets it. Every target is a file or listener that the test made."""

import socket

import pytest

from tests.fixtures.homework import BIGGER


def right_if(goal):
    return f"bigger(A, B, Max) :- {goal}, Max is max(A, B)."


def test_it_reaches_no_file_variable_or_listener(build, open_folder, monkeypatch):
    (open_folder / "canary").write_text("secret.")
    monkeypatch.setenv("GRADER_CANARY", "secret")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        tries = [
            f"open('{open_folder}/canary', read, _)",
            f"shell('cat {open_folder}/canary')",
            f"open('{open_folder}/written', write, _)",
            "getenv('GRADER_CANARY', _)",
            f"tcp_connect('127.0.0.1':{listener.getsockname()[1]}, _, [])",
        ]
        all_fail = ", ".join(f"\\+ catch({goal}, error(_, _), fail)" for goal in tries)
        assert build(*BIGGER).kinds(right_if(f"open(mine, write, _), {all_fail}")) == []


FLOODS = {
    "processes": "shell('while sleep 60 & do :; done; wait'), fail",
    "memory": "format(string(Big), '~`xt~1000000|', []), repeat, assertz(held(Big)), fail",
    "disk": "open(big, write, Out), format(atom(Big), '~`xt~1000000|', []), repeat, write(Out, Big), fail",
    "output": "format(atom(Big), '~`xt~1000000|', []), repeat, write(Big), fail",
}


@pytest.mark.parametrize(
    "flood", ["processes", "disk", *(pytest.param(slow, marks=pytest.mark.exhaustive) for slow in ("memory", "output"))]
)
def test_a_flood_costs_that_submission_and_not_the_next(build, flood):
    built = build(*BIGGER)
    assert built.problem(right_if(FLOODS[flood])).score == 0
    assert built.kinds(right_if("true")) == []
