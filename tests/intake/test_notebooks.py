"""A notebook is graded as its code cells."""

import pytest

from grader.intake import Refused, Wanted, receive
from grader.model.cells import places
from tests.fixtures.layouts import notebook

WANTED = Wanted(["lab.py"], "python", asked={"lab.py": {"f"}})


def program(*cells):
    return receive([("Lab (1).ipynb", notebook(*cells))], WANTED).files["lab.py"].decode()


@pytest.mark.parametrize(
    "cell",
    [
        "%matplotlib inline\n!pip install numpy\nx = 1",
        "!echo it's \\\n  (unclosed\nx = 1",
        "if True:\n    %timeit f()\n    !ls\nx = 1",
        "\n%%time\nx = 1",
        "%%capture out\nx = 1",
        "%time x = 1",
        "x = %time abs(-1)",
        "files = !ls -l\nx = 1",
        "len?\n?len\nos.path??\nx = 1",
        "pip install numpy\ncd ..\nls\nx = 1",
        "   x = 1\n   y = 2",
        "x = (7\n% 3)",
        "x = 7 \\\n% 3",
        "x = int(1\n!= 2)  # why?",
        "s = '''\n%d\n!a'''\nx = int(s == '\\n%d\\n!a')",
        "s = '('  # (\n!ls\nx = 1",
        "run = 2\ncat = 3\nrun - 1\nrun -= 1\ncat //= 3\nx = cat * run",
        "x = 1\r\n%ls\r\n",
    ],
)
def test_magics_and_shell_lines_go_and_python_stays(cell):
    text, names = program(cell), {}
    exec(text, names)
    assert names["x"] == 1
    assert text.count("\n") == cell.count("\n") + 2


@pytest.mark.parametrize("cell", ["%%bash\nfor x in *; do echo; done", "%%writefile a.txt\nx = 2"])
def test_a_cell_that_is_not_python_takes_no_other_along(cell):
    names = {}
    exec(program("x = 1", cell), names)
    assert names["x"] == 1


def test_lines_are_placed_by_cell_with_text_cells_counted():
    lines = program(None, "import os", "", "%%time\ndef f():\n    return 1").split("\n")
    assert str(places(lines)[lines.index("    return 1") + 1]) == "cell 4, line 3"
    assert places(["x = 1", "# %% [cell 1]"]) == {}


def test_a_cell_that_writes_a_source_file_gives_that_file():
    data = notebook(
        "%%writefile lab.py\nimport util", "%%writefile util.py\ny = 2", "%%writefile -a lab.py\nx = 1", "!ls"
    )
    found = receive([("hw.ipynb", data)], WANTED)
    assert found.files == {
        "lab.py": b"# %% [cell 1]\n\nimport util\n# %% [cell 3]\n\nx = 1\n",
        "util.py": b"# %% [cell 2]\n\ny = 2\n",
    }
    assert (found.origins, found.ungraded) == ({"lab.py": "hw.ipynb", "util.py": "hw.ipynb"}, {"hw.ipynb": data})


@pytest.mark.parametrize(
    ("files", "origin"),
    [
        ({"lab.py": b"def f(): ...", "lab.ipynb": notebook("def f(): 1")}, "lab.py"),
        ({"lab.py": b"def f(): ...", "broken.ipynb": b"{"}, "lab.py"),
        ({"mine.py": b"def f(): ...", "demo.ipynb": notebook("import mine")}, "mine.py"),
        ({"heap.py": b"def push(): ...", "hw.ipynb": notebook("import heap\ndef f(): ...")}, "hw.ipynb"),
        ({"lab.py": notebook("def f(): ...")}, "lab.py"),
        ({"lab.ipynb.json": notebook("def f(): ...")}, "lab.ipynb.json"),
    ],
)
def test_which_of_a_notebook_and_a_source_file_is_the_program(files, origin):
    found = receive(list(files.items()), WANTED)
    assert found.origins["lab.py"] == origin and b'"cells"' not in found.files["lab.py"]


def test_a_prolog_notebook_is_prolog_and_a_python_one_is_not():
    wanted = Wanted(["lab.pl"], "prolog")
    assert receive([("a.ipynb", notebook("a(1).", language="Prolog"))], wanted).files == {
        "lab.pl": b"%% [cell 1]\na(1).\n"
    }
    with pytest.raises(Refused, match="another language than Prolog"):
        receive([("a.ipynb", notebook("x = 1"))], wanted)


@pytest.mark.parametrize(
    "data", [b"", b"{", b"[]", b'{"cells": 1}', b'{"cells": [{"cell_type": "code", "source": 1}]}']
)
def test_a_broken_notebook_is_refused(data):
    with pytest.raises(Refused, match="broken notebook"):
        receive([("lab.ipynb", data)], WANTED)
