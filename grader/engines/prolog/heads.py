"""Finds the predicate names that Prolog source defines, without loading it."""

import re
from collections.abc import Iterable

NOT_CODE = re.compile(r"""\b0'(?:\\.|''|.)|%.*|/\*(?s:.*?)(?:\*/|\Z)|(['"`])(?:\\(?s:.)|(?!\1)[^\\\n])*+\1?""")
"""A character code, a comment or a quoted text."""
HEAD = re.compile(r"(?:\A|(?<!=\.)\.\s)\s*+(?:\w++:)?([a-z]\w*)|\bassert[az]?\([(\s]*+([a-z]\w*)")


def defined_names(sources: Iterable[str]) -> set[str]:
    """The names that start a clause, or one that is asserted."""
    return {head or asserted for source in sources for head, asserted in HEAD.findall(NOT_CODE.sub(" ", source))}
