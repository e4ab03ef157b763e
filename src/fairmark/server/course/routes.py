"""Every call of the course server, and who may make it."""

from dataclasses import dataclass

from fairmark.model.course_messages import CourseRole
from fairmark.server.json_calls import Call
from fairmark.server.marking import QUESTION_CALLS
from fairmark.services.serving import (
    downloads,
    hand_in,
    marker_access,
    overview,
    quizzes,
    students,
    uploads,
)

STUDENT: frozenset[CourseRole] = frozenset({"student"})
MARKER: frozenset[CourseRole] = frozenset({"marker"})
_FREQUENT = ("marking/views", "marking/state", "marking/mark", "marking/history")


@dataclass(frozen=True)
class Route:
    roles: frozenset[CourseRole]
    call: Call
    per_minute: int = 120  # for each person
    takes_work: bool = False  # so its body may be as large as a submission
    is_on_question: bool = False  # which must be one that the Marking page lists


# Each is a POST of JSON to /api/PATH.
ROUTES: dict[str, Route] = {
    "welcome": Route(STUDENT | MARKER, hand_in.welcome),
    "assignments/list": Route(STUDENT, students.offers),
    "assignments/offer": Route(STUDENT, students.offer),
    "assignments/fetch": Route(STUDENT, students.own_copy, per_minute=30),
    "assignments/submit": Route(STUDENT, hand_in.hand_in, per_minute=10, takes_work=True),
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
    "regrades/list": Route(STUDENT, students.own_marks),
    "regrades/ask": Route(STUDENT, students.ask_regrade, per_minute=30),
    "marking/open": Route(MARKER, marker_access.open_question),
    **{
        path: Route(MARKER, call, 1200 if path in _FREQUENT else 120, is_on_question=True)
        for path, call in QUESTION_CALLS.items()
    },
}
