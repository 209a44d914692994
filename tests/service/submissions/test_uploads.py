"""What is refused at no cost, and what the receipt says of the rest."""

import io

from tests.fixtures.campus import RIGHT, TINY
from tests.fixtures.importing import api_client
from tests.fixtures.layouts import notebook, tarred
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.site import soup

PLACE = "/courses/logic/assignments/tiny"
STARTER = b"warm(_) :- fail.\n"


def test_a_mistaken_upload_uses_no_attempt_and_the_receipt_has_the_students_names(service, week, site):
    publish_uncompiled(service, "logic", "tiny", TINY | {"starter/tiny.pl": STARTER})
    api, ada = api_client(site, service, week.ada), site.client(week.ada)

    def sent(name, data):
        return api.post(f"/api/v1{PLACE}/submissions", data={"file": (io.BytesIO(data), name)})

    for name, data in [("tiny.pl", STARTER), ("tiny.plt", RIGHT), ("search.py", b"x = 1"), ("hanoi.pl", b"move(a).")]:
        assert sent(name, data).status_code == 400
    assert week.grade(week.ada).attempts_used == 0

    scratch = notebook("a.", language="prolog")
    receipt = sent("hw.tar.gz", tarred({"starter/tiny.pl": STARTER, "ann_tiny.pl": RIGHT, "try.ipynb": scratch})).json
    assert receipt["origins"]["tiny.pl"] == "ann_tiny.pl"
    shown = soup(ada.get(f"{PLACE}/submissions/{receipt['id']}")).select_one(".receipt")
    assert "tiny.pl (from ann_tiny.pl)" in shown.text
    assert ada.get(shown.find("a", string="tiny.pl")["href"]).data == RIGHT
    assert ada.get(shown.find("a", string="try.ipynb")["href"]).data == scratch
