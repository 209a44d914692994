"""Every page of the manual agrees with the code, and with the other pages."""

import json
import re
import runpy
from typing import get_args

import click
import pytest
from jsonschema import Draft202012Validator

import grader
from grader import checks
from grader.cli import main
from grader.model import report
from grader.model.runner import Language
from grader.render.html.glossary import glossary
from grader.spec.document import Document
from grader.spec.keys import TopLevel
from grader.spec.schema import json_schema
from tests.conftest import ROOT
from tests.fixtures.docs import PAGES, blocks, name_of, tokens

REFERENCE = ROOT / "docs/reference"
every_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


def inline(page, kind):
    return [child for token in tokens(page) for child in token.children or () if child.type == kind]


def anchors(page):
    found = tokens(page)
    headings = (found[index + 1].content for index, each in enumerate(found) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_generated_pages_are_current():
    for page, text in runpy.run_path(str(ROOT / "scripts/reference.py"))["pages"]().items():
        assert page.read_text(encoding="utf-8") == text, "run .venv/bin/python scripts/reference.py"


@every_page
def test_its_links_lead_somewhere(page):
    links = [each.attrs["href"] for each in inline(page, "link_open")]
    for link in [*links, *(each.attrs["src"] for each in inline(page, "image"))]:
        if "://" not in link:
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link


@every_page
def test_its_commands_and_options_exist(page):
    code = [each.content for each in (*blocks(page, "", "sh", "bash", "console", "yaml"), *inline(page, "code_inline"))]
    calls = re.findall(r"(?:^|\$ |bin/|run: |\$\()grader ([a-z-][^\n|>#)]*)", "\n".join(code).replace("\\\n", ""), re.M)
    for call in calls:
        command, words = main, call.split()
        while isinstance(command, click.Group) and words and not words[0].startswith("-"):
            command = command.get_command(click.Context(command), words.pop(0))
            assert command, call
        options = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        assert {word.partition("=")[0] for word in words if word.startswith("--")} <= {*options, "--help"}, call


@every_page
def test_its_yaml_loads(page):
    """A block may be a whole assignment.yaml, or some of its keys, or some problems."""
    schema = Draft202012Validator(json_schema())
    for block in blocks(page, "yaml"):
        value = Document(block.content.encode(), f"{name_of(page)}, the block at line {block.map[0]}").value
        if "check" in value:
            value = {"problem": value}
        if all(isinstance(each, dict) and "check" in each for each in value.values()) and "defaults" not in value:
            value = {"problems": value}
        if not set(value) & set(TopLevel.model_fields):
            continue
        rest = {"format": 1, "title": "T", "submit": ["a"], "problems": {"a": {"check": "manual", "task": "T"}}}
        wholes = [rest | {"language": language} | value for language in get_args(Language)]
        complaints = min(([error.message for error in schema.iter_errors(whole)] for whole in wholes), key=len)
        assert complaints == [], block.content


def test_every_kind_of_finding_and_note_is_explained():
    kinds = {
        kind
        for language in get_args(Language)
        for name in checks.names(language)
        for kind in checks.problem_type(language, name).kinds
    }
    named = {
        "grader/checks/**/*.py": r'(?<!Location\()\bkind="([a-z_]+)',
        "grader/runtimes/prolog/**/*.pl": r"\bnote(?:_once)?\(([a-z_]+)",
    }
    for sources, pattern in named.items():
        kinds |= {kind for source in ROOT.glob(sources) for kind in re.findall(pattern, source.read_text("utf-8"))}
    assert kinds - set(glossary()) == set()


def test_the_report_and_the_python_api_are_described_in_full():
    page = REFERENCE / "report.md"
    assert report.Report.model_validate(json.loads(blocks(page, "json")[0].content)).has_findings
    models = (report.Report, report.ProblemReport, report.Finding, report.Note, report.Part, report.Exhibit)
    assert {key for model in models for key in model.model_fields} <= {c.content for c in inline(page, "code_inline")}
    described = {re.match(r"\w*", each.content)[0] for each in inline(REFERENCE / "python-api.md", "code_inline")}
    assert set(grader.__all__) <= described
