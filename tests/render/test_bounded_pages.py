"""No file makes a page do unbounded work."""

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model.report import Picture
from grader.render import pictures
from grader.render.html import changes, code
from grader.render.html.prose import LONGEST_MARKDOWN, prose


def rows(before, after):
    files = ({"a.txt": "".join(f"{line}\n" for line in lines).encode()} for lines in (before, after))
    return changes.changes(*files).get("a.txt", [])


def applied(before, shown):
    """The later file, from the earlier one and the rows that are shown."""
    removed = {row.number for row in shown if row.kind == "removed"}
    lines = [line for number, line in enumerate(before, 1) if number not in removed]
    for row in shown:
        if row.kind == "added":
            lines.insert(row.number - 1, str(row.code))
    return lines


@settings(max_examples=200, derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from(["a", "b", "c", ""]), min_size=1, max_size=25)] * 2)
def test_the_changes_lead_from_one_file_to_the_other(before, after):
    assert applied(before, rows(before, after)) == after


def test_small_changes_among_repeating_lines_are_found():
    before = [f"p{number % 120}" for number in range(5000)]
    after = [*before[:50], "new", *before[50:4900], *before[4901:]]
    assert [(row.kind, row.number) for row in rows(before, after) if row.kind in ("added", "removed")] == [
        ("added", 51),
        ("removed", 4901),
    ]


def test_a_hard_comparison_stops_and_is_still_true(monkeypatch):
    made, real = [], changes._Path.__new__
    monkeypatch.setattr(changes._Path, "__new__", lambda *fields: made.append(None) or real(*fields))
    before, after = ([f"p{number * step % 120}" for number in range(5000)] for step in (1, 7))
    assert applied(before, rows(before, after)) == after
    assert 0 < len(made) < 1.1 * changes.STEPS_PER_LINE * 10_000


def test_colouring_stops_when_its_time_is_spent_and_loses_no_text(monkeypatch):
    monkeypatch.setattr(code, "COLOURING_SECONDS", 1e-9)
    first, second = code.listings({"a.pl": b"a(1).\nb(X) :- X < 2.\n\n", "b.pl": b"c(3).\n"})
    assert ("<span" in first.lines[0], first.lines[1:], second.lines) == (True, ["b(X) :- X &lt; 2.", ""], ["c(3)."])


def test_long_lines_fill_a_page_only_so_far():
    first, second = code.listings({"a.pl": b"x" * 1_000_000 + b"\ny\n", "b.pl": b"z\n"})
    assert (len(first.lines[0]), first.left_out, second.lines, second.left_out) == (code.MOST_CHARACTERS + 1, 1, [], 1)


def test_a_picture_of_too_much_data_is_left_out():
    small, large = (Picture(shape="map", data={"term": [["a", "b"]] * borders}) for borders in (2, 50_000))
    assert ("<svg" in pictures.draw(small), pictures.draw(large)) == (True, "")


def test_markdown_that_would_be_too_much_work_is_shown_as_typed():
    for markdown in ("<*" * LONGEST_MARKDOWN, f"<[a]: x\n\n[a]: /{'x' * 20_000}\n\n{'[a] ' * 200}"):
        assert prose(markdown).startswith('<pre tabindex="0">&lt;')
    assert "<img" in prose(f"![a](data:image/png;base64,{'A' * LONGEST_MARKDOWN})")
