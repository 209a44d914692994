"""`--may-lower`: how a command confirms that it lowers grades."""

import io
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

import click


def confirms_losses(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the parameter `confirmed`, for `Service.confirming`. At a terminal it asks, and runs it again."""

    @click.option("--may-lower", is_flag=True, help="Make the change even if it lowers grades.")
    @wraps(command)
    def confirming(may_lower: bool, **parameters: Any) -> None:
        from grader.service.context import ANY_LOSSES
        from grader.service.gradebook.losses import LowersGrades

        confirmed = ANY_LOSSES if may_lower else None
        while True:
            try:
                return command(confirmed=confirmed, **parameters)
            except LowersGrades as error:
                if not sys.stdin.isatty():
                    raise click.UsageError(f"{error}\nAdd --may-lower to go ahead.") from None
                if not click.confirm(f"{error}\nLower them?", err=True):
                    raise click.UsageError("Nothing was changed.") from None
                confirmed = error.confirmation
                for value in parameters.values():
                    if isinstance(value, io.IOBase) and value.seekable():
                        value.seek(0)

    return confirming
