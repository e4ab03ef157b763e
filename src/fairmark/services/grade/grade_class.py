"""`fairmark grade`: collects an assignment, grades what changed, and says what came of it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from fairmark.authoring.loading import load_assignment
from fairmark.bridge.permissions import shared_with_group
from fairmark.model.assignment import Assignment
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import RunSummary
from fairmark.model.result import Result
from fairmark.model.submission import Submission
from fairmark.services.collect.attempt_archive import Archive
from fairmark.services.collect.find_work import Inbox

if TYPE_CHECKING:
    from fairmark.services.grade.class_run import ClassRun
    from fairmark.services.lms.import_download import DownloadImport

# Takes submissions as it needs them, in the caller's thread, and gives results in any order.
Engine = Callable[[Assignment, Iterable[Submission], int | None], Iterator[Result]]

_FEW = 4  # read before the engine starts, so that it starts no more processes than they need


class Watcher(Protocol):
    def waiting(self) -> None:
        """Show that another process is grading this assignment."""

    def advanced(self, done: int, total: int) -> None:
        """Show how many students are done."""


@dataclass(frozen=True)
class GradingOutcome:
    summary: RunSummary
    imported: "DownloadImport | None"
    is_released: bool


def import_and_grade(
    course: Course,
    name: str,
    *,
    student: str | None,
    jobs: int | None,
    force: bool,
    download: Path | None,
    encoding: str | None,
    scheduler: str | None,
    watcher: Watcher,
) -> GradingOutcome:
    """Take in any `download`, then grade, on the cluster at `scheduler` if one is given."""
    engine = imported = None
    if scheduler is not None:
        from fairmark.services.grade.on_cluster import cluster_engine

        engine = cluster_engine(course, scheduler)
    if download:
        from fairmark.services.lms.import_download import import_download

        imported = import_download(course, name, download, student, encoding)
    summary = grade(
        course, name, student=student, jobs=jobs, force=force, engine=engine, watcher=watcher
    )
    return GradingOutcome(summary, imported, course.folder("release", name).is_dir())


def grade(
    course: Course,
    name: str,
    *,
    student: str | None = None,
    jobs: int | None = None,
    force: bool = False,
    engine: Engine | None = None,
    watcher: Watcher | None = None,
) -> RunSummary:
    """Collect and grade an assignment, on `engine` or else on this machine.

    It is safe to kill, and to run twice at once.
    """
    assignment, archive = load_assignment(course, name), Archive(course, name)
    try:
        with (
            shared_with_group(course),
            archive.locked(watcher.waiting if watcher else lambda: None),
        ):
            if course.rules(name).minutes:  # the server may have stopped during the quiz
                from fairmark.services.timed_quiz import hand_in_all_over

                hand_in_all_over(course, name)
            inbox = Inbox(course, name)
            if course.plugin_refusal and not inbox.students():
                raise FairmarkError(course.plugin_refusal)
            request = _Request(course, assignment, inbox, student, force, watcher)
            with closing(request):
                submissions = request.submissions(is_first_run=archive.is_empty())
                if submissions:
                    for result in (engine or _local_engine)(assignment, submissions, jobs):
                        request.run.receive(result)
                return request.run.finish()
    except OSError as error:
        raise FairmarkError(
            f"Grading stopped: {error}. No grade is half written. "
            f"Mend that, and run `fairmark grade {name}` again to finish."
        ) from error


@dataclass
class _Request:
    """Puts off loading the database's libraries until the first submission is asked for."""

    course: Course
    assignment: Assignment
    inbox: Inbox
    student: str | None
    force: bool
    watcher: Watcher | None

    @cached_property
    def run(self) -> "ClassRun":
        from fairmark.services.grade.class_run import ClassRun

        advanced = self.watcher.advanced if self.watcher else lambda done, total: None
        return ClassRun(self.course, self.assignment, self.inbox, self.student, advanced)

    def submissions(self, *, is_first_run: bool) -> Iterable[Submission]:
        """Return the work to grade: lazily if there surely is some, so the engine starts first."""
        waiting = self.inbox.students()
        if self.student:
            waiting &= {self.student}
        if waiting and (self.force or is_first_run):
            return _Expected(self._found(), len(waiting))
        found = self._found()
        first = list(islice(found, _FEW))
        return first if len(first) < _FEW else chain(first, found)

    def _found(self) -> Iterator[Submission]:
        yield from self.run.submissions(force=self.force)

    def close(self) -> None:
        if "run" in vars(self):
            self.run.close()


@dataclass(frozen=True)
class _Expected:
    """Submissions yet to be read. Their number keeps the engine from starting idle processes."""

    submissions: Iterator[Submission]
    students: int

    def __iter__(self) -> Iterator[Submission]:
        return self.submissions

    def __len__(self) -> int:
        return self.students


def _local_engine(
    assignment: Assignment, submissions: Iterable[Submission], jobs: int | None
) -> Iterator[Result]:
    from fairmark.engine.pool import grade_all

    return grade_all(assignment, submissions, jobs)
