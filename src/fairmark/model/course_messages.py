"""The requests and replies between a course and its people, by the exchange or the server."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from fairmark.model.errors import FairmarkError
from fairmark.model.rules import Rules

CourseRole = Literal["student", "marker"]


@dataclass(frozen=True)
class Person:
    id: str
    role: CourseRole


@dataclass(frozen=True)
class Welcome:
    """The server's reply to a token: whose it is, and the limits on their uploads."""

    course: str
    person: Person
    upload_mb: int
    upload_files: int
    ignore: tuple[str, ...]  # patterns of names that are no part of anyone's work


@dataclass(frozen=True)
class Score:
    score: float | None
    max_score: float
    status: str
    submitted: datetime | None = None  # of the attempt that earned it


@dataclass(frozen=True)
class HiddenVerdict:
    exercise: str
    title: str
    passed: bool


@dataclass(frozen=True)
class EarlyVerdict:
    """What a student may know of their last submission before any feedback is returned."""

    is_checked: bool = False
    failing: tuple[str, ...] = ()  # the cells of visible checks and tests
    unreadable: tuple[str, ...] = ()  # sentences on what could not be read
    hidden: tuple[HiddenVerdict, ...] | None = None  # once an early look is spent on it
    looks_left: int = 0


@dataclass(frozen=True)
class Offer:
    """A released assignment, as it stands for one student."""

    name: str
    course: str
    due: datetime | None  # with any extension
    editions: Mapping[str, str | None]  # by notebook; None if it names no edition
    submitted: tuple[datetime, ...]  # oldest first
    now: datetime  # by the clock that will date their work
    has_feedback: bool
    # Only the server has these.
    feedback_version: str = ""
    verdict: EarlyVerdict | None = None
    rules: Rules = field(default_factory=Rules)
    is_open: bool = True  # until then it can be neither fetched nor handed in
    is_due_sure: bool = True  # False while the exchange may hold back an extension


@dataclass(frozen=True)
class Named:
    """A request about one assignment."""

    name: str

    def __post_init__(self) -> None:
        if self.name in ("", ".", "..") or set(self.name) & set("/\\\0"):
            raise FairmarkError(f"{self.name!r} is not an assignment. Choose one from the list.")


@dataclass(frozen=True)
class OwnCopy:
    """A release with one student's numbers, and nobody else's."""

    files: Mapping[str, bytes]
    token: str
    moves: Mapping[str, Any]  # how answers move into it, by the edition that they were given on


@dataclass(frozen=True)
class Work(Named):
    files: Mapping[str, bytes]


@dataclass(frozen=True)
class Delivery:
    """The reply to a hand-in: when the work arrived."""

    submitted: datetime
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class ReturnedFeedback:
    pages: Mapping[str, bytes]  # by file name
    score: Score | None
