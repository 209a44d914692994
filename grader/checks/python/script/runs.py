"""What a script is started with, as an author writes it and as a shell command."""

import shlex
from pathlib import PurePosixPath
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from grader.checks.python._shared.notation import is_number, shown
from grader.model.errors import AuthorError
from grader.model.material import Material
from grader.model.report import Value
from grader.model.text import text_of

LONGEST_INPUT = 200_000
"""Characters in one run's arguments, input and files. A finding shows them all."""
PRINTF_ESCAPES = {"\\": "\\\\", "%": "%%", "\n": "\\n", "\t": "\\t", "\r": "\\r"}


def _inside_the_folder(name: str) -> str:
    path = PurePosixPath(name)
    if not path.parts or path.is_absolute() or ".." in path.parts or not name.isprintable():
        raise ValueError(f"`{name}` is not a path inside the program's folder.")
    return str(path)


def _split(arguments: object) -> object:
    return shlex.split(arguments) if isinstance(arguments, str) else arguments


FileName = Annotated[str, AfterValidator(_inside_the_folder)]


class Stored(BaseModel):
    """A text that is kept in a file of the assignment."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    path: str = Field(alias="from", description="The file's path in the assignment's folder.")


class Example(BaseModel):
    """One run of a script."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    arguments: Annotated[tuple[str, ...], BeforeValidator(_split, json_schema_input_type=str | list[str])] = Field(
        default=(), description="A list of strings, or one string that is split as a shell splits it."
    )
    stdin: str | Stored = Field(default="", description="The standard input: a text, or `{from: PATH}`.")
    files: dict[FileName, str | Stored] = Field(
        default={}, description="Files to put beside the program, by name: each a text, or `{from: PATH}`."
    )


def _as_example(written: object) -> object:
    if is_number(written):
        raise ValueError("put the arguments in quotes, or YAML reads them as a number.")
    return {"arguments": written} if isinstance(written, str | list) else written


WrittenExample = Annotated[Example, BeforeValidator(_as_example, json_schema_input_type=str | list[str] | Example)]


class Run(Value):
    arguments: tuple[str, ...] = ()
    stdin: str = ""
    files: dict[str, str] = Field(default={})

    @classmethod
    def of(cls, example: Example, material: Material, key: str) -> Self:
        def text(written: str | Stored) -> str:
            if isinstance(written, str):
                return written
            if written.path not in material.files:
                raise AuthorError(f"there is no file `{written.path}` in the assignment's folder.", key)
            return text_of(material.files[written.path])

        files = {name: text(written) for name, written in example.files.items()}
        run = cls(arguments=example.arguments, stdin=text(example.stdin), files=files)
        if run.length > LONGEST_INPUT:
            remedy = "Put large data in a `given` file."
            raise AuthorError(f"a run has over {LONGEST_INPUT:,} characters of input. {remedy}", key)
        if taken := [name for name in files if name in material.submit]:
            raise AuthorError(f"the input file `{taken[0]}` would replace the student's file.", key)
        return run

    @classmethod
    def generated(cls, value: object, material: Material) -> Self:
        """From what a generator returned. Numbers among the arguments are written out."""
        keys = value if isinstance(value, dict) else {"arguments": value}
        arguments = keys.get("arguments", ())
        if isinstance(arguments, list | tuple):
            keys = {**keys, "arguments": [str(each) if is_number(each) else each for each in arguments]}
        try:
            if isinstance(value, str):  # arguments, or input?
                raise ValueError(value)
            example = Example.model_validate(keys)
        except ValueError:
            wanted = (
                "a tuple of arguments, or a dict with any of `arguments`, `stdin` (a text) and `files` (texts by name)"
            )
            raise AuthorError(f"the generator returns `{shown(value, 80)}`. Return {wanted}.", "inputs") from None
        return cls.of(example, material, "inputs")

    @property
    def length(self) -> int:
        return sum(len(each) + 1 for each in (*self.arguments, self.stdin, *self.files.values()))

    def sent(self) -> object:
        return self.arguments, self.stdin, self.files

    def command(self, file: str, seed: int | None = None) -> str:
        """For a POSIX shell, on one line. With a seed, `random` draws as it did in the sandbox."""
        start = _word(file)
        if seed is not None:
            seeded = f"import random, runpy; random.seed({seed}); runpy.run_path({file!r}, run_name='__main__')"
            start = f"-c {shlex.quote(seeded.replace(chr(39), chr(34)))}"
        command = " ".join(["python3", start, *map(_word, self.arguments)])
        return f"{_printf(self.stdin)} | {command}" if self.stdin else command

    def preparation(self) -> list[str]:
        """The commands that make its files."""
        folders = {str(PurePosixPath(name).parent) for name in self.files} - {"."}
        lines = [f"mkdir -p {_word(folder)}" for folder in sorted(folders)]
        return lines + [f"{_printf(text)} > {_word(name)}" for name, text in self.files.items()]


def _word(text: str) -> str:
    return shlex.quote(text) if text.isprintable() else f'"$({_printf(text)})"'


def _printf(text: str) -> str:
    """A command that prints the text. Unlike a here-document, it survives being indented."""

    def escaped(letter: str) -> str:
        if letter in PRINTF_ESCAPES or letter.isprintable():
            return PRINTF_ESCAPES.get(letter, letter)
        return "".join(f"\\{byte:03o}" for byte in letter.encode())

    options = "-- " if text.startswith("-") else ""
    return f"printf {options}{shlex.quote(''.join(map(escaped, text)))}"
