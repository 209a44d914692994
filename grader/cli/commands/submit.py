"""`grader submit`."""

from pathlib import Path

import click


@click.command()
@click.argument("course")
@click.argument("assignment")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--url", envvar="GRADER_URL", show_envvar=True, required=True, help="The address of the course's site.")
@click.option("--token", envvar="GRADER_TOKEN", show_envvar=True, required=True, help="Made on the Account page.")
@click.option("--yes", "-y", is_flag=True, help="Hand it in even if that spends a grace day or costs points.")
@click.option("--wait/--no-wait", default=True, help="Whether to wait for the report.  [default: wait]")
@click.option("--json", "as_json", is_flag=True, help="Print the report as one line of JSON.")
@click.pass_context
def command(
    ctx: click.Context,
    course: str,
    assignment: str,
    paths: tuple[Path, ...],
    url: str,
    token: str,
    yes: bool,
    wait: bool,
    as_json: bool,
) -> None:
    """Hand in files, a folder or a zip to a course's site, and print the report."""
    from grader.cli.submitting import Site, hand_in, print_report

    site = Site(url, token)
    submission, files = hand_in(site, course, assignment, paths, yes=yes)
    if wait:
        ctx.exit(print_report(site, submission, files, as_json=as_json))
