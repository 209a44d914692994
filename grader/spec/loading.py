"""From a folder's files to an `Assignment`, or to every mistake in them."""

import re
from typing import Any

from pydantic import ValidationError

from grader import checks
from grader.checks.base import AnyProblem
from grader.model.errors import BadAssignment, Mistake
from grader.model.files import Files, is_attachment, is_clutter
from grader.model.material import From, Generated, Material
from grader.model.runner import Language
from grader.model.wording import suggestion
from grader.spec.assignment import Assignment, source_of
from grader.spec.document import MOST_CHARACTERS, Document, KeyPath
from grader.spec.folder import SUPPORT, YAML, canonical
from grader.spec.keys import PROBLEM_ID, FromSupport, TopLevel, keys_of
from grader.spec.validation_messages import MOST_MISTAKES, validation_messages

INDICATOR = re.compile(r".+//?\s*\d+")


def load(files: Files, name: str) -> Assignment:
    """Raises `BadAssignment`, with the file, line and remedy of each mistake."""
    written_as: dict[str, str] = {}
    for path in sorted(files):
        if is_clutter(canonical(path)):
            continue
        if (other := written_as.setdefault(canonical(path), path)) != path:
            raise BadAssignment([Mistake(path, None, f"`{other}` stands for the same file. Remove one of them.")])
    if YAML not in written_as:
        raise BadAssignment([Mistake(YAML, None, "there is no such file at the top of the assignment's folder.")])
    document = Document(files[written_as[YAML]], written_as[YAML])
    return _Loader({path: files[written] for path, written in written_as.items()}, document).assignment(name)


