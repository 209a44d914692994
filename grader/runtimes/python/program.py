"""The submitted files, imported as often as a case needs them fresh."""

from __future__ import annotations

import os
import sys

from .instrumentation import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec, SourceFileLoader
    from importlib.util import module_from_spec, spec_from_file_location
    from types import CodeType, ModuleType
    from typing import Any
else:  # importlib's own, from where the interpreter has them loaded already
    from _frozen_importlib import module_from_spec
    from _frozen_importlib_external import SourceFileLoader, spec_from_file_location

WORK = os.getcwd()
RUNTIME = os.path.dirname(os.path.dirname(__file__))
FOLDER = f"{WORK}/program"


class Program:
    """The finder of the program's modules."""

    def __init__(
        self, texts: dict[str, str], files: dict[str, bytes], submitted: list[str], adapter: str | None
    ) -> None:
        self._texts = texts
        self.adapter = adapter
        """The key of the author's adapter in `texts`. It is loaded last, and is in no folder."""
        self._files = files
        packages_last = sorted(texts, key=lambda path: path.endswith("/__init__.py"))  # and so ahead of a module
        self._paths = {_module_name(path): path for path in packages_last if path != adapter}
        self._submitted = [_module_name(path) for path in submitted]
        self._imported: list[str] = []
        self._attributes: dict[str, dict[str, Any]] = {}
        """What each module holds before its code runs."""
        self._laid_out: object = None
        self._is_script = False
        self.sources: dict[str, Source] = {}
        """By the file name that their frames have."""
        self.skipped: set[tuple[str, int]] = set()
        """Top-level statements that never ended or took the process down, by file and line."""
        self.watcher: Callable[[Source, int, Callable[[], None]], None] | None = None
        """Runs each top-level statement in place of the loader."""

    def source(self, path: str) -> Source:
        name = f"{FOLDER}/{path}"
        if name not in self.sources:
            self.sources[name] = Source(name, self._texts[path])
        return self.sources[name]

    def leave_out(self, path: str) -> None:
        self._submitted.remove(_module_name(path))

    def import_libraries(self) -> None:
        """Import once, for all workers, what the program will ask for. This runs none of its code."""
        pending, seen = [*self._submitted], set()
        if self.adapter:
            pending += sorted(self.source(self.adapter).imports)
        while pending:
            name = pending.pop()
            if name in seen:
                continue
            seen.add(name)
            try:
                if name in self._paths:
                    pending += sorted(self.source(self._paths[name]).imports)
                elif name.partition(".")[0] not in self._paths:
                    __import__(name)
            except BaseException:  # the program's own import will meet it again
                continue

    def lay_out(self) -> None:
        """Put the files in the working folder, and remove what an earlier worker left there."""
        if self._laid_out == _listing():
            return
        if os.path.lexists(FOLDER):
            import shutil

            shutil.rmtree(FOLDER)
        os.mkdir(FOLDER)
        for path, data in self._files.items():
            os.makedirs(os.path.dirname(f"{FOLDER}/{path}"), exist_ok=True)
            with open(f"{FOLDER}/{path}", "wb") as file:
                file.write(data)
        self._laid_out = _listing()

    def keep_layout(self) -> None:
        """Count the files that the import wrote as part of the clean working folder."""
        self._laid_out = _listing()

    def _enter(self) -> None:
        """Make this process look as if it had been started in the program's folder."""
        sys.argv = [self._paths[name] for name in self._submitted[:1]]
        sys.path.insert(0, FOLDER)
        sys.meta_path.insert(0, self)
        for name in self._paths:
            sys.modules.pop(name, None)

    def forget(self) -> None:
        while self._imported:
            sys.modules.pop(self._imported.pop(), None)

    def load(self) -> list[ModuleType]:
        """Import the submitted modules anew, and then the adapter."""
        if self not in sys.meta_path:
            self._enter()
        self.forget()
        modules = [sys.modules.get(name) or self._import(name) for name in self._submitted]
        return [*modules, self._import_adapter(self.adapter)] if self.adapter else modules

    def run_as_main(self, path: str, arguments: tuple[str, ...]) -> None:
        """As `python PATH` does: the first statement that fails ends it, here or in a module that it imports."""
        self._enter()
        self._is_script = True
        sys.argv = [path.strip("<>"), *arguments]
        module = sys.modules["__main__"] = type(sys)("__main__")
        module.__file__ = f"{FOLDER}/{sys.argv[0]}"
        if path != self.adapter:
            sys.path[0] = os.path.dirname(module.__file__)
        self.run_statements(module, path)

    def _import_adapter(self, path: str) -> ModuleType:
        """Under its file's name, so that tests can import it, unless that would hide another module."""
        name = _module_name(path.strip("<>")).rpartition(".")[2]
        if name in self._paths or name in sys.modules:
            name = "__adapter__"
        module = sys.modules[name] = type(sys)(name)
        module.__file__ = f"{FOLDER}/{name}.py"
        self.run_statements(module, path)
        return module

    def _import(self, name: str) -> ModuleType:
        if "." in name:  # its packages come first
            __import__(name)
            return sys.modules[name]
        # What `import` does, less the search, the locks and a new spec, which would cost more than most cases.
        if name not in self._attributes:
            spec = self.find_spec(name)
            assert spec is not None
            self._attributes[name] = module_from_spec(spec).__dict__
        module = sys.modules[name] = type(sys)(name)
        module.__dict__.update(self._attributes[name])
        self.run_statements(module, self._paths[name])
        return module

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._paths:
            return None
        loader = Loader(name, self._paths[name], self)
        return spec_from_file_location(name, loader.path, loader=loader)

    def run_statements(self, module: ModuleType, path: str) -> None:
        self._imported.append(module.__name__)
        source = self.source(path)
        namespace: dict[str, Any] = module.__dict__
        if self._is_script:
            exec(source.whole(), namespace)
            return
        statements = source.statements
        for number in range(len(statements)):
            line, code = statements[number]
            if self.skipped and (source.path, line) in self.skipped:
                continue
            try:
                if self.watcher:
                    self.watcher(source, line, lambda: exec(code, namespace))  # noqa: B023 - called at once
                else:
                    exec(code, namespace)
            except ImportError:
                statements = source.lenient()
            except BaseException:  # reported once, by the first import
                continue


class Loader(SourceFileLoader):
    """CPython's loader, but with code that counts its steps, and with an import that outlives a failed statement."""

    def __init__(self, name: str, file: str, program: Program) -> None:
        super().__init__(name, f"{FOLDER}/{file}")
        self._file, self._program = file, program

    def get_code(self, fullname: str) -> CodeType:
        return self._program.source(self._file).whole()

    def exec_module(self, module: ModuleType) -> None:
        self._program.run_statements(module, self._file)


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _listing() -> list[tuple[str, int]]:
    paths = [f"{folder}/{name}" for folder, _, names in os.walk(FOLDER) for name in [".", *names]]
    return [(path, os.lstat(path).st_ctime_ns) for path in paths]
