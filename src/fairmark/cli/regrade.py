from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fairmark.cli._arguments import assignment_name
from fairmark.cli._terminal import printable
from fairmark.model.times import local_time

if TYPE_CHECKING:
    from fairmark.model.marking import MarkToQuery


@click.command()
@click.argument("assignment", type=assignment_name)
@click.argument("exercise", required=False)
@click.argument("reason", nargs=-1)
def command(assignment: str, exercise: str | None, reason: tuple[str, ...]) -> None:
    """Ask for one returned mark to be looked at again. Without EXERCISE, read the replies."""
    from fairmark.services.ask_regrade import ask_regrade, own_marks

    if exercise:
        why = " ".join(reason) or click.prompt("Why")
        found = ask_regrade(Path.cwd(), assignment, exercise, why)
        marks = [mark for mark in found if mark.exercise == exercise]
    else:
        marks = own_marks(Path.cwd(), assignment)
    lines = [line for mark in marks for line in _lines(mark)]
    click.echo("\n".join(lines) or f"No mark on {assignment} is returned yet.")


def _lines(mark: MarkToQuery) -> Iterator[str]:
    score = "not marked" if mark.score is None else f"{mark.score:g} of {mark.max_score:g}"
    state = mark.why_not or f"You can ask until {local_time(mark.until)}."
    yield printable(f"{mark.exercise}: {score}. {state}")
    for request in mark.requests:
        yield f"  You asked on {local_time(request.asked)}: {printable(request.reason, 5000)}"
        if request.replied:
            moved = f"{request.score_before:g} -> {request.score_after:g}"
            yield f"  Reply ({moved}): {printable(request.reply, 5000)}"
