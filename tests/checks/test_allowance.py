from grader.checks._allowance import LEAST_SECONDS, SECONDS, Allowance


def test_one_problem_that_takes_everything_leaves_the_next_its_whole_allowance():
    allowance = Allowance(None)
    allowance.share().spend(SECONDS)
    assert allowance.share().left == SECONDS


def test_several_slow_problems_share_the_allowance_down_to_a_floor():
    allowance = Allowance(None)
    granted = []
    for _ in range(6):
        share = allowance.share()
        granted.append(share.left)
        share.spend(min(20, share.left))
    assert granted == [SECONDS, SECONDS, 40, 20, LEAST_SECONDS, LEAST_SECONDS]
