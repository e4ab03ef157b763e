import click

from fairmark.cli._terminal import printable


@click.command()
@click.argument("students", metavar="[ID]...", nargs=-1)
@click.option("--cancel", is_flag=True, help="Bring them back, with all their records.")
def command(students: tuple[str, ...], cancel: bool) -> None:
    """Take students out of the lists, and keep their records. Without an ID, list who is out."""
    from fairmark.services.open_course import open_course
    from fairmark.services.roster.withdraw_and_excuse import withdraw, withdrawn

    course = open_course()
    if students:
        withdraw(course, students, cancel=cancel)
    click.echo(f"Withdrawn: {', '.join(map(printable, withdrawn(course))) or 'nobody'}.")
