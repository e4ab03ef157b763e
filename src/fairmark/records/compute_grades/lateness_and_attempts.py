"""Applies an assignment's rules: deadlines, late penalties, groups, and which attempt counts."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cached_property, reduce
from typing import Literal
from zoneinfo import ZoneInfo

from fairmark.bridge import late_plugin as late
from fairmark.model.attempt import Attempt, Extension, Outline, StudentRecord, in_order
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import StudentGroup
from fairmark.model.result import Result
from fairmark.model.rules import Rules
from fairmark.model.times import show_when
from fairmark.records.gradebook import Gradebook

Bar = Literal["closed", "surplus", "foreign", "untimed"]

_DAY = timedelta(days=1)


def refuse_contradiction(course: Course, name: str, due: datetime | None) -> None:
    """Refuse a deadline that lies outside the time when the assignment is open."""
    rules = course.rules(name)
    if due and rules.opens and due <= rules.opens:
        clash = f"opens only on {show_when(rules.opens, course)}"
    elif due and rules.closes and rules.closes < due:
        clash = f"closes before that, on {show_when(rules.closes, course)}"
    else:
        return
    raise FairmarkError(
        f"{name} is due {show_when(due, course)}, but {clash}. Correct c.Fairmark.assignments "
        f"in nbgrader_config.py, or run `fairmark release {name} --due WHEN`."
    )


class Policy:
    """One assignment's rules, applied to the class or, sooner, to `only` one student."""

    def __init__(
        self, course: Course, gradebook: Gradebook, name: str, only: str | None = None
    ) -> None:
        self._course, self._gradebook, self._only = course, gradebook, only
        self.outline, self.rules = gradebook.outline(name) or Outline(name), course.rules(name)
        self._groups = gradebook.groups(name, only) if self.rules.groups else {}
        self._extra_minutes = course.extra_minutes.get(name, {})

    def group(self, student: str) -> StudentGroup | None:
        group = self._groups.get(student)
        return group if group and group.name else None

    def members(self, student: str) -> tuple[str, ...]:
        """Return everyone whose hand-ins count for the student, who is one of them."""
        group = self.group(student)
        return group.members if group else (student,)

    def holder(self, student: str) -> str:
        """Return the student whose record has this student's attempts and marks."""
        group = self.group(student)
        return (group and group.holder) or student

    def records(self, students: Iterable[str]) -> Iterator[StudentRecord]:
        """Yield, for each student, the record that holds their attempts and marks."""
        return self._gradebook.records(self.outline.name, list(map(self.holder, students)))

    def record(self, student: str) -> StudentRecord:
        return next(self.records([student]))

    def login(self, student: str) -> str:
        """Return the name that decides the student's numbers."""
        group = self.group(student)
        return group.login if group else student

    def rules_for(self, student: str) -> Rules:
        """Return the rules with any extra time, which moves the close as well as the limit."""
        rules, extra = self.rules, self._extra_minutes.get(student)
        if not (rules.minutes and extra):
            return rules
        closes = rules.closes and rules.closes + timedelta(minutes=extra)
        return replace(rules, minutes=rules.minutes + extra, closes=closes)

    def due(self, student: str) -> datetime | None:
        """Return the student's deadline: the latest of theirs, their group's and nbgrader's."""
        return self._own_deadlines.get(student, self.outline.due)

    @cached_property
    def _own_deadlines(self) -> dict[str, datetime]:
        """The deadlines of the students who have an extension or extra time."""
        name, due, only = self.outline.name, self.outline.due, self._only
        if due is None:
            return {}
        theirs = self._gradebook.nbgrader_extensions(name, only and self.holder(only))
        dues = {m: due + theirs[s] for s in theirs if self.holder(s) == s for m in self.members(s)}
        for student, extension in self._gradebook.extensions(name).items():
            for member in self.members(student) if extension.by or extension.until else ():
                dues[member] = max(dues.get(member, due), self._extended(due, extension))
        for student, minutes in self._extra_minutes.items():
            dues[student] = dues.get(student, due) + timedelta(minutes=minutes)
        return dues

    def _extended(self, due: datetime, extension: Extension) -> datetime:
        by = extension.by or timedelta()
        # Whole days go by the wall clock, so that 23:59 stays 23:59 when the clocks change.
        local = due.astimezone(ZoneInfo(self._course.settings.timezone)) + by.days * _DAY
        return extension.until or local.astimezone(UTC) + by % _DAY

    def closes(self, student: str) -> datetime | None:
        return self.rules_for(student).closing(self.due(student))

    def lateness(self, student: str, submitted: datetime | None) -> timedelta:
        """Return the time beyond the deadline and the grace period."""
        if not (submitted and (due := self.due(student))):
            return timedelta()
        return max(timedelta(), submitted - due - self.rules.grace)

    def days_late(self, student: str, submitted: datetime | None) -> int:
        return math.ceil(self.lateness(student, submitted) / _DAY)

    def penalty(self, student: str, lateness: timedelta, scores: Sequence[float]) -> float:
        """Return the points to take from these notebooks' scores."""
        if lateness <= timedelta():
            return 0
        if self.rules.late_plugin:
            asked = ((self._plugin(student, s, lateness.total_seconds()) or 0, s) for s in scores)
            return sum(max(0, min(points, score)) for points, score in asked)
        share = min(1, math.ceil(lateness / _DAY) * self.rules.late_percent_per_day / 100)
        return max(0, sum(scores)) * share

    def barred(self, record: StudentRecord) -> dict[int, Bar]:
        """Return why each attempt that may not count may not, by its number.

        An unreadable attempt, or one that the instructor put in submitted/, uses none up.
        """
        found: dict[int, Bar] = {}
        closes, left = self.closes(record.student), self.rules.attempts or math.inf
        for attempt in record.attempts:
            if attempt.sender and attempt.sender not in self.members(record.student):
                found[attempt.number] = "foreign"
            elif self.rules.minutes and attempt.origin == "exchange":
                found[attempt.number] = "untimed"
            elif closes and attempt.submitted and attempt.submitted > closes:
                found[attempt.number] = "closed"
            elif attempt.origin != "folder" and left <= 0:
                found[attempt.number] = "surplus"
            elif attempt.origin != "folder" and not attempt.is_unreadable:
                left -= 1
            if attempt.accepted:
                found.pop(attempt.number, None)
        return found

    def admitted(self, record: StudentRecord) -> StudentRecord:
        """Return the record with only the attempts that may count."""
        if barred := self.barred(record):
            allowed = tuple(a for a in record.attempts if a.number not in barred)
            return replace(record, attempts=allowed)
        return record

    def counted(self, record: StudentRecord) -> Attempt | None:
        """Return the attempt that decides the grade. It has no score if none can be given."""
        attempts = self.admitted(record).attempts
        if len(attempts) < 2:
            return attempts[0] if attempts else None
        readable = [attempt for attempt in attempts if not attempt.is_unreadable]
        scored = [attempt for attempt in readable if attempt.score is not None]
        if self.rules.attempt_policy == "best" and scored:
            return max(reversed(scored), key=lambda attempt: self._worth(record, attempt))
        return reduce(_later_unless_damaged, readable) if readable else attempts[-1]

    def in_doubt(self, record: StudentRecord) -> Attempt | None:
        """Return an attempt whose time, if the student's clock is right, changes the grade."""
        unsettled = {a.number: a for a in record.attempts if a.claimed and not a.as_collected}
        if not unsettled:
            return None
        theirs = [a.dated_by("student") if a.number in unsettled else a for a in record.attempts]
        counted = self.counted(record)
        other = self.counted(replace(record, attempts=in_order(theirs)))
        if self._outcome(record, counted) == self._outcome(record, other):
            return None
        suspects = [unsettled[a.number] for a in (counted, other) if a and a.number in unsettled]
        return max(suspects or unsettled.values(), key=_clocks_apart)

    def _outcome(self, record: StudentRecord, counted: Attempt | None) -> tuple[int, int] | None:
        if counted is None:
            return None
        # nbgrader's late plugins mostly charge by the hour.
        step = timedelta(hours=1) if self.rules.late_plugin else _DAY
        return counted.number, math.ceil(self.lateness(record.student, counted.submitted) / step)

    def _worth(self, record: StudentRecord, attempt: Attempt) -> float:
        scores = _at_most(attempt.result) if attempt.result else []
        lateness = self.lateness(record.student, attempt.submitted)
        return round(sum(scores) - self.penalty(record.student, lateness, scores), 6)

    @cached_property
    def _plugin(self) -> late.Penalty:
        return late.load_plugin(self._course)


def _clocks_apart(attempt: Attempt) -> timedelta:
    both = attempt.submitted, attempt.claimed
    return both[0] - both[1] if both[0] and both[1] else timedelta()


def _later_unless_damaged(earlier: Attempt, later: Attempt) -> Attempt:
    return earlier if has_lost_work(earlier, later) else later


def has_lost_work(earlier: Attempt, later: Attempt) -> bool:
    """Return whether a later attempt is newly damaged, as by a cut-off upload, and scores less."""
    before, after = earlier.result, later.result
    if not (before and after) or before.failure or after.failure:
        return False
    is_damaged = any(note.lost and note not in before.notes for note in after.notes)
    return is_damaged and sum(_at_most(after)) < sum(_at_most(before))


def _at_most(result: Result) -> list[float]:
    """Return each notebook's score with full manual marks, so marking changes no choice."""
    scores: dict[str, float] = defaultdict(float)
    for exercise in result.exercises:
        score = exercise.score
        scores[exercise.notebook] += exercise.max_score if score is None else score
    return list(scores.values())
