from collections.abc import Sequence
from typing import Literal

import click

from fairmark.cli._arguments import allow_http_option


@click.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--url", required=True, help="The course server's address, as others reach it.")
@click.option("--role", type=click.Choice(["student", "marker"]), default="student")
@click.option("--new", is_flag=True, help="Leave out those who have a link already.")
@allow_http_option
def command(
    ids: Sequence[str], url: str, role: Literal["student", "marker"], new: bool, allow_http: bool
) -> None:
    """Print a link to the course server for each ID, or for everyone on the roster.

    A new link revokes that person's old one.
    """
    from fairmark.services.open_course import open_course
    from fairmark.services.serving.invite import invite

    links = invite(open_course(), ids, url, role, allow_http=allow_http, only_new=new)
    for person, link in links.items():
        click.echo(f"{person} {link}")
