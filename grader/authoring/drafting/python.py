"""Drafts a Python assignment. What to ask about each function follows from the keys of its check."""

import ast
import re
from typing import Any

from grader import checks
from grader.authoring.drafting.draft import Ask, Draft, Question
from grader.model.errors import BadInput
from grader.spec.document import Document

NO_CHECK = "none"
GUARANTEES = {"depth": "any", "dfs": "any", "breadth": "shortest", "bfs": "shortest"}
TASKS = {"forward": "forward_check", "ac3": "arc_consistency", "consisten": "arc_consistency"}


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
    guarantee, task = (next((v for word, v in each.items() if word in name), None) for each in (GUARANTEES, TASKS))
    space = {"space": "queens_swap" if "swap" in name else "queens_column", "sizes": "[4, 5]"}
    match parameters:
        case ["csp", *_] if "conflicts" in name:
            return {"check": "local_search", "algorithm": "min_conflicts", "sizes": "[7, 8]", "success": "0.5"}
        case ["csp", *_] if task or function.name not in used or "solve" in name:
            return {"check": "csp", "task": task or "solve"}
        case ["problem", *others] if guarantee or function.name not in used:
            return {
                "check": "search",
                "interface": "berkeley" if "getStartState" in source else "aima",
                "guarantee": guarantee or "cheapest",
                **({"heuristic": "consistent"} if others else {}),
            }
        case [_] if re.search(r"estimate|heuristic|^h\d*$", name):
            return {"check": "heuristic", **space}
    types = ", ".join(f"{each.arg}: {_type(each)!r}" for each in function.args.args)
    return {"check": NO_CHECK if function.name in used or not parameters else "function", "arguments": f"{{{types}}}"}


def _type(parameter: ast.arg) -> str:
    """Its annotation, or else what its name suggests."""
    if parameter.annotation:
        written = re.sub(r"\b(List|Sequence|Iterable)\b", "list", ast.unparse(parameter.annotation))
        return re.sub(r"\b(Dict|Set|Tuple)\b", lambda name: name[0].lower(), written)
    if re.fullmatch(r"s|text|word|string|name", parameter.arg):
        return "str"
    return "list[int]" if re.fullmatch(r".+s|l|lst|list|seq|arr|board|state", parameter.arg) else "between(0, 9)"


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
