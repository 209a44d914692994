"""Small assignments on which a grader easily goes wrong: each sample gets the verdict that it states."""

import pytest

from tests.conftest import ROOT

FAULTS = sorted(path.parent for path in ROOT.glob("tests/cases/faults/*/assignment.yaml"))


@pytest.mark.parametrize("folder", FAULTS, ids=lambda folder: folder.name)
def test_every_sample_gets_its_verdict(build, folder):
    verification = build(folder).verify()
    assert verification.samples
    assert not verification.disagreements
