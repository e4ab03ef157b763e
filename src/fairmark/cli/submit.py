from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fairmark.cli._arguments import assignment_name
from fairmark.cli._terminal import printable
from fairmark.model.errors import FairmarkError
from fairmark.model.times import local_time

if TYPE_CHECKING:
    from fairmark.model.course_messages import EarlyVerdict


@click.command()
@click.argument("assignment", type=assignment_name)
@click.option("--late", is_flag=True, help="Don't ask before late work replaces on-time work.")
@click.option("--look", is_flag=True, help="Spend an early look at the hidden checks' verdicts.")
def command(assignment: str, late: bool, look: bool) -> None:
    """Hand in ASSIGNMENT as it is saved on disk. You can submit again."""
    from fairmark.services.enrolment import enrolment_at
    from fairmark.services.submit import ReplacesOnTimeWork, awaited_verdict, submit

    enrolment = enrolment_at(Path.cwd(), assignment)
    try:
        receipt = submit(enrolment, assignment, replace_on_time=late)
    except ReplacesOnTimeWork as doubt:
        click.confirm(f"{doubt}\nSubmit anyway (as --late does)?", abort=True)
        receipt = submit(enrolment, assignment, replace_on_time=True)
    when = local_time(receipt.submitted)
    click.echo(f"Submitted {receipt.assignment} as {receipt.student} on {when}.")
    for name, digest in receipt.notebooks.items():
        click.echo(f"  {name}  SHA-256 {digest[:16]}")
    if receipt.due and receipt.late:
        click.echo(f"It was due {local_time(receipt.due)}, unless you have an extension.")
    if receipt.unanswered:
        blank = ", ".join(receipt.unanswered)
        click.echo(f"Not answered: {blank}. If you did answer, save the notebook and submit again.")
    for warning in receipt.warnings:
        click.echo(warning)
    with suppress(*[FairmarkError] * (not look)):  # the work is in, whatever the server does now
        if verdict := awaited_verdict(enrolment, assignment, look=look):
            click.echo("\n".join(_verdict_lines(verdict, look)))


def _verdict_lines(verdict: EarlyVerdict, look: bool) -> Iterator[str]:
    yield from map(printable, verdict.unreadable)
    if not verdict.is_checked:
        yield "The server has yet to run its visible checks. `fairmark fetch` will say if any fail."
    elif verdict.failing:
        yield f"Visible checks that fail: {', '.join(verdict.failing)}. Run those cells to see why."
    elif not verdict.unreadable:
        yield "No visible check fails."
    for hidden in verdict.hidden or ():
        word = "passes" if hidden.passed else "fails "
        yield f"  {word}  {hidden.exercise}: {printable(hidden.title)}"
    if look and not verdict.hidden:
        yield "It is not graded yet, so no look was spent. Run this again in a minute."
    if verdict.looks_left or verdict.hidden:
        yield f"Early looks at the hidden checks left, with --look: {verdict.looks_left}."
