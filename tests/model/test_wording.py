import pytest

from grader.model import wording


@pytest.mark.parametrize(
    ("number", "said"),
    [(0, "0 days"), (1, "1 day"), (1.0, "1 day"), (0.5, "0.5 days"), (12_345_678_901, "12,345,678,901 days")],
)
def test_a_count_agrees_with_its_noun(number, said):
    assert wording.counted(number, "day") == said


def test_a_list_has_one_conjunction():
    assert [wording.listed("abc"[:count]) for count in (1, 2, 3)] == ["a", "a and b", "a, b and c"]


def test_shortened_text_keeps_to_its_length():
    assert [wording.shortened(text, 4) for text in ("abcd", "abcde")] == ["abcd", "abc…"]


def test_a_suggestion_is_the_closest_word_or_else_all():
    assert wording.suggestion("POINT", ["points", "check"]) == "; did you mean `points`?"
    assert wording.suggestion("zzz", ["points", "check"]) == "; choose from `points`, `check`."


def test_a_table_is_aligned_and_has_no_trailing_space():
    assert wording.text_table([("a", "bbb"), ("ccc", "d")]) == "a    bbb\nccc  d"
