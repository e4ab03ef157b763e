import click

from fairmark.cli._arguments import assignment_name


@click.command()
@click.argument("assignment", type=assignment_name)
@click.argument("student")
@click.option("--attempt", type=int, metavar="N", help="Which one. By default, the last left out.")
@click.option("--cancel", is_flag=True, help="Leave it out again.")
def command(assignment: str, student: str, attempt: int | None, cancel: bool) -> None:
    """Count work that came after the close, or beyond the attempts allowed."""
    from fairmark.cli._print_grades import score_text
    from fairmark.services.deadlines.accept_work import accept
    from fairmark.services.open_course import open_course

    before, after = accept(open_course(), assignment, student, attempt, cancel=cancel)
    counts = next((f"Attempt {a.number}" for a in after.attempts if a.counts), "No attempt")
    click.echo(f"{counts} of {student} counts: {score_text(after)}, from {score_text(before)}.")
