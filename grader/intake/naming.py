"""Decides which of the files that arrived is which of the files that are expected."""

import posixpath
import re
from collections.abc import Callable, Sequence
from itertools import islice

from grader.intake.limits import MAX_SOURCE_BYTES, Refused
from grader.model.files import Files
from grader.model.text import text_of
from grader.model.wording import listed

SUFFIXES = {"prolog": (".pl", ".pro", ".prolog", ".swi", ".plt"), "python": (".py", ".pyw")}

# What browsers, file managers and learning systems add to the name of a second copy.
_COPY_MARK = re.compile(r"(\s*\(\d+\)|[ -]\d+|[ _-]+copy( \d+)?|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$")
_LOADING = re.compile(r"^[^\S\n]*(?::-|import|from)([^\n]{0,400})", re.MULTILINE)
_MOST_LOADING_LINES = 200
_MOST_COMPARED = 8  # each is read once for each of the others


def is_source(path: str, language: str) -> bool:
    return path.lower().removesuffix(".txt").endswith(SUFFIXES[language])


def match(files: Files, expected: Sequence[str], language: str) -> dict[str, str]:
    """Expected name → the path of the file that is taken for it. A name with no such file is left out."""
    sources = [path for path in files if is_source(path, language)]
    # A starter's tests bear the program's name, and come back with it.
    sources = [path for path in sources if not path.lower().endswith(".plt")] or sources
    plain = [path for path in files if posixpath.splitext(path.lower())[1] in ("", ".txt")]

    def is_copy(path: str, name: str) -> bool:
        return posixpath.splitext(posixpath.basename(name).lower())[0] in _stems(path, language)

    # From the surest likeness to the loosest, so that `family.pl` wins over `Family (1).pl`.
    rounds: list[tuple[Sequence[str], Callable[[str, str], bool]]] = [
        (list(files), lambda path, name: posixpath.basename(path) == posixpath.basename(name)),
        (sources, lambda path, name: posixpath.basename(path).lower() == posixpath.basename(name).lower()),
        (sources or plain, is_copy),
    ]
    taken: dict[str, str] = {}
    for paths, is_like in rounds:
        # The longest first, so that `part-2 (1).pl` is `part-2.pl` rather than `part.pl`.
        for name in sorted(expected, key=len, reverse=True):
            alike = [path for path in paths if is_like(path, name) and path not in taken.values()]
            if alike and name not in taken:
                taken[name] = _choose(name, alike, files)

    missing = [name for name in expected if name not in taken]
    spare = [path for path in sources or plain if path not in taken.values()]
    spare = not_loaded(spare, [files[main] for main in taken.values()])
    spare = _main_files(spare, files) or spare
    if len(missing) == 1 and len(spare) == 1:
        taken[missing[0]] = spare[0]
    elif spare and not taken:
        raise Refused(
            f"This assignment expects {_listed(expected)}, and it is not clear what to take from {_listed(spare)}. "
            "Rename the files and hand them in again."
        )
    return taken


def _main_files(paths: Sequence[str], files: Files) -> list[str]:
    """Without the course's own files, and without those that one of the others loads."""
    own = [path for path in paths if "given" not in path.split("/")[:-1]]
    if len(own) > _MOST_COMPARED:
        return own
    return [path for path in own if not_loaded([path], [files[other] for other in own if other != path])]


def _stems(path: str, language: str) -> list[str]:
    """A name in lower case, and what is left as its suffixes and copy marks come off one by one."""
    stems = [posixpath.basename(path).lower().strip()[-255:]]
    for stem in stems:
        shorter = [_COPY_MARK.sub("", stem), *(stem.removesuffix(suffix) for suffix in (".txt", *SUFFIXES[language]))]
        stems.extend(set(shorter) - {stem})
    return stems


def _choose(name: str, paths: Sequence[str], files: Files) -> str:
    """The outermost of several copies, since backups go in folders. Different copies side by side are refused."""
    paths = [path for path in paths if f"/{path}".endswith(f"/{name}")] or paths
    depth = min(path.count("/") for path in paths)
    outermost = sorted(path for path in paths if path.count("/") == depth)
    if len({files[path] for path in outermost}) > 1:
        raise Refused(f"Each of {_listed(outermost)} could be {name}, and they differ. Hand in only one of them.")
    return outermost[0]


def not_loaded(paths: Sequence[str], programs: Sequence[bytes]) -> list[str]:
    """The files that no program seems to load. Renaming any other would break that program."""
    if not paths:
        return []
    texts = (text_of(program[:MAX_SOURCE_BYTES]) for program in programs)
    loading = "\n".join(line[1] for text in texts for line in islice(_LOADING.finditer(text), _MOST_LOADING_LINES))
    words = set(re.findall(r"\w+", loading))
    stems = {path: posixpath.splitext(posixpath.basename(path))[0] for path in paths}
    return [
        path for path, stem in stems.items() if not (words.issuperset(re.findall(r"\w+", stem)) and stem in loading)
    ]


def _listed(names: Sequence[str]) -> str:
    return listed([*names[:5], f"{len(names) - 5} more"] if len(names) > 6 else names)
