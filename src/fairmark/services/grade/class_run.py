"""Takes a class through one run of the grader, and stores the results a batch at a time."""

import time
from collections.abc import Callable, Iterator

from fairmark.model.assignment import Assignment
from fairmark.model.attempt import Update
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import GradeBrief, RunSummary
from fairmark.model.result import Result
from fairmark.model.submission import Submission
from fairmark.model.wording import counted, natural_order
from fairmark.records.compute_grades.assignment_grades import GradeReader
from fairmark.records.compute_grades.lateness_and_attempts import Policy, refuse_contradiction
from fairmark.records.gradebook import Gradebook
from fairmark.services.collect.find_work import Inbox
from fairmark.services.grade.student_run import StudentRun

_BATCH = 100  # whole submissions to a transaction
_BATCH_SECONDS = 1.0  # so that a kill undoes little


class ClassRun:
    """Gives the engine its submissions, and receives their results in any order."""

    def __init__(
        self,
        course: Course,
        assignment: Assignment,
        inbox: Inbox,
        student: str | None,
        advanced: Callable[[int, int], None],
    ) -> None:
        self._course, self._assignment, self._inbox = course, assignment, inbox
        self._name, self._only, self._advanced = assignment.name, student, advanced
        self._gradebook = Gradebook(course)
        self._students: list[str] = []
        self._before: dict[str, GradeBrief] = {}
        self._open: dict[str, StudentRun] = {}  # with the engine
        self._finished: list[tuple[StudentRun, Update | None]] = []  # and not yet stored
        self._repairs: dict[str, tuple[str, ...]] = {}
        self._refusals: dict[str, list[str]] = {}
        self._flushed = time.monotonic()
        self._done = self._graded = 0

    def close(self) -> None:
        self._gradebook.close()

    def submissions(self, *, force: bool) -> Iterator[Submission]:
        """Yield the work to grade, collecting as it goes. Other students finish on the way."""
        policy = self._begin()
        for record in self._gradebook.records(self._name, self._students):
            run = StudentRun(self._course, self._assignment, policy, record, self._inbox)
            run.plan(force=force)
            if not run.waiting:
                self._finish_student(run)
                continue
            self._open[run.student] = run
            for item in run.submissions():
                if isinstance(item, Submission):
                    yield item
                else:
                    self.receive(item)

    def receive(self, result: Result) -> None:
        run = self._open[result.student]
        run.receive(result)
        self._graded += 1
        if not run.waiting:
            self._finish_student(self._open.pop(result.student))

    def finish(self) -> RunSummary:
        self._flush()
        reasons = {student: _reason(texts) for student, texts in self._refusals.items()}
        self._gradebook.set_refusals(self._name, reasons, self._only)
        students = [s.id for s in self._gradebook.enrolled() if self._only in (None, s.id)]
        reader = GradeReader(self._course, self._gradebook, self._name)
        after = tuple(reader.sync_penalties(students))
        moved = [
            (old, new)
            for new in after
            if (old := self._before.get(new.student)) and old.score != new.score
        ]
        refused, roster = (*self._inbox.unusable, *reasons.values()), self._gradebook.roster()
        submitters = (brief.student for brief in after if brief.status != "missing")
        unlisted = tuple(student for student in submitters if roster and student not in roster)
        return RunSummary(
            self._name, self._graded, after, tuple(moved), refused, self._repairs, unlisted
        )

    def _begin(self) -> Policy:
        self._students = self._choose_students()
        outline = self._gradebook.outline(self._name)
        if outline:  # read first, since registering may drop exercises
            refuse_contradiction(self._course, self._name, outline.due)
            reader = GradeReader(self._course, self._gradebook, self._name)
            ids = sorted(self._gradebook.submitters(self._name) & set(self._students))
            self._before = {s.student: s for s in reader.last_briefs(ids)}
        self._gradebook.register(self._assignment)
        return Policy(self._course, self._gradebook, self._name)

    def _choose_students(self) -> list[str]:
        everyone = self._inbox.match_to_roster(self._gradebook).students()
        everyone |= self._gradebook.submitters(self._name)
        if self._course.rules(self._name).groups:
            self._gradebook.fix_groups(self._name, everyone)
        holder = Policy(self._course, self._gradebook, self._name).holder
        everyone = set(map(holder, everyone))
        if self._only is None:
            excluded = self._course.option("CourseDirectory", "student_id_exclude", "").split(",")
            return sorted(everyone.difference(excluded), key=natural_order)
        if holder(self._only) not in everyone:
            folder = self._course.folder("submitted", self._name, self._only)
            raise FairmarkError(
                f"{self._only} has handed in nothing for {self._name}, in the exchange or in "
                f"{folder}. Check the id with `fairmark grades {self._name}`."
            )
        return [holder(self._only)]

    def _finish_student(self, run: StudentRun) -> None:
        update = run.finish()
        self._finished.append((run, update))
        if run.refusals:
            self._refusals[run.student] = run.refusals
        if update and update.counted and (result := update.counted.result):
            repairs = tuple(note.text for note in result.notes if not note.attention)
            self._repairs |= {run.student: repairs} if repairs else {}
        self._done += 1
        self._advanced(self._done, len(self._students))
        if len(self._finished) >= _BATCH or time.monotonic() - self._flushed > _BATCH_SECONDS:
            self._flush()

    def _flush(self) -> None:
        batch, self._finished = self._finished, []
        self._gradebook.store(self._name, [update for _, update in batch if update])
        self._gradebook.store(self._name, [u for run, _ in batch if (u := run.fill_submitted())])
        self._flushed = time.monotonic()


def _reason(refusals: list[str]) -> str:
    """Return the first refusal, as text that any database can store, and a count of the rest."""
    more = f" Refused too: {counted(len(refusals) - 1, 'other folder')}." * (len(refusals) > 1)
    return refusals[0].encode(errors="backslashreplace").decode() + more
