from bs4 import BeautifulSoup

from grader.model.report import Finding, ProblemReport, Report
from grader.render import html
from grader.render.html.changes import changes
from grader.render.html.code import MOST_LINES, listings
from grader.render.html.prose import inline, prose
from grader.service.dashboard.mistake_signatures import signature


def problem(*findings):
    return ProblemReport(id="p", score=0, max_score=1, cases=1, findings=findings)


def finding(kind="wrong_answer", **fields):
    return Finding(**{"kind": kind, "message": "Wrong.", "query": "p(X)", "expected": "X = a.", **fields})


def rendered(files, *findings):
    report = Report(submission="s", score=0, max_score=1, problems=(problem(*findings),))
    return BeautifulSoup(html.page(report, files, "A title"), "html.parser")


def test_a_finding_links_to_its_lines_in_its_own_file():
    page = rendered({"a.pl": b"a.\n", "b.pl": b"/* one\ntwo */\np(b).\n"}, finding(file="b.pl", lines=(3,)))

    [marked] = page.select(".fault")
    assert marked.get_text() == "p(b)."
    assert page.select_one(".where a")["href"] == f"#{marked['id']}"
    assert page.select_one(page.select_one("a.kind")["href"]), "the file explains the kind by itself"


def test_lines_that_follow_one_another_are_one_link():
    page = rendered({"a.pl": b"a.\n" * 9}, finding(lines=(7, 2, 3, 4)))

    assert [(link.get_text(), link["href"]) for link in page.select(".where a")] == [("2–4", "#f1-2"), ("7", "#f1-7")]


def test_a_case_that_shows_two_faults_is_printed_once():
    page = rendered({"a.pl": b"p(b).\n"}, finding(), finding("missing_answer"))

    assert [len(page.select(each)) for each in (".message", ".query", ".expected")] == [2, 1, 1]


def test_lines_are_numbered_alike_whatever_ends_them():
    for data in (b"\n\na.\n\x0cb.\n", b"\r\n\r\na.\r\n\x0cb.", "\n\na.\n\x0cb.\n".encode("utf-16")):
        [listing] = listings({"a.pl": data})
        assert [line.striptags() for line in listing.lines] == ["", "", "a.", "b."]


def test_a_huge_file_is_cut_and_says_so():
    page = rendered({"a.pl": b"a.\n" * (MOST_LINES + 7)})

    assert "7 more lines are not shown" in page.get_text()


def test_changes_show_a_few_lines_around_each_difference():
    before = b"".join(b"fact(%d).\n" % number for number in range(1, 21))

    rows = changes({"a.pl": before, "b.pl": b"b."}, {"a.pl": before.replace(b"(10)", b"(ten)"), "b.pl": b"b."})

    assert list(rows) == ["a.pl"]
    assert [(row.kind, row.number) for row in rows["a.pl"]][2:6] == [
        ("same", 9),
        ("removed", 10),
        ("added", 10),
        ("same", 11),
    ]
    assert len(rows["a.pl"]) == 8


def test_backticks_mark_code_and_nothing_else_has_a_meaning():
    assert inline("`a < b` *and* <i>") == "<code>a &lt; b</code> *and* &lt;i&gt;"


def test_a_statements_links_lead_to_its_files_and_its_headings_stand_below_the_pages():
    page = BeautifulSoup(prose("# Top\n[a](starter/a.pl) [b](https://example.com/)", files="files/"), "html.parser")

    assert page.h2.get_text() == "Top"
    assert [link["href"] for link in page.select("a")] == ["files/starter/a.pl", "https://example.com/"]


def test_the_order_of_answers_and_the_lines_do_not_tell_mistakes_apart():
    one, reordered, other = "X = b ;\nX = c.", "X = c ;\nX = b.", "X = b ;\nX = d."

    assert signature(problem(finding(actual=one))) == signature(problem(finding(actual=reordered, lines=(4,))))
    assert signature(problem(finding(actual=one))) != signature(problem(finding(actual=other)))
    assert len({signature(problem(finding("wrong_order", actual=each))) for each in (one, reordered)}) == 2
