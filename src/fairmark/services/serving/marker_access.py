"""Limits a marker on the course server to the Marking page's questions, without names."""

from dataclasses import replace

from fairmark.model.errors import FairmarkError
from fairmark.model.marking import QuestionKey
from fairmark.services.marking.marking_queue import OpenedQuestion, open_marking
from fairmark.services.serving.served_course import Caller


def open_question(
    caller: Caller, assignment: str | None = None, question: QuestionKey | None = None
) -> OpenedQuestion:
    """Open a question, less the work that needs attention: its reasons quote names and checks."""
    opened = open_marking(caller.course, assignment, question)
    caller.served.open_to_markers.update(listed.question for listed in opened.questions)
    return replace(opened, attention=[])


def refuse_unlisted(caller: Caller, question: QuestionKey) -> None:
    """Keep a call from the keys, solutions and marks of exercises that the page doesn't list."""
    if question not in caller.served.open_to_markers:  # as after a restart
        open_question(caller, question.assignment)
    if question not in caller.served.open_to_markers:
        raise FairmarkError(f"{question.exercise} is not for marking. Press Reload.")
