"""Every call of the course server, and who may make it."""

from dataclasses import dataclass

from fairmark.model.course_messages import CourseRole
from fairmark.server.json_calls import Call
from fairmark.server.marking import QUESTION_CALLS
from fairmark.services.serving import (
    hand_in,
    link_page_rows,
    marker_access,
    quiz_requests,
    review_notebooks,
    standalone_notebooks,
    student_requests,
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
    "assignments/list": Route(STUDENT, student_requests.offers),
    "assignments/offer": Route(STUDENT, student_requests.offer),
    "assignments/fetch": Route(STUDENT, student_requests.own_copy, per_minute=30),
    "assignments/submit": Route(STUDENT, hand_in.hand_in, per_minute=10, takes_work=True),
    "assignments/verdict": Route(STUDENT, student_requests.verdict),
    "assignments/look": Route(STUDENT, student_requests.look),
    "assignments/feedback": Route(STUDENT, student_requests.feedback),
    "page/list": Route(STUDENT, link_page_rows.rows),
    "page/row": Route(STUDENT, link_page_rows.row),
    "page/download": Route(STUDENT, standalone_notebooks.download, per_minute=30),
    "page/review": Route(STUDENT, review_notebooks.review, per_minute=10, takes_work=True),
    "page/update": Route(STUDENT, review_notebooks.update, per_minute=10, takes_work=True),
    "quiz/start": Route(STUDENT, quiz_requests.start, per_minute=30),
    "quiz/save": Route(STUDENT, quiz_requests.save, per_minute=300),
    "regrades/list": Route(STUDENT, student_requests.own_marks),
    "regrades/ask": Route(STUDENT, student_requests.ask_regrade, per_minute=30),
    "marking/open": Route(MARKER, marker_access.open_question),
    **{
        path: Route(MARKER, call, 1200 if path in _FREQUENT else 120, is_on_question=True)
        for path, call in QUESTION_CALLS.items()
    },
}
