import sys

from grader.checks import prolog
from tests.conftest import ROOT
from tests.fixtures.docs import blocks


def test_the_module_that_the_architecture_shows_is_a_working_check(build, tmp_path, monkeypatch):
    (block,) = blocks(ROOT / "docs/architecture.md", "python")
    (tmp_path / "defines.py").write_text(block.content)
    monkeypatch.setattr(prolog, "__path__", [*prolog.__path__, str(tmp_path)])
    yaml = "format: 1\ntitle: T\nlanguage: prolog\nsubmit: [a.pl]\nproblems: {p: {check: defines, name: hello}}\n"
    try:
        built = build(yaml, {"solution/a.pl": "hello."})
        assert (built.kinds("hello(world)."), built.kinds("goodbye.")) == ([], ["not_defined"])
    finally:
        sys.modules.pop("grader.checks.prolog.defines", None)
