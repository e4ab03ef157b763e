"""Grades work as it arrives, a student at a time, so that nobody's code holds up the rest."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fairmark.authoring.loading import assignment_names
from fairmark.engine.sandbox.machine import default_jobs
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.records.gradebook import Gradebook
from fairmark.services.collect.server_hand_ins import Received
from fairmark.services.grade.on_cluster import require_dask
from fairmark.services.serving.early_verdicts import Verdicts
from fairmark.services.serving.grade_new_work import ArrivalGrader, Graders
from fairmark.services.serving.warm_graders import WarmGraders

_SLOW_SECONDS = 2.0  # after which a run gives up its place, and goes on beside the others
_MOST_AT_ONCE = 3  # times the number of jobs, with the slow runs
_GIVE_WAY_SECONDS = 1.0  # the longest that requests can keep the next run from starting
_RETRY_SECONDS = 10.0
_CLUSTER_JOBS = 16

_Job = tuple[str, str]  # assignment, student

_log = logging.getLogger(__name__)


class GradingQueue:
    """Runs `jobs` students' work at once. Whoever has had the least time goes first."""

    def __init__(
        self,
        course: Callable[[], Course],
        gradebook: Gradebook,
        jobs: int | None,
        scheduler: str | None,
    ) -> None:
        self._course, self._gradebook = course, gradebook
        self._jobs = jobs or (_CLUSTER_JOBS if scheduler else default_jobs())
        self._graders = _on_cluster(course, scheduler) if scheduler else WarmGraders(self._jobs)
        self._grader = ArrivalGrader(course, gradebook, self._graders)
        self._changed = threading.Condition()
        self._waiting: dict[_Job, float] = {}  # from when each may run
        self._running: dict[str, float] = {}  # since when, by student
        self._slow: Counter[str] = Counter()  # how many of each student's runs in a row were
        self._requests, self._last_start = 0, 0.0
        self._is_closed = False
        threading.Thread(target=self._dispatch, daemon=True).start()

    def add(self, name: str, student: str, delay: float = 0) -> None:
        with self._changed:
            self._waiting[name, student] = time.monotonic() + delay
            self._changed.notify()

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Hold back new runs during a request, so that in a rush the processor goes to receipts."""
        with self._changed:
            self._requests += 1
        try:
            yield
        finally:
            with self._changed:
                self._requests -= 1
                if self._waiting and not self._requests:
                    self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._graders.close()

    def _dispatch(self) -> None:
        self._resume()
        with self._changed:
            while not self._is_closed:
                while job := self._next():
                    self._running[job[1]] = self._last_start = time.monotonic()
                    arguments = (*job, self._waiting.pop(job))
                    threading.Thread(target=self._run, args=arguments, daemon=True).start()
                self._changed.wait(_SLOW_SECONDS / 4 if self._waiting else None)

    def _resume(self) -> None:
        """Queue the work that has a receipt and no result, or whose grader a kill cut short."""
        for name in assignment_names(course := self._course()):
            received = Received(course, name)
            for record in self._gradebook.records(name, sorted(received.students())):
                graded = {a.entry for a in record.attempts if a.result and not a.result.is_fault}
                is_new = any(work.path.name not in graded for work in received.of(record.student))
                if is_new or Verdicts(course, name, record.student).is_awaited:
                    self.add(name, record.student)

    def _next(self) -> _Job | None:
        now = time.monotonic()
        if self._requests and now - self._last_start < _GIVE_WAY_SECONDS:
            return None
        slow = sum(bool(self._slow[s]) or now - t > _SLOW_SECONDS for s, t in self._running.items())
        quick = len(self._running) - slow
        if quick >= self._jobs or len(self._running) >= _MOST_AT_ONCE * self._jobs:
            return None
        ready = (
            job
            for job, since in self._waiting.items()
            if since <= now and job[1] not in self._running
            if slow < self._jobs or not self._slow[job[1]]  # so some places stay for the others
        )
        return min(ready, key=lambda job: self._slow[job[1]], default=None)

    def _run(self, name: str, student: str, since: float) -> None:
        seconds = 0.0
        try:
            seconds, is_done = self._grader.grade(name, student, since)
            if is_done:
                seconds += self._grader.check(name, student)
            else:
                self.add(name, student)
        except Exception as error:
            if not self._is_closed:
                is_ours = not isinstance(error, FairmarkError | OSError)
                _log.error("%s's %s is kept, and waits: %s", student, name, error, exc_info=is_ours)
                self.add(name, student, _RETRY_SECONDS)
        finally:
            with self._changed:
                del self._running[student]
                self._slow[student] = self._slow[student] + 1 if seconds > _SLOW_SECONDS else 0
                self._changed.notify()


def _on_cluster(course: Callable[[], Course], address: str) -> Graders:
    require_dask()
    from fairmark.services.serving.cluster_graders import ClusterGraders

    return ClusterGraders(course, address)
