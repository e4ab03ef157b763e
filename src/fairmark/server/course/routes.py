"""Every call of the course server, and who may make it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fairmark.model.course_messages import CourseRole
from fairmark.server import marking
from fairmark.server.course import regrades
from fairmark.server.course.marking import if_listed, open_question
from fairmark.services.serving import downloads, overview, quizzes, students, uploads
from fairmark.services.serving.served_course import Caller

STUDENT: frozenset[CourseRole] = frozenset({"student"})
MARKER: frozenset[CourseRole] = frozenset({"marker"})


@dataclass(frozen=True)
class Route:
    roles: frozenset[CourseRole]
    # The type of the second parameter, which is named `request`, says what the body must hold.
    call: Callable[[Caller, Any], object]
    per_minute: int = 120  # for each person
    takes_work: bool = False  # so its body may be as large as a submission


# Each is a POST of JSON to /api/PATH.
ROUTES: dict[str, Route] = {
    "welcome": Route(STUDENT | MARKER, students.welcome),
    "assignments/list": Route(STUDENT, students.offers),
    "assignments/offer": Route(STUDENT, students.offer),
    "assignments/fetch": Route(STUDENT, students.own_copy, per_minute=30),
    "assignments/submit": Route(STUDENT, students.hand_in, per_minute=10, takes_work=True),
    "assignments/verdict": Route(STUDENT, students.verdict),
    "assignments/look": Route(STUDENT, students.look),
    "assignments/feedback": Route(STUDENT, students.feedback),
    "page/list": Route(STUDENT, overview.rows),
    "page/row": Route(STUDENT, overview.row),
    "page/download": Route(STUDENT, downloads.download, per_minute=30),
    "page/review": Route(STUDENT, uploads.review, per_minute=10, takes_work=True),
    "page/update": Route(STUDENT, uploads.update, per_minute=10, takes_work=True),
    "quiz/start": Route(STUDENT, quizzes.start, per_minute=30),
    "quiz/save": Route(STUDENT, quizzes.save, per_minute=300),
    "regrades/list": Route(STUDENT, regrades.listed),
    "regrades/ask": Route(STUDENT, regrades.ask, per_minute=30),
    "marking/open": Route(MARKER, open_question),
    "marking/views": Route(MARKER, if_listed(marking.views), per_minute=1200),
    "marking/state": Route(MARKER, if_listed(marking.state), per_minute=1200),
    "marking/mark": Route(MARKER, if_listed(marking.mark), per_minute=1200),
    "marking/item": Route(MARKER, if_listed(marking.item)),
    "marking/direction": Route(MARKER, if_listed(marking.direction)),
    "marking/reply": Route(MARKER, if_listed(marking.reply)),
    "marking/history": Route(MARKER, if_listed(marking.history), per_minute=1200),
}
