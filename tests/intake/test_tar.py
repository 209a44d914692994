"""A tar archive is read as a zip is."""

import gzip
import io
import tarfile

import pytest

from grader.intake import Refused, Wanted, read_path, receive
from grader.intake.limits import Tally, UploadLimits
from grader.service.assignments.folder_zip import folder_in
from tests.fixtures.campus import RIGHT, TINY
from tests.fixtures.layouts import tarred

WANTED = Wanted(["tiny.pl"], "prolog")


def special(*entries, form=tarfile.PAX_FORMAT):
    """Entries without content, each as its attributes, after the program."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz", format=form) as archive:
        for attributes in [{"name": "src/a.pl", "size": len(RIGHT)}, *entries]:
            entry = tarfile.TarInfo()
            for name, value in attributes.items():
                setattr(entry, name, value)
            archive.addfile(entry, io.BytesIO(RIGHT))
    return data.getvalue()


@pytest.mark.parametrize(("name", "mode"), [("hw.tar.gz", "w:gz"), ("hw.tar-1.gz", "w:gz"), ("hw.zip", "w")])
def test_wrapping_and_clutter_are_dropped(name, mode):
    files = {
        "./hw/tiny.pl": RIGHT,
        "./hw/._tiny.pl": b"\0",
        "./hw/.git/pack": bytes(9999),
        f"./hw/{'é' * 60}.pl": b"a.",
    }
    assert receive([(name, tarred(files, mode))], WANTED).files == {"tiny.pl": RIGHT, f"{'é' * 60}.pl": b"a."}


def test_a_hard_link_is_its_file_and_a_device_is_nothing():
    data = special(
        {"name": "tiny.pl", "type": tarfile.LNKTYPE, "linkname": "src/a.pl"},
        {"name": "pipe.pl", "type": tarfile.FIFOTYPE},
        {"name": "near.pl", "type": tarfile.SYMTYPE, "linkname": "src/a.pl"},
    )
    assert receive([("hw.tgz", data)], WANTED).files == {"tiny.pl": RIGHT, "src/a.pl": RIGHT}


def test_it_is_taken_from_a_folder_and_as_an_assignment(tmp_path):
    (tmp_path / "hw.tgz").write_bytes(tarred({"tiny.pl": RIGHT}))
    assert read_path(tmp_path, WANTED).files == {"tiny.pl": RIGHT}
    assert folder_in("tiny.tar.gz", tarred(TINY)) == ("tiny", TINY)


def claiming(name, size):
    entry = tarfile.TarInfo(name)
    entry.size = size
    return gzip.compress(entry.tobuf(tarfile.GNU_FORMAT))


WHOLE = tarred({"tiny.pl": RIGHT})
REFUSALS = [
    (claiming("zeros", 21 << 20), "20 MB"),
    (claiming(".git/pack", 300 << 20), "20 MB"),
    (special({"name": "x" * 70_000}, form=tarfile.GNU_FORMAT), "broken tar"),
    (tarred({f"{number}.pl": b"" for number in range(501)}), "500 entries"),
    (tarred({"../tiny.pl": RIGHT}), "path that leaves"),
    (tarred({"/tiny.pl": RIGHT}), "path that leaves"),
    (special({"name": "tiny.pl", "type": tarfile.SYMTYPE, "linkname": "../canary.pl"}), "link that leaves"),
    (special({"name": "src/a.pl"}), "two different files"),
    (WHOLE[:-20], "broken tar"),
    (WHOLE[:-8] + bytes(4) + WHOLE[-4:], "broken tar"),
    (b"not a tar", "broken tar"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_refusals_name_their_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        receive([("hw.tar.gz", data)], WANTED)


def test_it_counts_against_the_limit_of_its_class():
    with pytest.raises(Refused, match="The class is larger"):
        receive([("hw.tgz", tarred({"a": bytes(2 << 20)}))], WANTED, Tally("The class", UploadLimits(size=1 << 20)))
