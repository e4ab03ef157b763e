"""What the browser page lists of each assignment."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from fairmark.model.course_messages import Named, Offer, Score
from fairmark.model.wording import natural_order
from fairmark.services.returned import returned
from fairmark.services.serving.releases import released_names
from fairmark.services.serving.served_course import Caller
from fairmark.services.serving.students import offer
from fairmark.services.sittings import Sitting
from fairmark.services.submit import cautions, replaces_on_time


@dataclass(frozen=True)
class AssignmentRow:
    offer: Offer
    score: Score | None
    closes: datetime | None
    rules: tuple[str, ...]
    cautions: tuple[str, ...]  # what handing in now would cost
    sitting: Literal["running", "over"] | None  # of a timed quiz that was started


def rows(caller: Caller, request: object) -> list[AssignmentRow]:
    names = sorted(released_names(caller.course()), key=natural_order)
    return [row(caller, Named(name)) for name in names]


def row(caller: Caller, request: Named) -> AssignmentRow:
    found = offer(caller, request)
    score = returned(caller.course(), request.name, caller.person.id).score
    closes, rules = found.rules.closing(found.due), tuple(found.rules.in_words())
    return AssignmentRow(found, score, closes, rules, _cautions(found), _sitting(caller, found))


def _sitting(caller: Caller, found: Offer) -> Literal["running", "over"] | None:
    if not found.rules.minutes:
        return None
    sitting = Sitting(caller.course(), caller.served.gradebook, found.name, caller.person.id)
    if not sitting.is_started:
        return None
    return "over" if sitting.is_over(found.now) else "running"


def _cautions(found: Offer) -> tuple[str, ...]:
    late = "You handed this in on time. Late work may replace that, which can cost marks."
    return cautions(found) + (late,) * replaces_on_time(found)
