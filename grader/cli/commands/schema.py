"""`grader schema`."""

import json

import click


@click.command()
def command() -> None:
    """Print the JSON Schema of assignment.yaml, for an editor."""
    from grader.spec.schema import json_schema

    click.echo(json.dumps(json_schema(), indent=1))
