from collections.abc import Sequence
from pathlib import Path

import click

from fairmark.cli._arguments import FILE, assignment_name
from fairmark.cli._terminal import printable
from fairmark.model.wording import abridged, counted


@click.command()
@click.argument("assignment", type=assignment_name)
@click.option("--student", "students", metavar="ID", multiple=True, help="Only this student.")
@click.option("--now", is_flag=True, help="Even if someone can still hand in on time.")
@click.option(
    "--to",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write the pages in DIR, and don't return them.",
)
@click.option(
    "--zip", "zip_file", type=FILE, metavar="FILE", help="Also pack the pages, to upload to an LMS."
)
def command(
    assignment: str, students: Sequence[str], now: bool, to: Path | None, zip_file: Path | None
) -> None:
    """Write each student's feedback page and return it to them."""
    from fairmark.services.feedback import return_feedback
    from fairmark.services.open_course import open_course

    course = open_course()
    done = return_feedback(course, assignment, students, now=now, to=to)
    who = students[0] if len(students) == 1 else "STUDENT"
    folder = to / who if to else course.folder("feedback", assignment, who)
    click.echo(f"Wrote the feedback of {counted(len(done.pages), 'student')} in {folder}")
    if done.returned:
        click.echo(f"Returned to {counted(len(done.returned), 'student')}.")
    if zip_file:
        from fairmark.cli._print_lms import feedback_zip_lines
        from fairmark.services.lms.upload_zips import zip_feedback

        shapes = zip_feedback(course, assignment, done.pages, zip_file)
        click.echo("\n".join(feedback_zip_lines(shapes, zip_file)))
    elif course.plugin_refusal:
        click.echo(f"Not returned. {course.plugin_refusal}")
    elif not to:
        remedy = "use --zip or pass their pages on yourself"
        _tell(done.kept, f"Did not hand in through the exchange, so {remedy}")
    _tell(done.unmarked, "Have answers still to mark; run this again after marking")
    _tell(done.failed, "Could not be graded, and are told that this is not a zero")
    _tell(done.refused, "Their work was refused, so they get no page")


def _tell(ids: Sequence[str], what: str) -> None:
    if ids:
        click.echo(f"{what}: {abridged([printable(id_) for id_ in ids])}.")
