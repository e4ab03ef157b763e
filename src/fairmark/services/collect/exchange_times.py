"""Dates and orders the work in the exchange.

Lateness rests on ctime, which no student can set back. But a copy, chmod or chown moves ctime, in
no particular order. So the order rests on the student's clock, which survives all of these, and
by which a student can affect only the order of their own attempts.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from fairmark.model.attempt import Attempt
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.times import parse_timestamp
from fairmark.services.collect.read_work_folder import Contents


@dataclass(frozen=True)
class HandIn:
    """A folder in the exchange, as an attempt that is yet to be numbered."""

    attempt: Attempt
    written: datetime
    # Submit keeps the files' dates, so they confirm the student's clock. A plain copy loses them.
    is_confirmed: bool


def hand_in(course: Course, name: str, contents: Contents, *, is_edited: bool) -> HandIn:
    """Return a folder with its times. If it `is_edited` since collection, its timestamp is void."""
    claimed = written = contents.written
    with suppress(FairmarkError):
        claimed = written if is_edited else parse_timestamp(contents.stamp or "", course)
    arrived, notes = min(claimed, written), tuple(contents.notes)
    attempt = Attempt(
        0, "exchange", contents.digest, arrived, contents.changed, name, claimed, notes
    )
    return HandIn(attempt, written, contents.saved <= claimed)


def arrival(work: HandIn, all_work: Sequence[HandIn]) -> datetime:
    """Return the time that orders this work. A slow clock can't put it before confirmed work."""
    older = (w for w in all_work if w.is_confirmed and w.written < work.written)
    return max(w.attempt.arrived for w in (work, *(() if work.is_confirmed else older)))


def tie_break(work: HandIn) -> tuple[bool, datetime | None, datetime]:
    """Return a sort key for work that has the same arrival."""
    return not work.is_confirmed, work.attempt.claimed, work.written
