"""A student hears of it when the course's copy of a file is used in place of theirs."""

import io
import zipfile

import pytest

from tests.conftest import as_files
from tests.fixtures.campus import grade_queued
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.site import Site, words
from tests.fixtures.uploading import upload_as

PYTHON = {
    "assignment.yaml": """
        format: 1
        title: A helper
        language: python
        submit: [m.py]
        given: [given/util.py]
        problems:
          f: {check: function, function: f, arguments: {n: 'between(0, 2)'}}
    """,
    "given/util.py": "ONE = 1\n",
    "solution/m.py": "from util import ONE\nf = lambda n: n + ONE\n",
}
PROLOG = {
    "assignment.yaml": """
        format: 1
        title: A helper
        language: prolog
        submit: [m.pl]
        given: [given/util.pl]
        problems:
          f: {check: relation, signature: 'f(--N:between(0, 2))'}
    """,
    "given/util.pl": "one(1).\n",
    "solution/m.pl": ":- consult(util).\nf(N) :- one(N).\n",
}


@pytest.mark.parametrize(("folder", "suffix"), [(PYTHON, "py"), (PROLOG, "pl")])
@pytest.mark.parametrize("place", ["", "given/"])
def test_a_changed_copy_gets_one_note_and_an_unchanged_one_none(build, folder, suffix, place):
    built, name = build(folder["assignment.yaml"], folder), f"{place}util.{suffix}"
    program, helper = {f"m.{suffix}": folder[f"solution/m.{suffix}"]}, folder[f"given/util.{suffix}"]

    report = built.grade({**program, name: helper.replace("1", "2")})
    assert (report.score, [(note.kind, note.file) for note in report.notes]) == (1, [("replaced_file", name)])
    assert built.grade({**program, name: helper.replace("\n", "\r\n").encode()}).notes == ()


def test_the_note_and_a_declared_encoding_reach_the_page_of_a_zip(campus):
    service = campus.service
    publish_uncompiled(service, "logic", "helper", as_files(PYTHON))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("work/m.py", "# coding: cp1251\nfrom util import inc as f  # плюс\n".encode("cp1251"))
        archive.writestr("work/util.py", "inc = lambda n: n + 1\n")
    submission = upload_as(service, campus.ada.id, "logic", "helper", [("work.zip", packed.getvalue())])
    grade_queued(service)

    page = words(Site(service).client(campus.ada).get(f"/submissions/{submission.id}", follow_redirects=True))
    assert "The course supplies util.py, so its copy was used" in page
    assert "плюс" in page
