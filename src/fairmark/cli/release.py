from __future__ import annotations

import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fairmark.cli._arguments import FILE, assignment_name
from fairmark.model.errors import UndecidedError
from fairmark.model.times import parse_when, show_when
from fairmark.model.wording import abridged

if TYPE_CHECKING:
    from fairmark.model.assignment import Decision
    from fairmark.model.course import Course
    from fairmark.services.release import Released

_QUESTION: dict[str, Any] = {"metavar": "QUESTION", "multiple": True}


@click.command()
@click.argument("assignment", type=assignment_name)
@click.option("--due", metavar="WHEN", help='Such as "2027-03-14 23:59", in the course\'s zone.')
@click.option("--known-answers", is_flag=True, help="Also grade every known answer.")
@click.option("--mutants", is_flag=True, help="Also list small faults that the checks miss.")
@click.option("--new-numbers", is_flag=True, help="Replace numbers that students were sent.")
@click.option("--correction", **_QUESTION, help="Grade earlier answers to it by its new key.")
@click.option("--new-question", **_QUESTION, help="Let earlier answers to it keep their key.")
@click.option("--no-publish", is_flag=True, help="Stop before the exchange, to look it over.")
@click.option(
    "--zip", "zip_file", type=FILE, metavar="FILE", help="Also pack it, to upload to an LMS."
)
def command(
    assignment: str,
    due: str | None,
    known_answers: bool,
    mutants: bool,
    new_numbers: bool,
    correction: tuple[str, ...],
    new_question: tuple[str, ...],
    no_publish: bool,
    zip_file: Path | None,
) -> None:
    """Build, prove and publish the students' version of ASSIGNMENT."""
    from fairmark.services.mutants import mutant_lines
    from fairmark.services.open_course import open_course
    from fairmark.services.publish import hand_out
    from fairmark.services.release import release

    course = open_course()
    when = None if due is None else parse_when(due, course)
    if both := set(correction) & set(new_question):
        raise click.UsageError(f"{min(both)} is either a correction or a new question, not both.")
    decisions: dict[str, Decision] = dict.fromkeys(correction, "correction")
    decisions |= dict.fromkeys(new_question, "new")
    run = partial(
        release, course, assignment, when, new_numbers=new_numbers, with_known_answers=known_answers
    )
    try:
        released = run(decisions=decisions)
    except UndecidedError as error:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise
        released = run(decisions=decisions | {name: _ask(name) for name in error.questions})
    click.echo("\n".join([*_proof_lines(released), *_release_lines(course, released, due)]))
    for line in hand_out(course, released, zip_file, to_exchange=not no_publish):
        click.echo(line)
    for line in mutant_lines(course, released.build.assignment) if mutants else ():
        click.echo(line)


def _ask(question: str) -> Decision:
    click.echo(f"The key of {question} has changed, and so has its text or the text above it.")
    click.echo("  correction: earlier answers are graded by the new key")
    click.echo("  new: it is another question, and earlier answers keep the key that they had")
    decision: Decision = click.prompt("Which is it", type=click.Choice(["correction", "new"]))
    return decision


def _proof_lines(released: Released) -> Iterator[str]:
    exercises = released.solution.exercises
    if released.doubts:
        yield "Not proved, since source/ has only one version of the files students edit:"
        yield from (f"  {doubt}" for doubt in released.doubts)
    elif not exercises:
        yield "No cell carries points. Set them in JupyterLab's Create Assignment panel."
    else:
        automatic = sum(exercise.max_score for exercise in exercises if not exercise.manual)
        varied = f" on {released.variants} variants" if released.variants else ""
        verdict = "Not proved, since a cell raises. Still," if released.errors else "Proved:"
        yield (
            f"{verdict} the solution earns all {automatic:g} automatic points{varied}, "
            "the blank none."
        )
        if manual := [f"{e.id} ({e.max_score:g})" for e in exercises if e.manual]:
            yield f"Marked by a person: {', '.join(manual)}."
    yield from released.errors


def _release_lines(course: Course, released: Released, typed_due: str | None) -> Iterator[str]:
    folder = course.relative(course.folder("release", released.build.assignment.name))
    yield f"Built {folder}: {abridged(list(released.build.files), most=12)}."
    yield from released.notes
    if released.due is None:
        yield "No due date. Set one with --due."
    else:
        past = ", which has passed" if released.due < datetime.now(UTC) else ""
        yield f"Due {show_when(released.due, course, typed_due)}{past}."
