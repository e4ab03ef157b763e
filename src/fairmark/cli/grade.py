from typing import Any

import click

from fairmark.cli._arguments import FILE, assignment_name, encoding_option


@click.command()
@click.argument("assignment", type=assignment_name)
@click.option("--student", metavar="ID", help="Grade only this student.")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Use N cores, not all.")
@click.option("--force", is_flag=True, help="Also grade again what has not changed.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option(
    "--from",
    "download",
    type=FILE,
    metavar="ZIP",
    help="First take in an LMS's download of all submissions.",
)
@encoding_option
def command(assignment: str, **options: Any) -> None:
    """Collect an assignment, and grade what has changed.

    Exits with 3 if a fault of a check or of the grader left some work without a score.
    """
    from fairmark.cli._print_grading import ProgressBar, exit_on_fault, outcome_lines
    from fairmark.services.grade.grade_class import import_and_grade
    from fairmark.services.open_course import open_course

    outcome = import_and_grade(open_course(), assignment, watcher=ProgressBar(), **options)
    click.echo("\n".join(outcome_lines(outcome)))
    exit_on_fault(outcome.summary)
