from pathlib import Path

import click

from fairmark.cli._arguments import FILE, encoding_option


@click.command()
@click.argument("file", type=FILE)
@encoding_option
def command(file: Path, encoding: str | None) -> None:
    """Add the students in FILE, or bring them up to date. Nobody is removed.

    FILE is a CSV or xlsx list, or the gradebook export of Canvas, Moodle, Blackboard or
    Brightspace.
    """
    from fairmark.cli._print_lms import roster_lines
    from fairmark.services.open_course import open_course
    from fairmark.services.roster.import_roster import import_roster

    click.echo("\n".join(roster_lines(import_roster(open_course(), file, encoding))))
