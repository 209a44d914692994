import gzip
import io
import stat
import warnings
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import spec
from grader.intake import MAX_SOURCE_BYTES, Refused, Wanted, accept, read_path, receive
from grader.intake.limits import Tally, UploadLimits
from grader.model.text import text_of
from grader.service.assignments.folder_zip import folder_in
from grader.spec.folder import read_folder
from tests.fixtures.campus import TINY
from tests.fixtures.homework import lay_out

PROGRAM = "%! parent(?Père, ?Child)\nparent(tom, bob).\n"
CODE = PROGRAM.encode()
FAMILY = Wanted(["family.pl"], "prolog")
PDF = b"%PDF-1.4\n1 0 obj\n<<>>\nendobj\n"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def zipped(*entries, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, data in entries:
            archive.writestr(name, data)
    return buffer.getvalue()


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def family(*uploads):
    return accept(uploads, ["family.pl"], "prolog")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_bytes_are_kept_and_read_the_same(encoding, line_end):
    data = PROGRAM.replace("\n", line_end).encode(encoding)
    assert family(("family.pl", data)) == {"family.pl": data}
    assert text_of(data) == PROGRAM


@pytest.mark.parametrize(
    "name", ["Family (1).PL", "family.pl.txt", "family.pro", "hw1", "", r"C:\work\a.pl", "../../a.pl", "a\0.pl"]
)
def test_one_file_is_taken_for_the_one_expected(name):
    assert family((name, CODE)) == {"family.pl": CODE}


@pytest.mark.parametrize("code", [b"%!PS is not meant\na.", b"%PDF notes\na.", b"BMI = 25", b"MZ = 1", b"a.\r\n\x1a"])
def test_source_that_opens_like_another_format(code):
    assert family(("family.pl", code)) == {"family.pl": code}


@pytest.mark.parametrize(
    "entries",
    [
        [("hw/", b""), ("hw/family.pl", CODE), ("__MACOSX/hw/._family.pl", b"\0\5"), ("hw/.DS_Store", b"\0")],
        [("a/b/Family (2).pl.txt", CODE), ("a/report.pdf", PDF)],
        [(r"hw\family.pl", CODE)],
        [("./family.pl", CODE), ("family.pl~", b"old.")],
        [("mine.pl", CODE), ("README.txt", b"Hello")],
        [("family.txt", CODE), ("README.txt", b"Hello")],
        [("src/family.pl", CODE), (link("family.pl"), "src/family.pl")],
    ],
)
def test_wrapping_and_clutter_are_dropped(entries):
    assert family(("work.zip", zipped(*entries))) == {"family.pl": CODE}


def test_sibling_sources_keep_their_places():
    data = zipped(("hw/family.pl", CODE), ("hw/lib/sets.pl", b"b."), ("hw/old/family.pl", b"c."))
    assert family(("hw.zip", data)) == {"family.pl": CODE, "lib/sets.pl": b"b.", "old/family.pl": b"c."}


def test_siblings_that_no_folder_could_hold_are_left_out():
    data = zipped(("family.pl", CODE), ("family.pl/a.pl", b"a."), ("b" * 300 + ".pl", b"b."), ("c\n.pl", b"c."))
    assert family(("hw.zip", data)) == {"family.pl": CODE}


@pytest.mark.parametrize("name", ["Family (1).pl", "mine.pl"])
def test_the_starters_tests_the_courses_files_and_helpers_are_not_taken_for_the_program(name):
    program = b":- ensure_loaded(sets).\n" + CODE
    others = [("hw/family.plt", b":- [family]."), ("hw/given/facts.pl", b"a."), ("hw/sets.pl", b"b.")]
    assert family(("hw.zip", zipped((f"hw/{name}", program), *others)))["family.pl"] == program


def test_the_exact_name_wins_over_a_copy():
    assert family(("family (1).pl", b"old."), ("family.pl", CODE))["family.pl"] == CODE


@pytest.mark.parametrize(
    ("uploads", "result"),
    [
        ({"Agents (1).py": b"a", "search-2.py": b"s"}, {"agents.py": b"a", "search.py": b"s"}),
        ({"mine.py": b"a", "search.py": b"s"}, {"agents.py": b"a", "search.py": b"s"}),
        ({"search.py": b"s"}, {"search.py": b"s"}),
        ({"heap.py": b"h", "search.py": b"import heap"}, {"heap.py": b"h", "search.py": b"import heap"}),
    ],
)
def test_several_expected_files(uploads, result):
    assert accept(list(uploads.items()), ["search.py", "agents.py"], "python") == result


REFUSALS = [
    ("family.pl", b"", "is empty"),
    ("family.pl", " \r\n".encode("utf-16"), "is empty"),
    ("family.pl", b"\xef\xbb\xbf", "is empty"),
    ("family.pl", PDF, "a PDF"),
    ("family.pl", rb"{\rtf1\ansi parent(tom, bob).}", "RTF"),
    ("family.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "Word"),
    ("family.docx", zipped(("[Content_Types].xml", "<a/>"), ("word/document.xml", "<a/>")), "Word"),
    ("family.pl", PNG, "a picture"),
    ("family.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0", "a picture"),
    ("family.pl", b"<!DOCTYPE html><p>a.", "a web page"),
    ("family.ipynb", b'{\n "cells": []}', "no code in it"),
    ("hw.tar.gz", gzip.compress(CODE, mtime=0), "broken tar"),
    ("hw.7z", b"7z\xbc\xaf\x27\x1c\0\4", "other than a zip"),
    ("hw.zip", zipped(("family.pl", CODE))[:-30], "broken zip"),
    ("hw.zip", b"not a zip", "broken zip"),
    ("hw.zip", zipped(), "no Prolog program"),
    ("hw.zip", zipped(("family.pdf", PDF)), "family.pdf is a PDF"),
    ("hw.zip", zipped(("inner.zip", zipped(("family.pl", CODE)))), "archive inside an archive"),
    ("hw.zip", zipped(("a.pl", CODE), ("b.pl", b"b.")), "a.pl and b.pl"),
    ("hw.zip", zipped(("a/family.pl", CODE), ("b/family.pl", b"b.")), "they differ"),
    ("hw.zip", zipped(("family.pl", CODE), ("family.pl", b"b.")), "two different files"),
    ("hw.zip", zipped(("family.pl", CODE), method=zipfile.ZIP_BZIP2), "unusual method"),
    ("family.pl", b"%" * (MAX_SOURCE_BYTES + 1), "1 MB"),
    ("hw.zip", zipped(("family.pl", CODE), ("big.pl", b"%" * (MAX_SOURCE_BYTES + 1))), "1 MB"),
    ("hw.zip", zipped(("family.pl", CODE), ("zeros", bytes(21 << 20))), "20 MB"),
    ("hw.zip", zipped(*((f"{number}.pl", b"") for number in range(501))), "500 entries"),
    ("hw.zip", zipped(("../family.pl", CODE)), "path that leaves"),
    ("hw.zip", zipped(("/family.pl", CODE)), "path that leaves"),
    ("hw.zip", zipped((r"a\..\..\family.pl", CODE)), "path that leaves"),
    ("hw.zip", zipped((link("family.pl"), "../canary.pl")), "link that leaves"),
]


@pytest.mark.parametrize(("name", "data", "cause"), REFUSALS, ids=[cause for *_, cause in REFUSALS])
def test_refusals_name_their_cause(name, data, cause):
    with pytest.raises(Refused, match=cause):
        family((name, data))


def test_the_zips_of_one_upload_share_its_limit(monkeypatch):
    opened, real = [], zipfile.ZipFile.open
    bomb = zipped(("family.pl", CODE), ("zeros", bytes(15 << 20)))
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda self, entry: opened.append(entry) or real(self, entry))
    with pytest.raises(Refused, match="20 MB"):
        family(*((f"{number}.zip", bomb) for number in range(100)))
    assert len(opened) == 2


def test_the_uploads_of_a_class_share_its_limit():
    whole = Tally("The class", UploadLimits(size=3 << 20))
    upload = [("hw.zip", zipped(("family.pl", CODE), ("zeros", bytes(2 << 20))))]
    assert receive(upload, FAMILY, whole).files == {"family.pl": CODE}
    with pytest.raises(Refused, match="The class is larger"):
        receive(upload, FAMILY, whole)


@pytest.mark.parametrize("leftover", ["#a.pl#", ".#a.pl", "a.pl~", "._a.pl", "~$a.pl", "THUMBS.DB", "venv/a.pl"])
def test_folders_zips_and_uploads_drop_the_same_clutter(tmp_path, leftover):
    work = {"family.pl": CODE, "C#/notes.pl": CODE}
    saved = {**work, leftover: b"old."}
    lay_out(tmp_path / "work", saved)
    assert read_path(tmp_path / "work", FAMILY).files == work
    assert family(*saved.items()) == family(("hw.zip", zipped(*saved.items()))) == work

    starter = {f"starter/{name}": data for name, data in saved.items()}
    lay_out(tmp_path / "tiny", TINY | starter)
    _, unzipped = folder_in("tiny.zip", zipped(*(TINY | starter).items()))
    assert read_folder(tmp_path / "tiny") == unzipped == TINY | {f"starter/{name}": CODE for name in work}
    assert spec.load(TINY | starter, "tiny").files == unzipped


def test_clutter_counts_against_no_limit():
    clutter = [(".git/pack", bytes(21 << 20)), *((f"venv/{number}.py", b"") for number in range(600))]
    assert family(("hw.zip", zipped(("family.pl", CODE), *clutter))) == {"family.pl": CODE}


def test_a_file_at_the_limit_is_accepted():
    assert len(family(("family.pl", b"%" * MAX_SOURCE_BYTES))["family.pl"]) == MAX_SOURCE_BYTES


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.data())
def test_a_damaged_zip_is_refused_or_read_intact(data):
    damaged = bytearray(zipped((zipfile.ZipInfo("hw/family.pl"), CODE)))
    damaged[data.draw(st.integers(4, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    try:
        assert family(("hw.zip", bytes(damaged))) == {"family.pl": CODE}
    except Refused as refusal:
        assert str(refusal)


def test_paths(tmp_path):
    (tmp_path / "ada/.git").mkdir(parents=True)
    (tmp_path / "ada/.git/family.pl").write_bytes(b"old.")
    (tmp_path / "ada/Family.PL").write_bytes(CODE)
    (tmp_path / "bo").mkdir()
    (tmp_path / "bo/hw.zip").write_bytes(zipped(("hw/family.pl", CODE)))
    for path in ("ada", "ada/Family.PL", "bo", "bo/hw.zip"):
        assert read_path(tmp_path / path, FAMILY).files == {"family.pl": CODE}
    with pytest.raises(Refused, match="No such file"):
        read_path(tmp_path / "cy", FAMILY)
    (tmp_path / "bo/family.pl").symlink_to(tmp_path / "ada/Family.PL")
    with pytest.raises(Refused, match="link that leaves"):
        read_path(tmp_path / "bo", FAMILY)


def test_attachments():
    def proof(*uploads):
        return accept(uploads, ["family.pl", "proof.pdf"], "prolog")

    assert proof(("mine.pl", CODE), ("IMG_1.png", PNG)) == {"family.pl": CODE, "proof.pdf": PNG}
    assert proof(("Proof.PDF", PDF), ("figure.png", PNG)) == {"proof.pdf": PDF}
    assert proof(("family.pl", CODE)) == {"family.pl": CODE}
    for uploads, cause in [
        ([("proof.pdf", b"<html>")], "not a PDF"),
        ([("1.png", PNG), ("2.png", PNG)], "not clear"),
        ([("proof.pdf", PDF + bytes(10 << 20))], "10 MB"),
    ]:
        with pytest.raises(Refused, match=cause):
            proof(*uploads)
    with pytest.raises(Refused, match="no PDF"):
        accept([("proof.txt", CODE)], ["proof.pdf"], "prolog")


def test_a_number_in_an_expected_name_is_no_copy_mark():
    assert accept([("part-2 (1).pl", CODE)], ["part-1.pl", "part-2.pl"], "prolog") == {"part-2.pl": CODE}
