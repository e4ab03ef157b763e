"""Marking by question: a rubric, and what markers have given each answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from fairmark.model.course_messages import Named


@dataclass(frozen=True)
class QuestionKey:
    assignment: str
    notebook: str
    exercise: str  # nbgrader's grade id


@dataclass(frozen=True)
class RubricItem:
    id: str
    points: float
    text: str
    deleted: bool = False  # answers keep hold of it, so that deleting can be undone


@dataclass(frozen=True)
class Rubric:
    items: tuple[RubricItem, ...] = ()
    seed: tuple[RubricItem, ...] = ()  # the mark scheme that it began as
    counts_down: bool | None = None  # from full marks; None until that is settled


@dataclass(frozen=True)
class Marking:
    """One answer's mark, as markers see and change it."""

    items: tuple[str, ...] = ()  # sorted ids
    fixed: float | None = None  # a typed score, which outranks the items
    comment: str = ""  # without the items' text
    outdated: bool = False  # the answer or its points have changed since
    apart: str = ""  # taken out of its group, along with those that have the same label


@dataclass(frozen=True)
class MarkedFor:
    """The version of the answer, and the points, for which a manual mark was given."""

    answer: str  # its version
    points: float
    score: float | None  # the mark itself; None if it is only extra credit


@dataclass(frozen=True)
class StoredMarking:
    """The part of a marking that nbgrader's tables have no place for."""

    items: tuple[str, ...] = ()
    fixed: float | None = None
    apart: str = ""


@dataclass(frozen=True)
class MarkRow:
    """What the gradebook holds of one answer."""

    handle: str  # the random id of the submitted notebook, which stands in for the student
    student: str
    version: str  # changes with the answer and with its points
    attempt: int | None  # whose answer it is; None if nbgrader graded it
    auto: float | None
    score: float | None
    comment: str
    outdated: bool
    kept: StoredMarking = field(default_factory=StoredMarking)
    marked_for: MarkedFor | None = None  # if only the points have changed since
    earlier_answer: str | None = None  # the version that was marked, if it is another
    extra: float | None = None


@dataclass(frozen=True)
class MarkEvent:
    """One entry in a mark's history: its new value, who set it, and when."""

    score: float | None = None  # None leaves any automatic score standing
    extra: float | None = None
    comment: str = ""
    by: str | None = None  # None if it was changed outside Fairmark, some time before `when`
    when: datetime | None = None
    how: str = ""


@dataclass(frozen=True)
class Regrade:
    """A student's request to look again at one exercise, and the reply."""

    notebook: str
    exercise: str
    number: int  # among their requests on this exercise
    reason: str
    asked: datetime
    score_before: float | None
    reply: str = ""
    replied: datetime | None = None
    replied_by: str = ""  # never sent to the student
    score_after: float | None = None


@dataclass(frozen=True)
class ReturnedMark:
    notebook: str
    exercise: str
    score: float | None
    max_score: float
    since: datetime  # when the student was first sent this score


@dataclass(frozen=True)
class ReturnedMarks:
    """The marks in the feedback that a student has, by the names in `Grade.exercises`."""

    submitted: datetime | None = None
    marks: Mapping[str, ReturnedMark] = field(default_factory=dict)


@dataclass(frozen=True)
class MarkToQuery:
    """A returned mark, as its student sees it."""

    exercise: str
    score: float | None
    max_score: float
    until: datetime
    why_not: str  # empty if they may ask about it now
    requests: tuple[Regrade, ...]


@dataclass(frozen=True)
class RegradeWanted(Named):
    exercise: str
    reason: str
