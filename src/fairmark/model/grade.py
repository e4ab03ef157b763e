"""What the gradebook says of a student and an assignment, when it is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from fairmark.model.result import ExerciseResult

Status = Literal["graded", "needs_marking", "missing", "refused", "failed"]

LONGEST_FIELD = 128  # characters in a student's id, name or address, as nbgrader stores them


@dataclass(frozen=True)
class Student:
    id: str
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None
    lms_user_id: str | None = None

    @property
    def full_name(self) -> str:
        return " ".join(filter(None, (self.first_name, self.last_name)))


@dataclass(frozen=True)
class StudentGroup:
    """Students for whom one hand-in counts."""

    name: str
    members: tuple[str, ...]
    holder: str | None = None  # whose record has the group's work; None until it is fixed

    @property
    def login(self) -> str:
        """The name from which the group's numbers are drawn. Its slash is in no student's id."""
        return f"group/{self.name.casefold()}"


@dataclass(frozen=True)
class ExerciseGrade:
    result: ExerciseResult  # what the engine found
    score: float | None  # with any manual mark and extra credit; None until marked
    comment: str = ""  # the marker's
    manual_score: float | None = None
    extra_credit: float = 0
    outdated: bool = False  # its answer or points changed after it was marked, so it has no score


@dataclass(frozen=True)
class Mark:
    """A person's mark. It replaces the earlier one, so None takes a score or a comment away."""

    student: str
    notebook: str
    exercise: str  # nbgrader's grade id
    score: float | None
    comment: str | None = None


@dataclass(frozen=True)
class AttemptGrade:
    number: int
    submitted: datetime | None
    score: float | None  # automatic points, before any penalty; None when it has no score
    days_late: int
    counts: bool
    digest: str  # names the kept copy of its files
    sender: str = ""  # the student who handed it in


@dataclass(frozen=True)
class Grade:
    student: Student
    assignment: str
    status: Status
    score: float | None  # after any late penalty; None when missing, refused or failed
    max_score: float
    # By grade id, in notebook order; by NOTEBOOK/ID where two notebooks share an id.
    exercises: Mapping[str, ExerciseGrade] = field(default_factory=dict)
    attention: tuple[str, ...] = ()  # for the instructor
    notes: tuple[str, ...] = ()  # every repair, for the student too
    submitted: datetime | None = None
    due: datetime | None = None  # with this student's extension
    days_late: int = 0
    penalty: float = 0
    variant: str | None = None
    editions: Mapping[str, str] = field(default_factory=dict)  # that each notebook was written on
    # Markers' comments on answer cells that carry no points, by notebook and grade id.
    comments: Mapping[tuple[str, str], str] = field(default_factory=dict)
    attempts: tuple[AttemptGrade, ...] = ()  # earliest first
    closes: datetime | None = None  # for this student
    group: StudentGroup | None = None
    is_excused: bool = False

    @property
    def holder(self) -> str:
        """The student under whose id the work is graded and marked."""
        return (self.group and self.group.holder) or self.student.id


@dataclass(frozen=True, slots=True)
class GradeBrief:
    """A grade's status and score, as the summary of a run lists it."""

    student: str
    status: Status
    score: float | None
    attention: tuple[str, ...]
    has_fault: bool = False  # an attempt failed through a check or the grader, not its file


@dataclass(frozen=True)
class RunSummary:
    """What came of one run of the grader."""

    assignment: str
    graded: int  # attempts that went through the engine
    briefs: tuple[GradeBrief, ...]
    moved: tuple[tuple[GradeBrief, GradeBrief], ...]  # before and after, for those who had a grade
    refused: tuple[str, ...]
    repairs: Mapping[str, tuple[str, ...]]  # in this run and needing no attention, by student
    unlisted: tuple[str, ...] = ()  # handed in work, and are not on the roster, if there is one

    @property
    def faults(self) -> int:
        return sum(brief.has_fault for brief in self.briefs)
