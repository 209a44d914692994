"""A package that was moved must not drop out of a plan's key, or out of an export, unnoticed."""

import importlib

import pytest

from grader import spec
from grader.grading import plan
from grader.model.errors import GraderFault
from tests.fixtures.campus import TINY


def test_a_missing_package_fails_the_plans_key(monkeypatch):
    monkeypatch.setattr(plan, "PLANNING_CODE", (*plan.PLANNING_CODE, "moved"))
    with pytest.raises(GraderFault, match="moved"):
        plan._fingerprint.__wrapped__()


def test_a_missing_package_fails_the_export(monkeypatch):
    export = importlib.import_module("grader.export.gradescope.archive")
    monkeypatch.setattr(export, "LAYERS", (*export.LAYERS, "moved"))
    with pytest.raises(GraderFault, match="moved"):
        export.archive(spec.load(TINY, "tiny"))
