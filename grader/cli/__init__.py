"""The `grader` command."""

import importlib
import io
import pkgutil
import sys
import traceback
from typing import Any

import click

from grader.cli import commands
from grader.model.errors import BadInput, GraderFault

FINDINGS, BAD_INPUT, CANNOT_WORK, INTERRUPTED = 1, 2, 3, 130


class Commands(click.Group):
    """Finds its commands in `grader.cli.commands`, and turns our errors into exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Click cuts a long summary short; this wraps it."""
        found = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.get_short_help_str(200)) for name, each in found.items() if each])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            click.echo(error, err=True)
            ctx.exit(BAD_INPUT)
        except GraderFault as error:
            click.echo(f"The grader cannot work here: {error}", err=True)
            ctx.exit(CANNOT_WORK)
        except KeyboardInterrupt:  # click's own status for this is 1
            ctx.exit(INTERRUPTED)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception:  # Python's own status for this, 1, would say that work was graded
            traceback.print_exc()
            ctx.exit(CANNOT_WORK)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="steadfast-grader")
def main() -> None:
    """Grade Prolog and Python homework on cases that the grader writes itself."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # JSON is UTF-8 in any locale, and students' text may be anything
