from pathlib import Path

import click

from fairmark.cli._arguments import FILE, assignment_name, encoding_option
from fairmark.cli._terminal import printable


@click.command()
@click.argument("assignment", type=assignment_name, required=False)
@click.option("--final", is_flag=True, help="Each student's total, and how it was reached.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with each exercise's score.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.option("--attempts", is_flag=True, help="List every attempt, with its time and score.")
@click.option("--output", type=FILE, metavar="FILE", help="Write a .csv, .xlsx or .json file.")
@click.option(
    "--into",
    type=FILE,
    metavar="LMS_FILE",
    help="Fill in a copy of the LMS's own gradebook file, and write that to --output.",
)
@click.option("--column", metavar="TITLE", help="With --into: the column for ASSIGNMENT.")
@encoding_option
def command(
    assignment: str | None,
    final: bool,
    as_json: bool,
    as_csv: bool,
    attempts: bool,
    output: Path | None,
    into: Path | None,
    column: str | None,
    encoding: str | None,
) -> None:
    """Show or export the gradebook."""
    from fairmark.cli import _print_grades as views
    from fairmark.services.grades import exports
    from fairmark.services.grades.read_term import final_grades
    from fairmark.services.grades.tables import list_grades
    from fairmark.services.open_course import open_course

    if as_json + as_csv + attempts + bool(into) > 1 or (attempts and output):
        raise click.UsageError(
            "Choose one of --json, --csv, --into and --attempts (which only prints)."
        )
    form = "json" if as_json else "csv" if as_csv else None
    if final and (assignment or attempts or into or column or encoding):
        raise click.UsageError("--final goes only with --json, --csv and --output.")
    if into or column or encoding:
        _fill(assignment, into, output, column, encoding)
        return
    course = open_course()
    grades = final_grades(course) if final else list_grades(course, assignment)
    if (final or output or form) and (notice := exports.notice(course, grades)):
        click.echo(printable(notice), err=True)
    if output:
        exports.export(course, grades, output, form)
        click.echo(views.written(grades, output))
    elif form:
        click.echo(exports.encoded(course, grades, form), nl=False)
    elif isinstance(grades, list):
        click.echo(views.attempts(course, grades) if attempts else views.overview(grades))
    else:
        click.echo("\n".join(views.final_lines(grades.grades)))


def _fill(
    assignment: str | None,
    into: Path | None,
    output: Path | None,
    column: str | None,
    encoding: str | None,
) -> None:
    from fairmark.cli._print_lms import filling_lines
    from fairmark.services.lms.fill_gradebook import fill
    from fairmark.services.open_course import open_course

    if not (into and output):
        raise click.UsageError("Give both --into LMS_FILE and --output FILE.")
    if column and not assignment:
        raise click.UsageError("Name the assignment that --column is for.")
    done = fill(open_course(), into, output, assignment, column, encoding)
    click.echo("\n".join(filling_lines(done, output)))
