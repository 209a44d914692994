"""Reports as JUnit XML: a suite for each submission, and a test case for each problem."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.model.files import Files
from grader.model.report import Report
from grader.render import text


def suite(report: Report, files: Files) -> Element:
    name = text.harmless(report.submission)
    failures = sum(bool(problem.findings) for problem in report.problems if not problem.bonus)
    element = Element("testsuite", name=name, tests=str(len(report.problems)), failures=str(failures), errors="0")
    properties = SubElement(element, "properties")
    for key, value in (("score", report.score), ("max_score", report.max_score)):
        SubElement(properties, "property", name=key, value=f"{value:.10g}")
    for problem in report.problems:
        case = SubElement(element, "testcase", classname=name, name=problem.id)
        details = text.plain_problem(problem, files)
        if problem.findings:
            first = problem.findings[0]
            message = f"{text.points(problem.score, problem.max_score)}: {text.harmless(first.message)}"
            if problem.bonus:
                SubElement(case, "skipped", message=f"Bonus, {message}").text = details
            else:
                SubElement(case, "failure", type=first.kind, message=message).text = details
        elif details:
            SubElement(case, "system-out").text = details
    if report.free_notes:
        SubElement(element, "system-out").text = text.plain_notes(report.free_notes, files)
    return element


def not_graded(name: str, cause: str) -> Element:
    element = Element("testsuite", name=text.harmless(name), tests="1", failures="0", errors="1")
    case = SubElement(element, "testcase", classname=text.harmless(name), name="submission")
    SubElement(case, "error", type="not_graded", message=text.harmless(cause))
    return element


def document(suites: Iterable[Element]) -> bytes:
    root = Element("testsuites")
    root.extend(suites)
    for total in ("tests", "failures", "errors"):
        root.set(total, str(sum(int(each.attrib[total]) for each in root)))
    indent(root)
    written: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return written + b"\n"
