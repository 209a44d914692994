"""Every assignment in the repository does what its samples say."""

import pytest

from grader import authoring
from grader.spec.document import Document
from tests.conftest import FOLDERS, SHIPPED


def test_the_course_is_whole():
    assert len(SHIPPED) == 22


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_it_verifies(build, runner, folder):
    built = build(folder)
    verification = built.verify()
    assert [str(each) for each in verification.disagreements] == []
    if folder in SHIPPED:
        assert [str(each) for each in verification.warnings] == []
        assert list(authoring.stub_warnings(built.assignment, built.plan, runner)) == []
        assert len(verification.samples) >= 3
        assert built.assignment.statement
        assert built.assignment.material.folder("starter")
    if record := built.assignment.files.get("mutants.yaml"):
        names = {mutant.name for mutant in authoring.mutants_of(built.assignment, runner)}
        assert set(Document(record, "mutants.yaml").value or ()) <= names


@pytest.mark.exhaustive
@pytest.mark.parametrize("folder", SHIPPED, ids=lambda folder: folder.name)
def test_every_mutant_is_caught_or_explained(grader, folder):
    result = grader("verify", folder, "--strict", "--jobs", 1)
    assert result.exit_code == 0, result.output
