"""What the gradebook stores of one student's work on one assignment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Literal

from fairmark.model.result import Result
from fairmark.model.submission import Note

Origin = Literal["exchange", "folder", "upload", "server"]
Clock = Literal["student", "exchange"]
CellKey = tuple[str, str]  # notebook, grade id


@dataclass(frozen=True)
class Attempt:
    number: int  # from 1, in the order collected
    origin: Origin
    digest: str  # of its files
    arrived: datetime  # decides the order of attempts
    submitted: datetime | None  # decides lateness
    entry: str = ""  # its name in the exchange, or among the server's receipts
    claimed: datetime | None = None  # by the student's own clock
    notes: tuple[Note, ...] = ()  # from collecting it
    fingerprint: str = ""  # of the assignment that gave `result`
    result: Result | None = None  # None until graded
    # Once a person has settled which clock to trust: `arrived` and `submitted` as collected.
    as_collected: tuple[datetime, datetime | None] | None = None
    file_id: int = 0  # Canvas's, which grows with each upload
    accepted: bool = False  # by the instructor, whatever the close and the number of attempts
    sender: str = ""  # the member of a group who handed it in, unless the record is theirs

    @property
    def score(self) -> float | None:
        """The automatic points."""
        if self.result is None or self.result.failure:
            return None
        return sum(exercise.score or 0.0 for exercise in self.result.exercises)

    @property
    def is_unreadable(self) -> bool:
        return self.result is not None and self.result.unreadable

    @property
    def collected(self) -> tuple[datetime, datetime | None]:
        return self.as_collected or (self.arrived, self.submitted)

    def dated_by(self, clock: Clock) -> "Attempt":
        """Returns it settled on this clock. The student's can only make it earlier."""
        arrived, submitted = self.collected
        if clock == "student" and self.claimed and submitted:
            submitted = min(submitted, self.claimed)
            arrived = min(arrived, self.claimed) if self.origin == "exchange" else arrived
        return replace(self, arrived=arrived, submitted=submitted, as_collected=self.collected)


def in_order(attempts: Iterable[Attempt]) -> tuple[Attempt, ...]:
    return tuple(sorted(attempts, key=lambda attempt: (attempt.arrived, attempt.number)))


@dataclass(frozen=True)
class SyncState:
    """What nbgrader's tables and folders were last given."""

    attempt: int | None = None
    answers: Mapping[str, str] = field(default_factory=dict)  # digests of what markers saw
    folder: str = ""  # digest of the student's folder in submitted/


@dataclass(frozen=True)
class Extension:
    by: timedelta | None = None
    until: datetime | None = None


@dataclass(frozen=True)
class Scores:
    """A row of nbgrader's `grade` table."""

    auto: float | None = None
    manual: float | None = None
    extra: float | None = None
    needs_marking: bool = False


@dataclass(frozen=True)
class NbgraderSubmission:
    """A submission in nbgrader's tables."""

    timestamp: datetime | None
    penalty: float
    scores: Mapping[CellKey, Scores]
    comments: Mapping[CellKey, str]


@dataclass(frozen=True)
class StudentRecord:
    student: str
    attempts: tuple[Attempt, ...] = ()  # earliest first
    shown: SyncState = field(default_factory=SyncState)
    entry: NbgraderSubmission | None = None
    refusal: str = ""  # why work under the student's name was not taken


@dataclass(frozen=True)
class Update:
    """What one run of the grader changes in a record. It is stored whole or not at all."""

    student: str
    attempts: tuple[Attempt, ...]  # those that are new or changed
    shown: SyncState
    counted: Attempt | None = None  # goes into nbgrader's tables; without a score, empties them


@dataclass(frozen=True)
class Outline:
    """An assignment as the gradebook knows it."""

    name: str
    due: datetime | None = None
    points: Mapping[CellKey, float] = field(default_factory=dict)
    fingerprint: str = ""
    feedback: datetime | None = None  # when it was first written, unless that was forced
    undrawn: float = 0  # the points of the questions that a student does not draw

    @property
    def max_score(self) -> float:
        return sum(self.points.values()) - self.undrawn
