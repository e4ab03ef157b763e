import click

from fairmark.cli._arguments import assignment_name


@click.command()
@click.argument("assignment", type=assignment_name)
@click.argument("students", metavar="ID...", nargs=-1, required=True)
@click.option("--cancel", is_flag=True, help="Count it again.")
def command(assignment: str, students: tuple[str, ...], cancel: bool) -> None:
    """Leave ASSIGNMENT out of these students' final grades."""
    from fairmark.services.open_course import open_course
    from fairmark.services.roster.withdraw_and_excuse import excuse

    excuse(open_course(), assignment, students, cancel=cancel)
    verb = "counts again in" if cancel else "is left out of"
    click.echo(f"{assignment} {verb} the final grade of {', '.join(students)}.")
