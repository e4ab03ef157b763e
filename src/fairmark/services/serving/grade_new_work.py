"""Grades one student's new work, and stores it as `fairmark grade` would."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

from fairmark.authoring.loading import load_assignment
from fairmark.model.assignment import Assignment
from fairmark.model.course import Course
from fairmark.model.result import Result
from fairmark.model.submission import Submission
from fairmark.records.compute_grades.assignment_grades import GradeReader
from fairmark.records.compute_grades.lateness_and_attempts import Policy
from fairmark.records.gradebook import Gradebook
from fairmark.services.collect.attempt_archive import Archive
from fairmark.services.collect.find_work import Inbox
from fairmark.services.collect.read_work_folder import digest_of
from fairmark.services.grade.student_run import StudentRun
from fairmark.services.serving.early_verdicts import Verdicts, visible_version
from fairmark.services.serving.published_releases import PublishedRelease, published, released_names


class Graders(Protocol):
    """Warm graders, on this machine or on a cluster."""

    def grade(self, assignment: Assignment, submission: Submission) -> tuple[Result, float]:
        """Return the result, and the seconds that it took once a grader was ready."""

    def close(self) -> None: ...


@dataclass
class _Loaded:
    assignment: Assignment
    release: PublishedRelease | None
    when: float

    @cached_property
    def visible(self) -> Assignment | None:
        return visible_version(self.assignment, self.release.files) if self.release else None


class ArrivalGrader:
    """Grades new work. It holds the assignment's lock to read and store, not while code runs."""

    def __init__(
        self, course: Callable[[], Course], gradebook: Gradebook, graders: Graders
    ) -> None:
        self._course, self._gradebook, self._graders = course, gradebook, graders
        # By assignment, since our own threads would have to poll the lock on its folder.
        self._locks: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self._loaded: dict[str, _Loaded] = {}
        # Results that wait for those of a student's other attempts, by fingerprint and digest.
        self._results: dict[tuple[str, str], dict[tuple[str, str], Result]] = {}

    def grade(self, name: str, student: str, since: float) -> tuple[float, bool]:
        """Grade one attempt, by the assignment as it was at `since` or later.

        Return the seconds that its code took, and whether all of the student's work is stored.
        """
        results, seconds = self._results.setdefault((name, student), {}), 0.0
        if ungraded := self._store_or_next(name, student, since):
            assignment, submission = ungraded
            result, seconds = self._graders.grade(assignment, submission)
            results[assignment.fingerprint, digest_of(submission.files)] = result
            if self._store_or_next(name, student, since):
                return seconds, False
        del self._results[name, student]
        return seconds, True

    def check(self, name: str, student: str) -> float:
        """Run the visible checks on the latest work. Return the seconds that its code took."""
        verdicts, visible = Verdicts(self._course(), name, student), self._loaded[name].visible
        if not (visible and verdicts.latest and verdicts.is_awaited):
            return 0.0
        result, seconds = self._graders.grade(visible, Submission(student, verdicts.latest.files()))
        if not result.is_fault:
            verdicts.save_visible(visible, result)
        return seconds

    def _store_or_next(
        self, name: str, student: str, since: float
    ) -> tuple[Assignment, Submission] | None:
        """Store the student's results if all are there, or else return an attempt to grade."""
        course, gradebook = self._course(), self._gradebook
        with self._locks[name], Archive(course, name).locked():
            assignment = self._assignment(course, name, since)
            outline = gradebook.outline(name)
            if not outline or outline.fingerprint != assignment.fingerprint:
                assignment = self._assignment(course, name, time.monotonic())  # not an older one
                gradebook.register(assignment)
            if course.rules(name).groups:
                gradebook.fix_groups(name, [student])
            policy = Policy(course, gradebook, name, student)
            inbox = Inbox(course, name, policy.holder(student))
            run = StudentRun(course, assignment, policy, policy.record(student), inbox)
            run.plan(force=False)
            for item in run.submissions():
                if isinstance(item, Submission):
                    key = assignment.fingerprint, digest_of(item.files)
                    if (result := self._results[name, student].get(key)) is None:
                        return assignment, item
                    item = replace(result, key=item.key)
                run.receive(item)
            for step in (run.finish, run.fill_submitted):
                gradebook.store(name, [update] if (update := step()) else [])
            if policy.rules.has_late_penalty:
                GradeReader(course, gradebook, name, student).sync_penalties([student])
        return None

    def _assignment(self, course: Course, name: str, since: float) -> Assignment:
        loaded, now = self._loaded.get(name), time.monotonic()
        if loaded is None or loaded.when < since:
            assignment = load_assignment(course, name)
            release = published(course, name) if name in released_names(course) else None
            if loaded and (loaded.assignment, loaded.release) == (assignment, release):
                loaded.when = now
            else:
                self._loaded[name] = _Loaded(assignment, release, now)
        return self._loaded[name].assignment
