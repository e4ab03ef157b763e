from __future__ import annotations

from typing import TYPE_CHECKING

import click

from fairmark.cli._arguments import assignment_name

if TYPE_CHECKING:
    from fairmark.model.attempt import Clock


@click.command()
@click.argument("assignment", type=assignment_name)
@click.option(
    "--trust",
    type=click.Choice(["student", "exchange"]),
    required=True,
    help="The student's clock, as after a copy of the exchange, or the exchange's own.",
)
@click.option("--student", metavar="ID", help="Only this student. It may undo an earlier choice.")
def command(assignment: str, trust: Clock, student: str | None) -> None:
    """Say which clock counts where the time of a hand-in is in doubt."""
    from fairmark.cli import _print_grades as views
    from fairmark.cli._print_grading import concern_lines, exit_on_fault
    from fairmark.services.deadlines.settle_clocks import settle
    from fairmark.services.open_course import open_course

    course = open_course()
    settled = settle(course, assignment, trust, student)
    concerns = concern_lines(settled.run) if settled.run else ()
    click.echo("\n".join([views.settled(course, settled.grades), *concerns]))
    if settled.run:
        exit_on_fault(settled.run)
