from pathlib import Path

import click

from fairmark.cli._terminal import section


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """Start the next term in FOLDER: this content and settings, with new numbers.

    No student, mark or date comes along, and this course stays as it is.
    """
    from fairmark.services.next_term import start_next_term
    from fairmark.services.open_course import open_course

    done = start_next_term(open_course(), folder)
    known_as = f", with the course id {done.course.id}" if done.course.id else ""
    click.echo(f"Wrote the next term in {done.course.root}{known_as}.")
    click.echo("There, run `fairmark roster FILE` and `fairmark release ASSIGNMENT --due WHEN`.")
    for line in (*done.notes, *section("Not copied, as they may name students", done.not_copied)):
        click.echo(line)
