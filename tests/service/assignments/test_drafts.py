import io
import zipfile

import pytest

from grader.model.errors import BadInput
from grader.service.assignments import drafts
from grader.service.assignments.folder_zip import folder_in, zipped
from tests.fixtures.campus import HALF_RIGHT, RIGHT, TINY, grade_queued
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import soup, words

DRAFTS = "/courses/logic/drafts/"
YAML = TINY["assignment.yaml"].decode()


class Editor:
    def __init__(self, site, campus):
        self.client, self.campus = site.client(campus.ines), campus

    def upload(self, files=TINY, folder="colours", **form):
        self.url = f"{DRAFTS}{folder}/"
        return self.client.post(DRAFTS, data={"file": (io.BytesIO(zipped(folder, files)), "Archive.zip"), **form})

    def seen(self):
        return soup(self.client.get(self.url)).select_one("[name=seen]")["value"]

    def post(self, action, **form):
        return self.client.post(self.url + action, data={"seen": self.seen(), **form})

    def verified(self):
        grade_queued(self.campus.service)
        return words(self.client.get(self.url))


@pytest.fixture
def editor(site, campus):
    return Editor(site, campus)


def archive(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as opened:
        for name, data in files.items():
            opened.writestr(name, data)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("prefix", "name"),
    [("", "week1"), ("colours/", "colours"), ("course/colours/", "colours"), ("colours\\", "colours")],
)
def test_the_folder_is_found_however_it_was_zipped(prefix, name):
    litter = {"__MACOSX/colours/._assignment.yaml": b"x", f"{prefix}.DS_Store": b"x"}
    assert folder_in("week1.zip", archive({prefix + path: data for path, data in TINY.items()} | litter)) == (
        name,
        TINY,
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"format: 1", "broken zip"),
        (archive({"a.pl": b""}), "holds no assignment.yaml"),
        (archive({"a/assignment.yaml": b"", "b/assignment.yaml": b""}), "more than one assignment: a and b"),
        (archive({"../assignment.yaml": b""}), "leaves the archive"),
    ],
)
def test_a_zip_that_is_no_assignment_is_refused_with_the_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        folder_in("week1.zip", data)


@on_both_databases
def test_a_zip_is_verified_by_a_worker_and_reaches_students_only_when_published(editor, site, campus):
    editor.upload({**TINY, "samples/right.pl": RIGHT + b"% expect: warm right\n"})
    assert editor.client.get(editor.url + "ready").status_code == 204
    assert editor.post("publish").status_code == 409
    page = editor.verified()
    assert "The solution gets full marks" in page and "1 sample as expected" in page and "warm(" in page
    assert editor.client.get(editor.url + "ready").status_code == 200
    assert [each.slug for each in drafts.list_drafts(campus.service, campus.course)[1]] == ["tiny"]

    assert editor.post("publish", due="2026-10-31 20:00").status_code == 303
    unpublished, (colours, _) = drafts.list_drafts(campus.service, campus.course)
    assert (unpublished, colours.version.number, colours.due_at.isoformat()) == ([], 1, "2026-10-31T19:00:00+00:00")


def test_a_mistake_is_shown_at_its_line_and_blocks_publishing_until_it_is_edited(editor):
    editor.upload({**TINY, "assignment.yaml": YAML.replace("hidden", "hiden").encode()})
    page = editor.verified()
    assert "assignment.yaml, line 14" in page and "hiden: true" in page
    assert editor.post("publish", despite="on").status_code == 409
    editor.post("files", path="assignment.yaml", text=YAML.replace("\n", "\r\n"))
    assert "full marks" in editor.verified()
    assert folder_in("draft.zip", editor.client.get(editor.url + "folder.zip").data) == ("colours", TINY)


def test_a_disagreement_must_be_acknowledged(editor):
    editor.upload({**TINY, "samples/right.pl": RIGHT + b"% expect: warm wrong\n"})
    assert "samples/right.pl, line 3" in editor.verified()
    assert editor.post("publish").status_code == 409
    assert editor.post("publish", despite="on").status_code == 303


def test_a_trial_shows_what_a_student_would_see_and_is_no_submission(editor, campus):
    editor.upload()
    editor.post("trial", file=(io.BytesIO(HALF_RIGHT), "mine.pl"))
    grade_queued(campus.service)
    assert soup(editor.client.get(editor.url + "trial")).select_one(".total").text == "1 / 1"
    assert "cool(" in soup(editor.client.get(editor.url + "trial?released=1")).select_one(".finding").text
    assert campus.submit(campus.ada).id == 1


def test_two_editors_never_overwrite_each_other(editor):
    editor.upload()
    stale = editor.seen()
    editor.post("files", path="README.md", text="Mine")
    editor.verified()
    for action in ("files", "publish"):
        refused = editor.post(action, seen=stale, path="README.md", text="Theirs")
        assert (refused.status_code, "changed this draft meanwhile" in refused.text) == (409, True)
    assert editor.upload().status_code == 409
    assert editor.upload(seen=editor.seen()).status_code == 303


@pytest.mark.parametrize("path", ["../x.pl", "/x.pl", "", ".hidden", "solution", "README.md/x.pl"])
def test_a_file_needs_a_name_inside_the_folder(editor, path):
    editor.upload()
    assert editor.post("files", path=path, text="a.").status_code == 400


def test_each_publish_is_a_new_version_and_an_old_one_can_come_back(editor, campus):
    versions = "/courses/logic/assignments/tiny/versions"
    editor.url = f"{DRAFTS}tiny/"
    editor.client.post(f"{versions}/1/draft")
    publish_uncompiled(campus.service, "logic", "tiny", {**TINY, "README.md": b"Second"})
    assert "Version 2 was published after this draft began" in editor.verified()
    editor.post("publish")
    downloaded = [folder_in("v.zip", editor.client.get(f"{versions}/{n}/folder.zip").data)[1] for n in (1, 2, 3)]
    assert [files["README.md"] for files in downloaded] == [TINY["README.md"], b"Second", TINY["README.md"]]


def test_a_first_version_stays_from_students_until_it_opens(editor, site, campus):
    editor.upload()
    editor.verified()
    for times in ({"opens": "soon"}, {"opens": "2026-10-02", "due": "2026-10-01 20:00"}):
        assert editor.post("publish", **times).status_code == 400
    editor.post("publish", opens="2026-10-02 08:00", due="2026-10-09 20:00")
    ada, statement = site.client(campus.ada), "/courses/logic/assignments/colours/"
    assert ada.get(statement).status_code == 404
    campus.service.now.advance(days=1)
    assert "20:00" in words(ada.get(statement))


def test_a_change_of_the_total_is_warned_of(editor):
    editor.upload({**TINY, "assignment.yaml": YAML.replace("hidden: true", "points: 2.5").encode()}, "tiny")
    assert "changes the total from 2 to 3.5" in editor.verified()
