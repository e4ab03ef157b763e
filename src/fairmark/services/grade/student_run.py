"""Takes one student through a run of the grader."""

from collections.abc import Iterator
from dataclasses import replace

from fairmark.bridge.exchange_notes import has_fetched
from fairmark.model.assignment import Assignment
from fairmark.model.attempt import Attempt, StudentRecord, SyncState, Update, in_order
from fairmark.model.course import Course
from fairmark.model.result import Result
from fairmark.model.submission import SECRET, Submission
from fairmark.model.times import timestamp_text
from fairmark.records.compute_grades.lateness_and_attempts import Policy
from fairmark.records.compute_grades.needs_attention import is_shown
from fairmark.services.collect.attempt_archive import Archive, Files
from fairmark.services.collect.find_work import Inbox
from fairmark.services.collect.record_attempts import Collection
from fairmark.services.collect.student_accounts import hub_account, login_of
from fairmark.services.grade import write_folders
from fairmark.services.marking.answer_digests import answer_versions


class StudentRun:
    """Collects a student's work, says what of it must be graded, and records the outcome."""

    def __init__(
        self,
        course: Course,
        assignment: Assignment,
        policy: Policy,
        record: StudentRecord,
        inbox: Inbox,
    ) -> None:
        self.student = record.student
        self._course, self._assignment, self._policy = course, assignment, policy
        self._before, self._shown = record, record.shown
        self._archive = Archive(course, assignment.name)
        self._autograded = course.folder("autograded", assignment.name, record.student)
        self._collection = Collection(course.with_limits_of(assignment.name), self._archive, record)
        self._collection.collect(inbox, policy.members(record.student))
        self._login = login_of(record.student, self._now().attempts)
        self._had_own_copy = has_fetched(course, self._login, assignment.name)
        self.refusals = self._collection.refusals
        self._notebooks: dict[int, Files] = {}  # of the attempts graded in this run
        self.waiting: set[int] = set()

    def plan(self, *, force: bool) -> None:
        """Note which attempts must be graded."""
        now = self._now()
        self.waiting = {a.number for a in now.attempts if force or self._is_stale(a)}
        # If no new result displaces it, this one counts, and its notebooks may have to be remade.
        current = tuple(a for a in now.attempts if a.number not in self.waiting)
        counted = self._policy.counted(replace(now, attempts=current))
        if counted and counted.score is not None and not self._is_in_place(counted):
            self.waiting.add(counted.number)

    def submissions(self) -> Iterator[Submission | Result]:
        """Yield each waiting attempt's files, or else the failure to find them."""
        for number in sorted(self.waiting):
            attempt = self._collection.attempts[number]
            files = self._collection.files(attempt)
            if files is None:
                lost = f"Its files are missing from {self._archive.folder}. Put them back."
                yield Result(self.student, str(number), failure=lost)
            else:
                work = {name: data for name, data in files.items() if name != SECRET}
                yield self._submission(attempt, work)

    def _submission(self, attempt: Attempt, files: Files) -> Submission:
        is_served = attempt.origin == "server"  # which gives out only own copies, by id
        own = (True, self.student) if is_served else (self._had_own_copy, self._login)
        submission = Submission(self.student, files, str(attempt.number), *own)
        if group := self._policy.group(self.student):  # a member may have fetched before it formed
            partners = (*group.members, *map(hub_account, group.members))
            return replace(submission, login=group.login, partners=partners)
        return submission

    def receive(self, result: Result) -> None:
        number, attempts = int(result.key), self._collection.attempts
        self.waiting.remove(number)
        self._notebooks[number] = result.notebooks
        kept, fingerprint = replace(result, notebooks={}), self._assignment.fingerprint
        attempts[number] = replace(attempts[number], result=kept, fingerprint=fingerprint)

    def finish(self) -> Update | None:
        """Write autograded/, and return what the gradebook has to store, if anything."""
        update = self._update()
        self._shown = update.shown if update else self._shown
        self._notebooks.clear()
        self._collection.free_files()
        return update

    def _update(self) -> Update | None:
        now, folder = self._now(), self._collection.folder
        changed = tuple(attempt for attempt in now.attempts if attempt not in self._before.attempts)
        shown = replace(now.shown, folder=folder.digest if folder else "")
        counted = self._policy.counted(now)
        if counted is None and now.shown.attempt:  # the rules have since left every attempt out
            counted = replace(now.attempts[-1], result=None)
        if counted and counted.score is None and (self._notebooks or now.shown.attempt):
            write_folders.remove(self._autograded)
            return Update(self.student, changed, replace(shown, attempt=None), counted)
        if counted and counted.score is not None and counted.number in self._notebooks:
            return self._show(counted, changed, shown)
        is_news = now.attempts and (changed or shown != now.shown)
        return Update(self.student, changed, shown) if is_news else None

    def fill_submitted(self) -> Update | None:
        """Put the attempt that counts in submitted/, where the formgrader expects it.

        Call it once the attempts are stored, as this may replace the source of one of them.
        """
        now, folder = self._now(), self._collection.folder
        counted = self._policy.counted(now)
        if counted is None or counted.origin == "folder" or self._collection.is_folder_refused:
            return None
        stamp = counted.submitted and timestamp_text(counted.submitted)
        if folder and (folder.digest, folder.stamp) == (counted.digest, stamp):
            return None
        later = now.attempts[now.attempts.index(counted) + 1 :]
        if folder and any(a.origin == "folder" and a.digest == folder.digest for a in later):
            return None  # the instructor's own, newer files stay
        if (files := self._collection.files(counted)) is None:
            return None
        path = self._course.folder("submitted", self._assignment.name, self.student)
        write_folders.write_submitted(path, counted, files)
        return Update(self.student, (), replace(self._shown, folder=counted.digest))

    def _now(self) -> StudentRecord:
        return replace(self._before, attempts=in_order(self._collection.attempts.values()))

    def _is_stale(self, attempt: Attempt) -> bool:
        if attempt.result is None or attempt.fingerprint != self._assignment.fingerprint:
            return True
        return attempt.result.is_fault

    def _is_in_place(self, attempt: Attempt) -> bool:
        entry = self._before.entry
        return (
            is_shown(self._before, attempt)
            and bool(entry and entry.timestamp == attempt.submitted)
            and write_folders.has_autograded(self._autograded, self._assignment)
        )

    def _show(self, attempt: Attempt, changed: tuple[Attempt, ...], shown: SyncState) -> Update:
        graded, files = self._notebooks[attempt.number], self._collection.files(attempt) or {}
        write_folders.write_autograded(self._autograded, self._assignment, attempt, graded, files)
        seen = {**shown.answers, **answer_versions(attempt, graded, shown)}
        return Update(self.student, changed, SyncState(attempt.number, seen, shown.folder), attempt)
