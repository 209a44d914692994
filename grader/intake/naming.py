"""Decides which of the files that arrived is which of the files that are expected."""

import posixpath
import re
from collections.abc import Callable, Collection, Sequence
from itertools import islice

from grader.intake.limits import MAX_SOURCE_BYTES, Refused
from grader.intake.wanted import Wanted
from grader.model.files import Files, is_attachment
from grader.model.text import text_of
from grader.model.wording import listed

SUFFIXES = {"prolog": (".pl", ".pro", ".prolog", ".swi", ".plt"), "python": (".py", ".pyw")}
_OTHER_KINDS = {
    **dict.fromkeys(SUFFIXES["prolog"], "a Prolog file"),
    **dict.fromkeys(SUFFIXES["python"], "a Python file"),
    **dict.fromkeys([".c", ".cpp", ".hs", ".java", ".js", ".lisp", ".lp", ".rkt", ".sh"], "code in another language"),
    **dict.fromkeys([".csv", ".json", ".log", ".md", ".tex", ".yaml", ".yml"], "a document"),
    ".plt": "a file of tests",
}

# What browsers, file managers and learning systems add to the name of a second copy.
_COPY_MARK = re.compile(r"(\s*\(\d+\)|[ -]\d+|[ _-]+copy( \d+)?|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})$")
_LOADING = re.compile(r"^[^\S\n]*(?::-|import|from)([^\n]{0,400})", re.MULTILINE)
_LOADING_OF = r"""(?m)^[^\S\n]*+(?:import |from |:- *(?:\[|(?:consult|ensure_loaded|use_module|include)\()['"]?){}\b"""
_MOST_LOADING_LINES = 200
_BARELY_BEGUN = 5  # lines of the student's own
_MOST_COMPARED = 8  # each is read once for each of the others


class Unclear(Refused):
    """A person could settle it, by choosing among the `candidates`."""

    def __init__(self, cause: str, remedy: str, candidates: Sequence[str]) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause, self.candidates = cause, tuple(candidates)


def is_source(path: str, language: str) -> bool:
    return path.lower().removesuffix(".txt").endswith(SUFFIXES[language])


def match(
    files: Files, wanted: Wanted, notebooks: Collection[str] = (), chosen: Collection[str] = ()
) -> dict[str, str]:
    """Expected name → the path of the file that is taken for it. A name with no such file is left out.

    The files under the paths in `notebooks` hold a notebook's code. Those in `chosen` win wherever it is unclear.
    """
    expected = [name for name in wanted.files if not is_attachment(name)]
    programs = _programs(files, wanted, notebooks)
    supplied = {path for path in programs if wanted.adds_no_code(files[path])}
    own = {path: data for path, data in files.items() if path not in supplied}
    taken = _by_name(own, expected, [path for path in programs if path in own], notebooks, wanted.language, chosen)
    missing = [name for name in expected if name not in taken]
    # A starter's file often comes back beside the student's own, and counts only where there is no other.
    unworked = {path: files[path] for path in sorted(supplied)}
    starters = _by_name(unworked, missing, list(unworked), notebooks, wanted.language, chosen)

    spare = [path for path in programs if path in own and path not in taken.values()]
    spare = not_loaded(spare, [files[main] for main in (*taken.values(), *starters.values())])
    for name in missing:
        is_sole = len(missing) == 1 and not (taken and starters)
        rivals = [path for path in spare if path not in taken.values()]
        if rivals := _likely(name, rivals, files, wanted, notebooks, others=() if is_sole else missing):
            # Comments may be answers too.
            commented = [starters[name]] if name in starters and not wanted.is_untouched(files[starters[name]]) else []
            taken[name] = _only(name, [*commented, *rivals], files, chosen)
    for name, path in taken.items():
        # A starter with a stray edit, or that of an earlier version, must not win by its name alone.
        if path not in chosen and (own_lines := wanted.own_lines(files[path])) <= _BARELY_BEGUN:
            rivals = [each for each in spare if each not in taken.values()]
            rivals = _likely(name, rivals, files, wanted, notebooks, others=expected)
            rivals = [each for each in rivals if wanted.own_lines(files[each]) > max(2 * own_lines, _BARELY_BEGUN)]
            taken[name] = _only(name, [path, *rivals], files, chosen)
    taken = starters | taken
    if taken or not (left := programs or (list(files) if len(files) == 1 else [])):
        return taken
    is_renamed_starter = len(left) == 1 and left[0] in supplied and len(expected) == 1
    if picked := [path for path in left if path in chosen or is_renamed_starter]:
        return {expected[0]: picked[0]}
    if len(left) == 1 and (kind := _other_kind(left[0], wanted)):
        raise Unclear(f"{left[0]} is {kind}, going by its name.", f"This assignment expects {_listed(expected)}.", left)
    if not programs:
        return {}
    raise Unclear(
        f"This assignment expects {_listed(expected)}, and it is not clear what to take from {_listed(left)}.",
        "Rename the files and hand them in again.",
        left if len(expected) == 1 else (),
    )


def _programs(files: Files, wanted: Wanted, notebooks: Collection[str]) -> list[str]:
    """The files that may hold the program. A file that comes alone was chosen on purpose."""
    usable = [path for path in files if path in notebooks or not _other_kind(path, wanted)]
    sources = [path for path in usable if path in notebooks or is_source(path, wanted.language)]
    plain = [path for path in usable if posixpath.splitext(path.lower())[1] in ("", ".txt")]
    if sources and all(wanted.adds_no_code(files[path]) for path in sources):
        sources += [
            path
            for path in plain
            if path not in sources and any(wanted.defines_asked(files[path], name) for name in wanted.asked)
        ]
    return sources or plain or (usable if len(files) == 1 else [])


