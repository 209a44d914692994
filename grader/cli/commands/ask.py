"""`grader ask`."""

from pathlib import Path

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("course")
@click.argument("assignment")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--query", "-q", help="A Prolog query; or Python code, or a command after `$ `.")
@click.option("--finding", metavar="PROBLEM:N", help="Run the query of this finding of the submission.")
@click.option("--submission", type=click.IntRange(min=1), help="Its id. Without a PATH, this is the program.")
@click.option("--database", help="The file of facts.  [default: the first, or none under own_facts]")
@click.option("--stdin", type=FILE, help="A file that the query gets as its standard input.")
@click.option("--file", "files", type=FILE, multiple=True, help="A file that the query may read. Can be repeated.")
@click.option("--url", envvar="GRADER_URL", show_envvar=True, required=True, help="The address of the course's site.")
@click.option("--token", envvar="GRADER_TOKEN", show_envvar=True, required=True, help="Made on the Account page.")
def command(
    course: str,
    assignment: str,
    paths: tuple[Path, ...],
    query: str | None,
    finding: str | None,
    submission: int | None,
    database: str | None,
    stdin: Path | None,
    files: tuple[Path, ...],
    url: str,
    token: str,
) -> None:
    """Try a query or a call on your files or a submission, in a course's sandbox. It uses no attempt."""
    from grader.cli.asking import ask, inputs_of
    from grader.cli.submitting import Site

    if (query is None) == (finding is None) or (finding and not submission) or not (paths or submission):
        raise click.UsageError("Name a PATH or a --submission, and then a --query, or a --finding of that submission.")
    asked = {"query": query, "finding": finding, "submission": submission, "database": database}
    ask(Site(url, token), course, assignment, paths, asked | {"inputs": inputs_of(stdin, files)})
