"""Drafts a Python assignment. What to ask about each function follows from the keys of its check."""

import ast
from typing import Any

from grader import checks
from grader.authoring.drafting.draft import Ask, Draft, Question
from grader.model.errors import BadInput
from grader.spec.document import Document

NO_CHECK = "none"
GUARANTEES = {"depth": "any", "dfs": "any", "breadth": "shortest", "bfs": "shortest"}
TASKS = {"forward": "forward_check", "ac3": "arc_consistency", "arc": "arc_consistency"}


def fill(draft: Draft, ask: Ask) -> None:
    try:
        tree = ast.parse(draft.solution)
    except SyntaxError as error:
        raise BadInput(f"{draft.file}:{error.lineno}: {error.msg}.") from None
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")]
    offered = [name for name in checks.names("python") if "function" in _schema(name)["properties"]]
    draft.statement.append(f"Write these in `{draft.file}`.")
    stubs = []
    for function in functions:
        guesses = _guesses(function, functions, draft.solution)
        check = ask(Question(f"{function.name}: its check is", guesses["check"], (*offered, NO_CHECK)))
        if check == NO_CHECK:
            continue
        draft.problems[function.name] = {"check": check, "function": function.name}
        draft.problems[function.name] |= _keys(function.name, _schema(check), guesses, ask)
        about = ast.get_docstring(function)
        draft.statement += filter(None, [f"## `{function.name}({ast.unparse(function.args)})`", about])
        stubs.append(_stub(function))
    if not stubs:
        raise BadInput(f"{draft.file} has no function to grade. Define each at the top level of the file.")
    draft.starter[draft.file] = "\n\n\n".join(stubs) + "\n"


def _schema(check: str) -> dict[str, Any]:
    return checks.problem_type("python", check).model_json_schema()


def _keys(name: str, schema: dict[str, Any], guesses: dict[str, str], ask: Ask) -> dict[str, Any]:
    keys = {}
    for key, about in schema["properties"].items():
        if key not in ("check", "function") and (key in schema["required"] or key in guesses):
            choices = tuple(choice for each in about.get("anyOf", [about]) for choice in each.get("enum", ()))
            answer = ask(Question(f"{about['description']}\n{name}: its {key} is", guesses.get(key), choices))
            keys[key] = answer if about.get("type") == "string" else Document(answer.encode(), key).value
    return keys


def _guesses(function: ast.FunctionDef, functions: list[ast.FunctionDef], source: str) -> dict[str, str]:
    name, parameters = function.name.lower(), [each.arg for each in function.args.args]
    used = {
        node.id for other in functions if other != function for node in ast.walk(other) if isinstance(node, ast.Name)
    }
    if function.name in used or not parameters:
        return {"check": NO_CHECK}
    if parameters[0] == "problem":
        return {
            "check": "search",
            "interface": "berkeley" if "getStartState" in source else "aima",
            "guarantee": next((value for word, value in GUARANTEES.items() if word in name), "cheapest"),
            **({"heuristic": "consistent"} if len(parameters) > 1 else {}),
        }
    if parameters[0] == "csp":
        return {"check": "csp", "task": next((value for word, value in TASKS.items() if word in name), "solve")}
    if parameters == ["state"]:
        return {"check": "heuristic", "space": "queens_column", "sizes": "[4, 5]"}
    return {"check": "function"}


def _stub(function: ast.FunctionDef) -> str:
    """Defaults and annotations may name what the starter does not have, so only literals stay."""
    stub = ast.parse(ast.unparse(function)).body[0]
    assert isinstance(stub, ast.FunctionDef)
    stub.body = [*stub.body[: ast.get_docstring(stub) is not None], ast.Raise(ast.Name("NotImplementedError"))]
    stub.decorator_list, stub.returns = [], None
    for node in ast.walk(stub.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    stub.args.defaults = [each if isinstance(each, ast.Constant) else ast.Constant(None) for each in stub.args.defaults]
    return ast.unparse(stub)
