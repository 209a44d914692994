"""Floods, on small limits. Each costs the sandbox that makes it and nothing else."""

import pytest

from grader.model.runner import MEGABYTE, Stopped, with_cpu_meter

FLOODS = {
    "a loop": ("while True: pass", {"cpu_seconds": 0.1}, "cpu"),
    "loops in short-lived children": (
        "while True:\n  if os.fork() == 0:\n    sum(range(10**6)); os._exit(0)\n  os.wait()",
        {"cpu_seconds": 0.1},
        "cpu",
    ),
    "memory spread over processes": (
        "os.fork(); os.fork(); held = b'x' * (20 << 20); time.sleep(60)",
        {"total_memory": 60 * MEGABYTE},
        "memory",
    ),
    "a large file": (
        "outcome(lambda: open('a', 'wb').write(bytes(2 << 20))); time.sleep(60)",
        {"disk": MEGABYTE},
        "disk",
    ),
    "many files": ("[open(str(n), 'w').close() for n in range(200)]; time.sleep(60)", {"inodes": 100}, "disk"),
    "output": ("while True: os.write(1, b'x' * 1000)", {"output": 5000}, "output"),
    "standard error": ("while True: os.write(2, b'x' * 1000)", {"cpu_seconds": 0.1}, "cpu"),
    "sleep": ("time.sleep(60)", {"sleep_seconds": 0.3}, "asleep"),
    "waiting for input": ("input()", {"sleep_seconds": 0.3}, "asleep"),
}


@pytest.mark.parametrize(("code", "limits", "reason"), FLOODS.values(), ids=FLOODS)
def test_a_flood_stops_only_its_own_sandbox(run, code, limits, reason):
    neighbour = run("say('waiting'); say(input())")
    neighbour.receive()
    flood = run(code, **limits)
    with pytest.raises(Stopped) as stopped:
        flood.receive()
    assert stopped.value.reason == reason
    assert not flood.is_alive()
    neighbour.send(b"unharmed\n")
    assert neighbour.receive() == b"unharmed"


def test_a_loop_of_naps_is_stopped(run):
    with pytest.raises(Stopped):
        run("while True: sum(range(10**5)); time.sleep(0.05)", cpu_seconds=0.2, sleep_seconds=0.3).receive()


def test_forking_fails_at_the_limit_whatever_other_sandboxes_hold(run):
    code = """
        made = 0
        while outcome(lambda: os.fork() or time.sleep(60)) == "done":
            made += 1
        say(made)
    """
    first, second = (int(run(code, processes=8).receive()) for _ in range(2))
    assert first == second
    assert 4 <= first <= 6


def test_one_process_cannot_take_more_than_its_memory(run):
    assert run("bytes(200 << 20)", process_memory=128 * MEGABYTE).receive() == b"MemoryError"


def test_what_came_before_a_stop_is_kept_and_the_stop_is_final(run):
    process = run("os.write(1, b'x' * 100)", output=10)
    with pytest.raises(Stopped):
        process.receive()
    assert process.unread() == b"x" * 10
    with pytest.raises(Stopped):
        process.send(b"more\n")


def test_each_allowance_starts_afresh(run):
    burn = "began = time.process_time()\nwhile time.process_time() < began + 0.2: pass\nsay('x' * 8)"
    process = run("say(0)")
    process.receive()
    for _ in range(3):
        process.allow(cpu_seconds=0.35, output=10)
        process.send(ascii(burn).encode() + b"\n")
        assert process.receive() == b"x" * 8


def test_the_meter_is_told_the_cpu_time_of_a_sandbox_that_is_stopped(run):
    seconds = []
    with with_cpu_meter(seconds.append), pytest.raises(Stopped):
        run("while True: pass", cpu_seconds=0.3).receive()
    assert sum(seconds) > 0.3