class _Loader:
    """Goes on after a mistake wherever it can, so that the author sees them all at once."""

    def __init__(self, files: Files, document: Document) -> None:
        self.files = files
        self.document = document
        self.mistakes: list[Mistake] = []

    def assignment(self, name: str) -> Assignment:
        top = self.top_level()
        material = self.material(top)
        if "\0" in top.title:
            self.blame(("title",), "a title cannot hold the character `\\0`. Remove it.")
        self.check_defaults(top)
        problems = {id_: self.problem(id_, keys, top) for id_, keys in top.problems.items()}
        self.check_submit(top.submit, needs_solution=not all(each and each.by_hand for each in problems.values()))
        if all(each and each.bonus for each in problems.values()):
            message = "every problem is a `bonus`, so it is out of 0 points. Remove the key from at least one."
            self.blame(source_of(self.document, next(iter(problems)), ("bonus",)), message)
        if self.mistakes:
            raise self.refusal()
        whole = {id_: problem for id_, problem in problems.items() if problem is not None}
        return Assignment(name, top.title, whole, material, self.document)

    def blame(self, path: KeyPath, message: str) -> None:
        if (mistake := self.document.mistake(path, message)) not in self.mistakes:
            self.mistakes.append(mistake)
        if len(self.mistakes) >= MOST_MISTAKES:
            raise self.refusal()

    def refusal(self) -> BadAssignment:
        return BadAssignment(sorted(self.mistakes, key=lambda mistake: mistake.line or 0))

    def top_level(self) -> TopLevel:
        if not isinstance(self.document.value, dict):
            self.blame((), "expected keys and values, starting with `format: 1`. `grader new` drafts such a file.")
            raise self.refusal()
        # A heading with nothing under it, such as `types:`, says nothing.
        optional = {key for key, field in TopLevel.model_fields.items() if not field.is_required()}
        data = {key: value for key, value in self.document.value.items() if value is not None or key not in optional}
        if isinstance(data.get("title"), int | float):
            data["title"] = self.document.written(("title",))
        if data.get("format") == "1":
            data["format"] = 1
        if isinstance(data.get("language"), str):
            data["language"] = data["language"].lower()
        try:
            return TopLevel.model_validate(data)
        except ValidationError as error:
            for place, message in validation_messages(error, TopLevel, data):
                self.blame(place, message)
            raise self.refusal() from None

    def material(self, top: TopLevel) -> Material:
        for key in ("extends", "own_facts", "databases"):
            if top.language != "prolog" and getattr(top, key):
                self.blame((key,), f"`{key}` is for Prolog assignments only. Remove it.")
        if top.language != "prolog" and "dialect" in top.model_fields_set:
            self.blame(("dialect",), "`dialect` is for Prolog assignments only. Remove it.")
        for key in ("extends", "own_facts"):
            for index, predicate in enumerate(getattr(top, key)):
                if not INDICATOR.fullmatch(predicate):
                    self.blame((key, index), f"write `{predicate}` with its arity, as in `likes/2`.")
                elif key == "own_facts" and predicate in top.extends:
                    self.blame((key, index), f"`{predicate}` is under `extends` too. Remove one.")
        return Material(
            language=top.language,
            files=self.files,
            submit=tuple(top.submit),
            given=self.loaded(top.given, ("given",)),
            extends=tuple(map(_as_predicate, top.extends)),
            own_facts=tuple(dict.fromkeys(map(_as_predicate, top.own_facts))),
            databases=self.loaded(top.databases, ("databases",)),
            types={name: self.alternatives(name, value) for name, value in top.types.items()},
            dialect=top.dialect,
            problem_count=len(top.problems),
        )

    def check_submit(self, names: list[str], *, needs_solution: bool) -> None:
        held = [path.removeprefix("solution/") for path in self.files if path.startswith("solution/")]
        first = {name: index for index, name in reversed(list(enumerate(names)))}
        for index, name in enumerate(names):
            if first[name] != index:
                self.blame(("submit", index), f"`{name}` is listed twice. Remove one.")
            elif not all(name.split("/")) or is_clutter(name) or "\0" in name:
                self.blame(("submit", index), f"`{name}` must be a plain file name, such as `lists.pl`.")
            elif name not in held and needs_solution and not is_attachment(name):
                remedy = suggestion(name, held) if held else ". Put your solution there."
                self.blame(("submit", index), f"there is no `solution/{name}`{remedy}")

    def loaded(self, written: list[str], place: KeyPath) -> tuple[str, ...]:
        """Paths of files that will be loaded beside a student's code."""
        paths = tuple(map(canonical, written))
        for index, path in enumerate(paths):
            if path in (SUPPORT, YAML) or path.startswith(("solution/", "samples/")):
                self.blame((*place, index), f"`{path}` must never be loaded beside a student's code. Use `given/`.")
            elif path not in self.files:
                usable = [other for other in self.files if not other.startswith(("solution/", "samples/", YAML))]
                self.blame((*place, index), f"there is no file `{path}`{suggestion(path, usable)}")
        return paths

    def alternatives(self, name: str, value: Any) -> tuple[str, ...] | From:
        """Alternatives are passed on as they were written: `true`, `007` and `[]` mean something to the language."""
        place = ("types", name)
        if isinstance(value, FromSupport):
            return self.from_support(place, value)
        if not isinstance(value, list):
            return (self.document.written(place),)
        if not value:
            self.blame(place, f"the type `{name}` has no alternatives. For the empty list, write `'[]'` in quotes.")
        return tuple(self.document.written((*place, index)) for index in range(len(value)))

    def from_support(self, place: KeyPath, keys: FromSupport) -> From:
        if (keys.predicate is None) == (keys.generator is None):
            self.blame(place, "write either `{from: NAME}` or `{generator: NAME}`.")
        elif keys.generator is None and keys.near:
            self.blame((*place, "near"), "`near` is for a `generator`. Remove it.")
        elif SUPPORT not in self.files:
            key, needed = ("generator", f"{keys.generator}/2") if keys.generator else ("from", f"{keys.predicate}/1")
            self.blame(place, f"`{key}` needs a file `{SUPPORT}` that defines `{needed}`. Add it.")
        return From(keys.predicate or "") if keys.generator is None else Generated(keys.generator, keys.near)

    def problem(self, id_: str, own: Any, top: TopLevel) -> AnyProblem | None:
        place = ("problems", id_)
        if not re.fullmatch(PROBLEM_ID, id_):
            self.blame(place, f"`{id_}` cannot be a problem's id. Use up to 64 letters, digits, `_`, `-` and `.`.")
        own = {} if own is None else own
        if not isinstance(own, dict):
            self.blame(place, f"`{id_}` must hold keys and values, each on an indented line as `key: value`.")
            return None
        model = self.check_of(id_, own, top)
        if model is None:
            return None
        data = {key: value for key, value in top.defaults.items() if key in keys_of(model)} | own
        databases = data.get("databases")
        if isinstance(databases, list) and all(isinstance(path, str) for path in databases):
            data["databases"] = list(self.loaded(databases, source_of(self.document, id_, ("databases",))))
        try:
            return model.model_validate(data)
        except ValidationError as error:
            for key, message in validation_messages(error, model, data):
                self.blame(source_of(self.document, id_, key), message)
            return None

    def check_of(self, id_: str, own: dict[str, Any], top: TopLevel) -> type[AnyProblem] | None:
        name = own.get("check", top.defaults.get("check"))
        known = checks.names(top.language)
        if name in known:
            return checks.problem_type(top.language, name)
        other: Language = "python" if top.language == "prolog" else "prolog"
        if name is None:
            message = f"`{id_}` needs a `check`, here or in `defaults`{suggestion('', known)}"
        elif name in checks.names(other):
            message = f"the check `{name}` is for `language: {other}`{suggestion('', known)}"
        else:
            message = f"unknown check `{name}`{suggestion(str(name), known)}"
        self.blame(source_of(self.document, id_, ("check",)), message)
        return None

    def check_defaults(self, top: TopLevel) -> None:
        """Reject a key in `defaults` that no check of the language takes."""
        if len(str(top.defaults)) * len(top.problems) > MOST_CHARACTERS:
            self.blame(("defaults",), "the defaults are too long for so many problems. Split the assignment.")
            raise self.refusal()
        if "check" in top.defaults and not self.check_of("", {}, top):
            raise self.refusal()
        names = checks.names(top.language)
        used = [own.get("check") for own in (top.defaults, *top.problems.values()) if isinstance(own, dict)]
        known: list[str] = []
        # Importing a check takes time, so those in use come first.
        for name in sorted(names, key=lambda name: name not in used):
            if set(top.defaults) <= set(known):
                return
            known += keys_of(checks.problem_type(top.language, name))
        if unknown := [key for key in top.defaults if key not in known]:
            for key in unknown:
                self.blame(("defaults", key), f"unknown key `{key}`{suggestion(key, known)}")
            raise self.refusal()  # or every problem would be blamed for lacking the key that was meant


def _as_predicate(indicator: str) -> str:
    """The grammar rule `noun//0` is the predicate `noun/2`."""
    return re.sub(r"(?<=.)//\s*(\d+)$", lambda rule: f"/{int(rule[1]) + 2}", indicator)
