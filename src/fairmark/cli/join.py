from pathlib import Path

import click

from fairmark.cli._arguments import allow_http_option

_NEXT = {
    "student": "`fairmark fetch` lists the assignments, and `fairmark lab --student` opens them.",
    "marker": "`fairmark lab` opens the Marking page.",
}


@click.command()
@click.argument("link")
@allow_http_option
def command(link: str, allow_http: bool) -> None:
    """Tie this folder to the course that LINK is for."""
    from fairmark.services.join_server import join

    welcome = join(Path.cwd(), link, allow_http=allow_http)
    click.echo(f"Joined {welcome.course} as {welcome.person.id}. {_NEXT[welcome.person.role]}")
