"""Reads what an open Marking page follows: a question's rubric, marks and requests."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from fairmark.model.course import Course
from fairmark.model.marking import MarkEvent, Marking, MarkRow, QuestionKey, Regrade, RubricItem
from fairmark.records.gradebook import Gradebook
from fairmark.records.rubrics_and_marks import QuestionRows, question_rows
from fairmark.reports.render_markdown import phrase
from fairmark.services.marking.anonymity import unsigned
from fairmark.services.marking.rubric_scores import full_marks, marking_of, rubric_of


@dataclass(frozen=True)
class MarkingState:
    """What an open page asks for every few seconds. Its tables are by handle."""

    stamp: str  # of all the rest
    work: str  # changes when an answer does, or a new one is graded
    items: tuple[RubricItem, ...]
    item_html: dict[str, str]
    counts_down: bool
    full: Marking  # what gives full marks
    marks: dict[str, Marking]
    scores: dict[str, float | None]
    requests: dict[str, list[Regrade]]


def changed_state(course: Course, question: QuestionKey, stamp: str = "") -> MarkingState | None:
    """Return the question's state, or None if it still has this stamp."""
    with Gradebook(course, read_only=True) as book, question_rows(book, question) as table:
        state = state_of(course, question, table, table.read())
    return None if state.stamp == stamp else state


def state_of(
    course: Course, question: QuestionKey, table: QuestionRows, rows: Sequence[MarkRow]
) -> MarkingState:
    rubric, points = rubric_of(course, question, table), table.points
    handles, requests = {row.student: row.handle for row in rows}, dict[str, list[Regrade]]()
    for who, asked in table.requests.read(notebook=question.notebook, exercise=question.exercise):
        if who in handles:
            reason = unsigned(asked.reason, table.student(who))
            requests.setdefault(handles[who], []).append(replace(asked, reason=reason))
    state = MarkingState(
        stamp="",
        work=_digest([points, [(row.handle, row.version, row.attempt, row.auto) for row in rows]]),
        items=rubric.items,
        item_html={item.id: str(phrase(item.text)) for item in rubric.items},
        counts_down=bool(rubric.counts_down),
        full=full_marks(rubric, points),
        marks={row.handle: marking_of(row, rubric, points) for row in rows},
        scores={row.handle: row.auto if row.score is None else row.score for row in rows},
        requests=requests,
    )
    return replace(state, stamp=_digest(state))


def mark_history(course: Course, question: QuestionKey, handle: str) -> list[MarkEvent]:
    with Gradebook(course, read_only=True) as book, question_rows(book, question) as table:
        return [event for row in table.read([handle]) for event in table.history(row)]


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()
