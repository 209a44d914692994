"""Searching for people by name, and putting names in order."""

import re
import unicodedata
from functools import cache

from anyascii import anyascii

_MOST_WORDS = 10
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue", "å": "aa"})


class NameSearch:
    """What someone typed into a search box. Case, accents, punctuation and the order of the words do not matter."""

    def __init__(self, typed: str) -> None:
        self._typed = [word for word in re.split(r"[\s,;]+", typed) if word][:_MOST_WORDS]
        self._words = [folded(word) for word in self._typed]

    def __bool__(self) -> bool:
        return bool(self._words)

    def names(self, name: str) -> bool:
        """Whether each word is a whole word of this name, or a whole part of a double one."""
        return bool(self._words) and set(self._words) <= set(_spellings(f"{name} {name.replace('-', ' ')}").split())

    def finds(self, *texts: str | None) -> bool:
        """Whether each word is part of a word of these, such as a name, a login and an id. No words find everyone."""
        if not self._words:
            return True
        text = " ".join(filter(None, texts))
        spellings = _spellings(text)
        return all(
            word in spellings if word else typed in text for word, typed in zip(self._words, self._typed, strict=True)
        )


def folded(text: str) -> str:
    """In lower case, without accents and punctuation, and with letters such as ø and ł as o and l. Spaces stay."""
    letters = text.casefold()
    if not letters.isascii():
        letters = "".join(map(_plain_letter, unicodedata.normalize("NFKD", text).casefold()))
    return re.sub(r"[^\w\s]|_", "", letters)


def may_be_same_name(first: str, second: str) -> bool:
    """Whether the two have a word in common, as a name has after a marriage or with a nickname. No name fits any."""
    words, others = (set(folded(name.replace("-", " ")).split()) for name in (first, second))
    return not words or not others or bool(words & others)


def name_order(name: str, family_name: str | None) -> tuple[str, str]:
    """A key to sort by: the family name, which is the last word unless a roster gave it."""
    return folded(family_name or name.rpartition(" ")[2]), folded(name)


def _spellings(text: str) -> str:
    """Müller is written Muller and Mueller."""
    if text.isascii():
        return folded(text)
    return f"{folded(text)} {folded(unicodedata.normalize('NFC', text).casefold().translate(_DIGRAPHS))}"


@cache
def _plain_letter(letter: str) -> str:
    """Other scripts stay as they are: 李 as `li` would find every Alice."""
    is_latin = unicodedata.name(letter, "").startswith(("LATIN", "MODIFIER LETTER"))
    return anyascii(letter).lower() if is_latin else letter
