import pytest

from grader.model.text import source_bytes, source_text


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "shift_jis", "utf-8"])
def test_a_python_file_is_read_and_written_in_the_encoding_that_it_declares(encoding):
    text = f"#!/usr/bin/python3\n# -*- coding: {encoding} -*-\nWORD = 'да'\n"
    assert source_text("a.py", text.replace("\n", "\r\n").encode(encoding)) == text
    assert source_bytes("a.py", text) == text.encode(encoding)


def test_other_files_declare_nothing():
    text = "# coding: cp1251\nда\n"
    assert source_text("README.md", text.encode()) == text
    assert source_bytes("README.md", text) == text.encode()


@pytest.mark.parametrize("encoding", ["unknown", "zlib", "rot13", "punycode", "unicode_escape"])
def test_a_declaration_that_gives_no_text_is_passed_over(encoding):
    text = f"# coding: {encoding}\nx = '\\udc80'\n"
    assert source_text("a.py", text.encode()) == text
