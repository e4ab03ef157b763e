from pathlib import Path

import click

from fairmark.model.course import Limits

_MOST_LINES = 60


@click.command()
@click.argument("notebook", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=Limits.cell_seconds,
    metavar="SECONDS",
    show_default=True,
    help="How long one cell may run.",
)
def command(notebook: Path, timeout: float) -> None:
    """Run a notebook's visible checks, and list what is unanswered.

    Runs the saved file from the top in a new kernel, and leaves it as it is. Exits with 1 if a
    check fails or an exercise is unanswered.
    """
    from fairmark.cli._terminal import printable
    from fairmark.model.wording import counted
    from fairmark.student.unanswered import read_notebook, unanswered_in
    from fairmark.student.validating import validate

    document = read_notebook(notebook)
    passed = []
    for cell in validate(document, notebook.resolve().parent, timeout):
        _show(cell.name, cell.problem, cell.counts)
        passed += [not cell.problem] * cell.counts
    blank = unanswered_in(document)
    click.echo(f"\nPassed {sum(passed)} of {counted(len(passed), 'check')}.")
    click.echo(
        f"Unanswered: {', '.join(map(printable, blank))}" if blank else "Nothing is unanswered."
    )
    if blank or not all(passed):
        raise SystemExit(1)


def _show(name: str, problem: str, counts: bool) -> None:
    from fairmark.cli._terminal import printable

    word, colour = (
        ("note", "yellow") if not counts else ("FAIL", "red") if problem else ("pass", "green")
    )
    click.echo(f"{click.style(word, fg=colour, bold=True)}  {printable(name)}")
    for line in problem.splitlines()[:_MOST_LINES]:
        click.echo(" " * (6 + len(line) - len(line.lstrip(" "))) + printable(line))
