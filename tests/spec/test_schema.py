"""The JSON Schema accepts what the loader accepts, and points at what it refuses."""

import json

import pytest
from jsonschema import Draft202012Validator

from grader.spec.document import Document
from tests.conftest import FOLDERS
from tests.fixtures.homework import YAML


@pytest.fixture(scope="module")
def complaints(grader):
    schema = json.loads(grader("schema").stdout)
    Draft202012Validator.check_schema(schema)
    return lambda yaml: [error.message for error in Draft202012Validator(schema).iter_errors(Document(yaml, "").value)]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_every_assignment_fits_it(complaints, folder):
    assert complaints((folder / "assignment.yaml").read_bytes()) == []


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("title", "titel", "'titel' was unexpected"),
        ("points", "pionts", "'pionts' was unexpected"),
        ("guarantee: any", "guarantee: best", "'best' is not one of"),
        ("check: search", "check: serach", "'serach' is not one of"),
        ("language: python", "language: prolog", "'search' is not one of"),
        (", function: route", "", "'function' is a required property"),
        ("{guarantee: any,", "{check: csp, guarantee: any,", "'guarantee' was unexpected"),
    ],
)
def test_it_finds_a_mistake(complaints, old, new, complaint):
    assert complaints(YAML.encode()) == []
    assert any(complaint in each for each in complaints(YAML.replace(old, new).encode()))
