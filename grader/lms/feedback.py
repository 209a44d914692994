"""Names for feedback files."""

import re
from collections import Counter


class FeedbackNames:
    """Each is safe in any folder or zip, and differs from the others even where letter case does not count."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def of(self, stem: str) -> str:
        safe = re.sub(r"[^\w.@ +-]+", "-", stem).strip(". ").encode()[:230].decode(errors="ignore") or "student"
        self._used[safe.casefold()] += 1
        times = self._used[safe.casefold()]
        return f"{safe}.html" if times == 1 else f"{safe}~{times}.html"
