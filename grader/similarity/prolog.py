"""The clauses of a Prolog file, as tokens."""

from collections.abc import Iterator
from typing import Any, ClassVar

from pygments.lexer import inherit
from pygments.lexers.prolog import PrologLexer
from pygments.token import Comment, Name, Number, Operator, Punctuation, String, Text

from grader.similarity.units import Token, Unit

SUFFIXES = (".pl", ".pro", ".prolog")
_WORD_OPERATORS = frozenset({"is", "mod", "rem", "div", "xor", "in", "ins"})


class _Lexer(PrologLexer):
    """Pygments' lexer, but for the rules under which spacing changes the tokens or hides a full stop."""

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (r"\s+", Text),
            (r"/\*[\s\S]*?(?:\*/|\Z)", Comment),
            (r"\.(?=\s|%|/\*|\Z)", Punctuation.End),
            (r"[A-Z_]\w*", Name.Variable),
            (r"[a-z]\w*", Name),
            (r"0'(?:\\.|''|.)|\d+(?:\.\d+)?", Number),
            (r"'(?:''|\\.|[^'\\\n])*'", Name),
            (r"[#&*+\-./:<=>?@\\^~]+", Operator),
            inherit,
        ]
    }


def units(source: str) -> list[Unit]:
    clauses = list(_clauses(source))
    defined = {clause[0].text for clause in clauses}
    return [_keep_library_calls(clause, defined) for clause in clauses]


def _clauses(source: str) -> Iterator[Unit]:
    clause: Unit = []
    line = 1
    for _, kind, text in _Lexer().get_tokens_unprocessed(source):
        if kind is Punctuation.End:
            if clause:
                yield clause
            clause = []
        elif kind is Name.Variable:
            # A name used once reads as `_`, and every `_` is a variable of its own.
            clause.append(Token(f"_{len(clause)}" if text == "_" else text, line, chosen=True))
        elif kind is Name or kind is String.Atom:
            clause.append(Token(text, line, chosen=text not in _WORD_OPERATORS))
        elif kind is String.Double:
            clause.append(Token('""', line))
        elif kind is not Text and kind not in (Comment, Comment.Single):
            clause.append(Token(text, line))
        line += text.count("\n")
    if clause:
        yield clause


def _keep_library_calls(clause: Unit, defined: set[str]) -> Unit:
    """A goal that the file does not define cannot be renamed, so its name is evidence."""
    kept = []
    holds_data: list[bool] = []
    previous = Token("", 0)
    for token in clause:
        if token.text in ("(", "[", "{"):
            holds_data.append(token.text == "[" or previous.chosen or any(holds_data[-1:]))
        elif token.text in (")", "]", "}"):
            del holds_data[-1:]
        is_goal = previous.text in (":-", ",", ";", "->", "\\+", "(") and not any(holds_data[-1:])
        from_library = is_goal and token.text[0].islower() and token.text not in defined
        kept.append(token._replace(chosen=False) if from_library else token)
        previous = token
    return kept
