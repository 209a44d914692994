"""`grader lti`."""

import click


@click.group()
def command() -> None:
    """Register learning platforms, such as Canvas or Moodle, for LTI 1.3."""


@command.command()
def urls() -> None:
    """Print the addresses that a platform asks for. They start with GRADER_PUBLIC_URL."""
    from grader.service.lti.platforms import tool_urls
    from grader.wiring.settings import read_settings

    for label, url in tool_urls(read_settings().public_url.rstrip("/")).items():
        click.echo(f"{label:<21}{url}")


@command.command()
@click.argument("name")
@click.option("--issuer", required=True, help="The platform's id, which its launches carry as `iss`.")
@click.option("--client-id", required=True, help="The id that the platform gave this tool.")
@click.option("--deployment", "deployments", required=True, multiple=True, help="A deployment's id. May be repeated.")
@click.option("--auth-url", required=True, help="Its authentication endpoint.")
@click.option("--token-url", required=True, help="Its access-token endpoint.")
@click.option("--keys-url", required=True, help="Its public key set.")
@click.option("--token-audience", help="The audience of token requests, if that is not --token-url.")
@click.option("--trust-email", is_flag=True, help="Take its e-mail addresses as verified: nobody chooses their own.")
def add(
    name: str,
    issuer: str,
    client_id: str,
    deployments: tuple[str, ...],
    auth_url: str,
    token_url: str,
    keys_url: str,
    token_audience: str | None,
    trust_email: bool,
) -> None:
    """Register a platform under NAME, or replace its settings."""
    from grader.lti.platform import Platform
    from grader.service.lti.platforms import register
    from grader.wiring.assembly import open_service

    platform = Platform(issuer, client_id, deployments, auth_url, token_url, keys_url, token_audience)
    register(open_service(), name, platform, trust_email=trust_email)
    click.echo(f"{name} is registered. An instructor connects a course by opening the tool there.")


@command.command("list")
def list_() -> None:
    """List the platforms: name, issuer, client id, deployments and whether addresses are trusted, between tabs."""
    from grader.service.lti.platforms import list_platforms
    from grader.wiring.assembly import open_service

    for each in list_platforms(open_service()):
        trust = "trusted" if each.trust_email else "not trusted"
        click.echo("\t".join((each.name, each.issuer, each.client_id, ",".join(each.deployments), trust)))


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Forget a platform, and who is who on it. Accounts, work and grades stay."""
    from grader.service.lti import platforms
    from grader.wiring.assembly import open_service

    platforms.remove(open_service(), name)
    click.echo(f"{name} is removed.")


@command.command()
@click.argument("course")
@click.option("--drop", is_flag=True, help="Drop them. Their work is kept.")
def absent(course: str, drop: bool) -> None:
    """List those who stay in COURSE although its platform no longer lists them, because they are most of the class."""
    from grader.service.courses.courses import course_named
    from grader.service.lti import connections
    from grader.wiring.assembly import open_service

    service = open_service()
    found = course_named(service, course)
    for each in connections.list_connections(service, found):
        if drop and each.held:
            connections.drop_held(service, found, each.context.id, len(each.held))
        for person in each.held:
            click.echo(f"{'dropped' if drop else 'absent'} {person.name} <{person.login}>")
