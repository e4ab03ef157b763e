from pathlib import Path

import click

from fairmark.cli._terminal import printable
from fairmark.model.course import Limits
from fairmark.model.wording import counted

_MOST_LINES = 60


@click.command()
@click.argument("notebook", default=".", type=click.Path(exists=True, path_type=Path))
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

    Runs the saved file from the top in a new kernel, and leaves it as it is. Given a folder, it
    takes each notebook there. Exits with 1 if a check fails or an exercise is unanswered.
    """
    from fairmark.services.check_notebook import notebooks_at

    paths = notebooks_at(notebook)
    if not paths:
        raise click.UsageError(f"{notebook.resolve()} holds no notebook. Name one, or its folder.")
    fine = []
    for path in paths:
        if len(paths) > 1:
            click.secho(f"\n{path}", bold=True)
        fine.append(_check(path, timeout))
    if not all(fine):
        raise SystemExit(1)


def _check(notebook: Path, timeout: float) -> bool:
    from fairmark.services.check_notebook import check_notebook

    checked = check_notebook(notebook, timeout)
    passed = []
    for cell in checked.verdicts:
        _show(cell.name, cell.problem, cell.counts)
        passed += [not cell.problem] * cell.counts
    blank = checked.unanswered
    click.echo(f"\nPassed {sum(passed)} of {counted(len(passed), 'check')}.")
    if checked.has_questions:
        click.echo("A question passes if its answer can be read. It is marked after you submit.")
    click.echo(
        f"Unanswered: {', '.join(map(printable, blank))}" if blank else "Nothing is unanswered."
    )
    return all(passed) and not blank


def _show(name: str, problem: str, counts: bool) -> None:
    word, colour = ("FAIL", "red") if problem else ("pass", "green")
    word, colour = (word, colour) if counts else ("note", "yellow")
    click.echo(f"{click.style(word, fg=colour, bold=True)}  {printable(name)}")
    for line in problem.splitlines()[:_MOST_LINES]:
        click.echo(" " * (6 + len(line) - len(line.lstrip(" "))) + printable(line))
