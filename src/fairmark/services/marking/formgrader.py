"""Gives what is saved in the formgrader the Marking page's merging and history."""

from collections.abc import Callable
from typing import Any

from fairmark.bridge import formgrader
from fairmark.model.course import Course
from fairmark.model.marking import QuestionKey
from fairmark.records.compute_grades.assignment_grades import read_grades
from fairmark.records.gradebook import Gradebook
from fairmark.records.rubrics_and_marks import OUTSIDE, question_rows
from fairmark.services.feedback import refuse_if_held
from fairmark.services.marking.save_marks import merged_comment


def formgrader_routes(user_of: Callable[[Any], str]) -> list[tuple[Any, ...]]:
    def record(course: Course, question: QuestionKey, handle: str, request: Any) -> None:
        by, how = (user_of(request), "in the formgrader") if request else (None, OUTSIDE)
        with Gradebook(course) as book, question_rows(book, question, writes=True) as table:
            table.record(table.read([handle]), by, how)

    def refuse(course: Course, name: str) -> None:
        refuse_if_held(course, name, read_grades(course, name))

    return formgrader.routes(lambda *versions: merged_comment(*versions)[0], record, refuse)
