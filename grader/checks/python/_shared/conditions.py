"""An author's conditions, such as `valid`. As in an `assert`, a comma and a reason may follow one."""

import ast
from typing import Annotated

from pydantic import AfterValidator

from grader.engines.python.outcomes import printable
from grader.model.wording import shortened

LONGEST_REASON = 300


def checked_expression(text: str) -> str:
    try:
        body = ast.parse(text.strip(), mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"`{text}` is not a Python expression: {error.msg}.") from None
    if isinstance(body, ast.Tuple) and len(body.elts) != 2:
        raise ValueError(f"`{text}` must be one condition, or a condition, a comma and the reason why it is false.")
    return text.strip()


Expression = Annotated[str, AfterValidator(checked_expression)]


def without_reason(expression: str) -> str:
    body = ast.parse(expression, mode="eval").body
    return ast.unparse(body.elts[0]) if isinstance(body, ast.Tuple) else expression


def reason_in(answer: object) -> str | None:
    """Why a condition is false, if the driver's answer says so. It may quote a student's result."""
    return shortened(" ".join(printable(answer).split()), LONGEST_REASON) if isinstance(answer, str) else None
