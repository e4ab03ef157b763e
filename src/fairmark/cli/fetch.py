from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fairmark.cli._arguments import assignment_name
from fairmark.model.times import local_time

if TYPE_CHECKING:
    from datetime import datetime

    from fairmark.model.course_messages import Score
    from fairmark.services.fetch import Listing


@click.command()
@click.argument("assignment", required=False)
@click.option("--student", metavar="ID", help="With a zip file: your id in the course.")
def command(assignment: str | None, student: str | None) -> None:
    """Get or update ASSIGNMENT, and any feedback on it. Without one, list what is released.

    ASSIGNMENT may be a .zip file from the course's LMS. An update keeps all your work.
    """
    if assignment and assignment.lower().endswith(".zip"):
        lines = _from_zip(Path(assignment), student)
    elif student:
        raise click.UsageError("--student goes with a .zip file. The course knows who you are.")
    else:
        lines = _fetched(assignment_name(assignment)) if assignment else _listed()
    for line in lines:
        click.echo(line)


def _from_zip(path: Path, student: str | None) -> Iterator[str]:
    from fairmark.services.lms.fetch_zip import fetch_zip

    fetched = fetch_zip(path, Path.cwd(), lambda which: student or click.prompt(f"{which}\nID"))
    yield from fetched.sentences


def _fetched(name: str) -> Iterator[str]:
    from fairmark.services.enrolment import enrolment_at
    from fairmark.services.fetch import fetch

    fetched, listing = fetch(enrolment_at(Path.cwd(), name), name)
    yield from fetched.sentences
    if listing.due:
        yield f"Due {_due(listing.due, listing)}."
    if rules := _rules(listing):
        yield f"Rules: {'; '.join(rules)}."
    if listing.score:
        yield f"Score: {_score(listing.score, listing)}."
    yield from (f"Feedback: {page}" for page in listing.feedback)


def _listed() -> Iterator[str]:
    from fairmark.services.enrolment import enrolment_at
    from fairmark.services.fetch import list_assignments

    enrolment = enrolment_at(Path.cwd())
    yield from list(map(_line, list_assignments(enrolment))) or [enrolment.nothing_released()]


def _line(listing: Listing) -> str:
    facts = [f"due {_due(listing.due, listing)}"] if listing.due else []
    if listing.opens and not listing.is_open:
        facts.insert(0, f"opens {local_time(listing.opens)}")
    elif listing.submitted:
        facts.append(f"submitted {local_time(listing.submitted[-1])}")
    elif listing.is_timed:
        facts.append("to take it, open your link in a browser")
    else:
        facts.append("not submitted" if listing.notebooks else "not fetched")
    if (verdict := listing.verdict) and verdict.failing:
        facts.append(f"fails {', '.join(verdict.failing)}")
    facts += ["not all of it could be read"] if verdict and verdict.unreadable else []
    facts += [_score(listing.score, listing)] if listing.score else []
    facts += ["a newer edition is out: fetch it again"] * listing.has_update
    return f"{listing.name}: {'; '.join([*facts, *_rules(listing)])}"


def _rules(listing: Listing) -> list[str]:
    closes = [f"closes {local_time(listing.closes)}"] if listing.closes else []
    return [*closes, *listing.rules]


def _due(due: datetime, listing: Listing) -> str:
    return local_time(due) + ", without any extension" * (not listing.is_due_sure)


def _score(score: Score, listing: Listing) -> str:
    if score.score is None:
        return "not graded"
    unfinished = " so far, with some answers still to mark" * (score.status == "needs_marking")
    text = f"{score.score:g} of {score.max_score:g}{unfinished}"
    if score.submitted and listing.submitted and score.submitted < listing.submitted[-1]:
        return f"{text}, for your earlier work of {local_time(score.submitted)}"
    return text
