"""Drafts a Python assignment. Whatever the solution leaves open becomes a question in the draft."""

import ast
from functools import cached_property, partial
from pathlib import PurePath
from typing import Any

from pydantic import ValidationError

from grader import checks
from grader.authoring.drafting.draft import Ask, Draft, Question
from grader.authoring.drafting.python.calls import Recorded, recorded_calls
from grader.authoring.drafting.python.function_problem import FunctionDrafter, FunctionProblem, Keys, unwritten
from grader.authoring.drafting.python.guesses import NO_CHECK, guesses_for
from grader.authoring.drafting.python.solution import Solution, names_in, parameters_of
from grader.authoring.drafting.python.starter import starter
from grader.checks.base import Bench
from grader.checks.python._shared.program import given_files
from grader.model.errors import AuthorError, BadInput
from grader.model.material import Material
from grader.model.runner import Runner
from grader.model.wording import as_code, listed
from grader.spec.document import Document

QUICKLY = {"cases": 0, "budget": 3_000_000}
"""Keys for trying a `function` problem out."""
GENERATORS = '"""Each generator returns the arguments of one call, as a tuple. `size` rises from 0."""'


def fill(draft: Draft, ask: Ask, runner: Runner) -> None:
    solution = Solution(draft.file, draft.solution)
    given = tuple(f"given/{name}" for name in draft.given)
    material = Material("python", draft.folder(), (draft.file,), given, (), (), {})
    with Bench(material, material.solution, runner) as bench:
        _Drafter(draft, solution, ask, bench).fill()


class _Drafter:
    def __init__(self, draft: Draft, solution: Solution, ask: Ask, bench: Bench) -> None:
        self._draft, self._solution, self._ask, self._bench = draft, solution, ask, bench
        self._generator_file = "more_cases.py" if "cases.py" in (draft.file, *draft.given) else "cases.py"
        self._generators: list[str] = []

    def fill(self) -> None:
        draft, solution = self._draft, self._solution
        draft.statement += filter(None, [ast.get_docstring(solution.tree), f"Hand in your work as `{draft.file}`."])
        graded = [name for name in solution.functions if self._add_function(name)]
        graded = graded or [name for name in solution.classes if self._add_class(name)]
        if not graded:
            self._add_script()
            return
        if any(names_in(each) & {"input", "sys"} for each in solution.demonstration):
            draft.note(None, "The file also runs as a program. To grade that, add a problem with `check: script`.")
        with_code = [name for name, node in solution.classes.items() if _methods(node)]
        if others := [name for name in (*solution.functions, *with_code) if name not in (*graded, "main")]:
            draft.note(None, f"Not graded, and not in the starter: {listed(as_code(others))}. Do students need any?")
        undocumented = [name for name in graded if not ast.get_docstring(solution.definitions[name])]
        if called := [name for name in undocumented if not solution.is_entry(name)]:
            draft.note(None, f"Other functions call {listed(as_code(called))}. Delete the problems of mere helpers.")
        draft.starter[draft.file] = starter(solution, graded, [PurePath(name).stem for name in draft.given])
        if self._generators:
            draft.other_files[self._generator_file] = "\n\n\n".join([GENERATORS, *self._generators]) + "\n"

    @cached_property
    def _calls(self) -> dict[str, list[Recorded]]:
        material = self._bench.material
        files = {**given_files(material), **material.solution}
        return recorded_calls(self._solution, files, self._draft.file, self._bench.runner)

    def _add_function(self, name: str) -> bool:
        guesses = guesses_for(name, self._solution)
        offered = [check for check in checks.names("python") if "function" in _schema(check)["properties"]]
        check = self._ask(Question(f"{name}: its check is", guesses["check"], (*offered, NO_CHECK)))
        if check == NO_CHECK:
            return False
        head = {"check": check, "function": name}
        if check == "function":
            problem = self._function_problem(name, head)
        else:
            problem = FunctionProblem(self._asked_keys(name, _schema(check), guesses))
            problem.questions += filter(None, [self._fault(head, problem.keys)])
        self._add(head, problem, self._solution.functions[name])
        return True

    def _add_class(self, name: str) -> bool:
        node = self._solution.classes[name]
        methods = _methods(node)
        constructors = [each for each in node.body if isinstance(each, ast.FunctionDef) and each.name == "__init__"]
        for method in methods:
            target = f"{name}.{method.name}"
            parameters = [each for function in (*constructors, method) for each in parameters_of(function)]
            problem = unwritten(
                target, [each for each in parameters if each not in ("self", "cls")], self._generator_file
            )
            problem.questions.append("Does one case need several calls? Then add an `adapter`.")
            self._add({"check": "function", "function": target}, problem, method)
        return bool(methods)

    def _add_script(self) -> None:
        draft = self._draft
        if not any(isinstance(node, ast.Call) for node in ast.walk(self._solution.tree)):
            raise BadInput(f"{draft.file} has no function to grade. Define each at the top level of the file.")
        draft.problems["run"] = {"check": "script", "file": draft.file}
        question = "What arguments and input does it get? Add them as `examples`, or write a generator for `inputs`."
        fault = self._fault(draft.problems["run"], {})
        draft.note("run", f"{question} Without any, {fault}" if fault else question)

    def _add(self, head: Keys, problem: FunctionProblem, function: ast.FunctionDef) -> None:
        name = head["function"]
        self._draft.problems[name] = head | problem.keys
        for question in problem.questions:
            self._draft.note(name, question)
        self._generators += filter(None, [problem.generator])
        heading = f"## `{name}({ast.unparse(function.args)})`"
        self._draft.statement += filter(None, [heading, ast.get_docstring(function)])

    def _function_problem(self, name: str, head: Keys) -> FunctionProblem:
        drafter = FunctionDrafter(self._solution, name, self._calls[name], self._generator_file)
        arguments = drafter.arguments()
        for parameter in list(drafter.guessed):
            answer = self._ask(Question(f"{name}: {parameter} has the type", arguments[parameter]))
            if answer != arguments[parameter]:
                arguments[parameter] = answer
                drafter.guessed.remove(parameter)
        return drafter.problem(arguments, partial(self._fault, head | QUICKLY))

    def _asked_keys(self, name: str, schema: dict[str, Any], guesses: dict[str, str]) -> Keys:
        keys = {}
        for key, about in schema["properties"].items():
            if key not in ("check", "function") and (key in schema["required"] or key in guesses):
                choices = tuple(choice for each in about.get("anyOf", [about]) for choice in each.get("enum", ()))
                answer = self._ask(Question(f"{about['description']}\n{name}: its {key} is", guesses.get(key), choices))
                keys[key] = answer if about.get("type") == "string" else Document(answer.encode(), key).value
        return keys

    def _fault(self, head: Keys, keys: Keys) -> str | None:
        """Why such a problem does not compile, or why a constant would pass it."""
        try:
            plan = checks.problem_type("python", head["check"]).model_validate(head | keys).compile(self._bench)
        except ValidationError as error:
            return error.errors()[0]["msg"]
        except AuthorError as error:
            return str(error)
        return next(iter(plan.warnings), None)


def _schema(check: str) -> dict[str, Any]:
    return checks.problem_type("python", check).model_json_schema()


def _methods(node: ast.ClassDef) -> list[ast.FunctionDef]:
    return [each for each in node.body if isinstance(each, ast.FunctionDef) and not each.name.startswith("_")]