def _other_kind(path: str, wanted: Wanted) -> str | None:
    """What the name says that the file is, if that is not what the assignment asks for."""
    suffix = posixpath.splitext(_COPY_MARK.sub("", path.lower()[-255:]).removesuffix(".txt"))[1]
    is_asked_for = any(name.lower().endswith(suffix) for name in wanted.files)
    if is_asked_for or (suffix in SUFFIXES[wanted.language] and suffix != ".plt"):
        return None
    return _OTHER_KINDS.get(suffix)


def _by_name(
    files: Files,
    expected: Sequence[str],
    programs: Sequence[str],
    notebooks: Collection[str],
    language: str,
    chosen: Collection[str],
) -> dict[str, str]:
    def is_copy(path: str, name: str) -> bool:
        return posixpath.splitext(posixpath.basename(name).lower())[0] in _stems(path, language)

    # From the surest likeness to the loosest, so that `family.pl` wins over `Family (1).pl`.
    rounds: list[tuple[Sequence[str], Callable[[str, str], bool]]] = [
        (list(files), lambda path, name: f"/{path}".endswith(f"/{name}")),
        (list(files), lambda path, name: posixpath.basename(path) == posixpath.basename(name)),
        (programs, lambda path, name: posixpath.basename(path).lower() == posixpath.basename(name).lower()),
        ([path for path in programs if path not in notebooks], is_copy),
        (programs, is_copy),
    ]
    taken: dict[str, str] = {}
    for paths, is_like in rounds:
        # The longest first, so that `part-2 (1).pl` is `part-2.pl` rather than `part.pl`.
        for name in sorted(expected, key=len, reverse=True):
            alike = [path for path in paths if is_like(path, name) and path not in taken.values()]
            if alike and name not in taken:
                # Backups go in folders.
                depth = min(path.count("/") for path in alike)
                taken[name] = _only(name, sorted(path for path in alike if path.count("/") == depth), files, chosen)
    return taken


def _likely(
    name: str, paths: Sequence[str], files: Files, wanted: Wanted, notebooks: Collection[str], others: Collection[str]
) -> list[str]:
    """The files of unlike names that could be `name`. While `others` are open too, a file must show which it is."""

    def fits(path: str, expected: str) -> bool:
        is_named_so = not wanted.asked and _stem(expected).lower() in _stem(path).lower()
        return is_named_so or wanted.defines_asked(files[path], expected)

    def is_accessory(path: str) -> bool:
        """A given file, or one that tests the program or tries it out."""
        loads_it = re.search(_LOADING_OF.format(re.escape(_stem(name))), text_of(files[path][:MAX_SOURCE_BYTES]))
        is_given = "given" in path.split("/")[:-1]
        return is_given or bool((loads_it or wanted.is_extra(path)) and not wanted.defines_asked(files[path], name))

    paths = [path for path in paths if not is_accessory(path)]
    if others:
        return [path for path in paths if [each for each in others if fits(path, each)] == [name]]
    paths = [path for path in paths if path not in notebooks or fits(path, name) or not wanted.asked] or paths
    paths = _main_files(paths, files) or paths
    paths = [path for path in paths if wanted.defines_asked(files[path], name)] or paths
    return [path for path in paths if path not in notebooks] or paths


def _main_files(paths: Sequence[str], files: Files) -> list[str]:
    """Without those that one of the others loads."""
    if len(paths) > _MOST_COMPARED:
        return list(paths)
    return [path for path in paths if not_loaded([path], [files[other] for other in paths if other != path])]


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def _stems(path: str, language: str) -> set[str]:
    """A name in lower case, and what is left as its suffixes and copy marks come off one by one."""
    stems = [posixpath.basename(path).lower().strip()[-255:]]
    for stem in stems:
        suffixes = (".txt", ".ipynb", *SUFFIXES[language])
        stems.extend({_COPY_MARK.sub("", stem), *(stem.removesuffix(suffix) for suffix in suffixes)} - {stem})
    return set(stems)


def _only(name: str, paths: Sequence[str], files: Files, chosen: Collection[str]) -> str:
    """The one file that is `name`, or any of several that are the same."""
    paths = [path for path in paths if path in chosen] or paths
    if len({files[path] for path in paths}) > 1:
        raise Unclear(f"Each of {_listed(paths)} could be {name}, and they differ.", "Hand in only one of them.", paths)
    return paths[0]


def not_loaded(paths: Sequence[str], programs: Sequence[bytes]) -> list[str]:
    """The files that no program seems to load. Renaming any other would break that program."""
    if not paths:
        return []
    texts = (text_of(program[:MAX_SOURCE_BYTES]) for program in programs)
    loading = "\n".join(line[1] for text in texts for line in islice(_LOADING.finditer(text), _MOST_LOADING_LINES))
    words = set(re.findall(r"\w+", loading))
    stems = {path: _stem(path) for path in paths}
    return [
        path for path, stem in stems.items() if not (words.issuperset(re.findall(r"\w+", stem)) and stem in loading)
    ]


def _listed(names: Sequence[str]) -> str:
    return listed([*names[:5], f"{len(names) - 5} more"] if len(names) > 6 else names)
