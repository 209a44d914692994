"""Where setup.sh takes Prolog from. The package tools are stand-ins that only note how they are called."""

import shutil
import subprocess

import pytest

from tests.conftest import ROOT

PPA = "add-apt-repository -y ppa:swi-prolog/stable"
INSTALL = "apt-get install -y -qq --no-install-recommends swi-prolog-nox"
REMOVE = "apt-get remove -y -qq swi-prolog-core"


@pytest.mark.parametrize(
    ("offered", "swipl", "calls"),
    [
        ("8.4.2+dfsg-2ubuntu1", None, [PPA, INSTALL]),
        ("(none)", None, [PPA, INSTALL]),
        ("8.4.2+dfsg-2ubuntu1", "exit 1", [REMOVE, PPA, INSTALL]),
        ("9.0.4+dfsg-2", None, [INSTALL]),
        ("10.0.0+dfsg-1", None, [INSTALL]),
        ("8.4.2+dfsg-2ubuntu1", "exit 0", []),
    ],
)
def test_the_source_is_chosen_before_any_prolog_is_installed(tmp_path, offered, swipl, calls):
    note = 'echo "${0##*/} $*" >>calls'
    programs = {"apt-get": note, "add-apt-repository": note, "dpkg-query": "exit 1", "swipl": swipl}
    programs["apt-cache"] = f"printf 'swi-prolog-nox:\\n  Installed: (none)\\n  Candidate: {offered}\\n'"
    for name, body in programs.items():
        if body:
            (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / name).chmod(0o755)
    for name in ("dirname", "dpkg", "grep", "sed"):
        (tmp_path / name).symlink_to(shutil.which(name))
    (tmp_path / "language").write_text("prolog")
    script = (ROOT / "grader/export/gradescope/setup.sh").read_text()
    (tmp_path / "setup.sh").write_text(script.partition("$python -m venv")[0])

    subprocess.run([shutil.which("bash"), tmp_path / "setup.sh"], env={"PATH": str(tmp_path)}, check=True)

    assert [line for line in (tmp_path / "calls").read_text().splitlines() if "swi-prolog" in line] == calls
