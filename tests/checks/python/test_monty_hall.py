"""The grader hides the prize, and knows how each game went."""

import pytest

from tests.fixtures.python_checks import changed

SIMULATE = """\
def play(new_game, games, switch):
    wins = 0
    for _ in range(games):
        game = new_game()
        opened = game.pick(1)
        wins += game.finish(5 - opened if switch else 1)
    return wins / games
"""


def role(one_problem, keys):
    return one_problem(f"check: monty_hall, function: play, role: {keys}")


@pytest.mark.parametrize(
    ("keys", "door", "said"),
    [
        ("host, fair: true", "random.choice(sorted({1, 2, 3} - {a, b}))", None),
        ("host, fair: true", "random.seed() or secrets.choice(sorted({1, 2, 3} - {a, b}))", None),
        ("host, doors: [left, middle, right]", "min({'left', 'middle', 'right'} - {a, b})", None),
        ("host, fair: true", "min({1, 2, 3} - {a, b})", "favours one door"),
        ("host", "random.choice(sorted({1, 2, 3} - {b}))", "opens the prize's door"),
        ("host", "random.choice(sorted({1, 2, 3} - {a}))", "opens the player's door"),
        ("host", "0", "not a door"),
        ("player", "6 - a - b", None),
        ("player", "a", "at least 6,367 are needed"),
        ("player", "random.choice([a, 6 - a - b])", "at least 6,367 are needed"),
        ("player", "b", "not a closed door"),
    ],
)
def test_hosts_and_players(one_problem, keys, door, said):
    findings = role(one_problem, keys).problem(f"import random, secrets\ndef play(a, b): return {door}").findings
    assert [said in finding.message for finding in findings] == ([True] if said else [])


def test_a_host_who_opens_the_prizes_door_sees_it_happen(one_problem, reproduce):
    text = "import random\ndef play(prize, pick): return random.choice([d for d in (1, 2, 3) if d != pick])"
    [finding] = role(one_problem, "host").problem(text).findings
    assert finding.query.startswith(f"play({reproduce(finding, text)}, ")


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ((), None),
        (("    wins = 0", "    return 2 / 3 if switch else 1 / 3"), "plays 0 games"),
        (("wins / games", "2 / 3 if switch else 1 / 3"), "other than the share"),
        (("wins / games", "wins // games"), "other than the share"),
        (("if switch", "if not switch"), "stays when it should switch"),
        (("range(games)", "range(games + 1)"), "plays 2 games"),
        (("5 - opened", "opened"), "is open"),
        (("wins += game.finish(", "wins += game.finish(1) or game.finish("), "this game is over"),
    ],
)
def test_simulations(one_problem, edits, said):
    problem = role(one_problem, "simulation").problem(changed(SIMULATE, *edits))
    assert [said in finding.message for finding in problem.findings] == ([True] if said else [])
    assert problem.score == (said is None)


def test_the_lines_replay_the_games(one_problem, reproduce):
    text = changed(SIMULATE, "wins / games", "wins")
    [finding] = role(one_problem, "simulation").problem(text).findings
    assert reproduce(finding, text).splitlines()[-1] == finding.actual


def test_a_limit_on_the_number_of_games_is_found(one_problem):
    text = changed(SIMULATE, "    wins = 0", "    wins, games = 0, min(games, 1000)")
    [finding] = role(one_problem, "simulation").problem(text).findings
    assert "plays 1,000 games" in finding.message
