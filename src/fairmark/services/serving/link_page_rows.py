"""Lists each assignment as the page of a student's link shows it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from fairmark.model.course_messages import Offer, Score
from fairmark.services.served_feedback import returned
from fairmark.services.serving.published_releases import released_names
from fairmark.services.serving.served_course import Caller
from fairmark.services.serving.student_requests import offer
from fairmark.services.submit import cautions, replaces_on_time


@dataclass(frozen=True)
class AssignmentRow:
    offer: Offer
    score: Score | None
    closes: datetime | None
    rules: tuple[str, ...]
    cautions: tuple[str, ...]  # what handing in now would cost
    sitting: Literal["running", "over"] | None  # of a timed quiz that was started


def rows(caller: Caller) -> list[AssignmentRow]:
    return [row(caller, name) for name in released_names(caller.course)]


def row(caller: Caller, name: str) -> AssignmentRow:
    found, score = offer(caller, name), returned(caller.course, name, caller.who).score
    closes, rules = found.rules.closing(found.due), tuple(found.rules.in_words())
    return AssignmentRow(found, score, closes, rules, _cautions(found), _sitting(caller, found))


def _sitting(caller: Caller, found: Offer) -> Literal["running", "over"] | None:
    if not (found.rules.minutes and (sitting := caller.sitting(found.name)).is_started):
        return None
    return "over" if sitting.is_over(found.now) else "running"


def _cautions(found: Offer) -> tuple[str, ...]:
    late = "You handed this in on time. Late work may replace that, which can cost marks."
    return cautions(found) + (late,) * replaces_on_time(found)
