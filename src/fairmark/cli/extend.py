import click

from fairmark.cli._arguments import assignment_name
from fairmark.model.times import parse_duration, parse_when, show_when


@click.command()
@click.argument("assignment", type=assignment_name)
@click.argument("student")
@click.option("--by", metavar="LENGTH", help='Past everyone\'s deadline: "2 days", "36h".')
@click.option("--until", metavar="WHEN", help='In the course\'s time zone: "2027-03-14 23:59".')
@click.option("--cancel", is_flag=True, help="Take the extension away.")
@click.option("--new", is_flag=True, help="Accept an id that the course does not know yet.")
def command(
    assignment: str, student: str, by: str | None, until: str | None, cancel: bool, new: bool
) -> None:
    """Give a student more time, before or after they hand in."""
    from fairmark.cli._print_grades import score_text
    from fairmark.model.attempt import Extension
    from fairmark.services.deadlines.extensions import extend
    from fairmark.services.open_course import open_course

    if bool(by) + bool(until) + cancel != 1:
        raise click.UsageError(
            'Give one of --by "2 days", --until "2027-03-14 23:59" and --cancel.'
        )
    course = open_course()
    length, end = parse_duration(by) if by else None, parse_when(until, course) if until else None
    outcome = extend(course, assignment, student, Extension(length, end), is_new=new)
    before, after = outcome.before, outcome.after
    due = f"is due {show_when(after.due, course, until)}" if after.due else "has no due date"
    click.echo(f"For {student}, {assignment} {due}.")
    if before.score != after.score:
        click.echo(f"Their score goes from {score_text(before)} to {score_text(after)}.")
    for text in (text for text in after.attention if text not in before.attention):
        click.echo(text)
    if not outcome.is_known:
        click.echo(f"{student} is not on the roster and has handed in nothing. Check the id.")
    elif not outcome.is_told:
        click.echo("They have not fetched from the exchange, so tell them yourself.")
