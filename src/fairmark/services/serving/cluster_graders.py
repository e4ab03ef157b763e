"""Keeps an assignment's graders warm on a Dask cluster, for `fairmark serve --scheduler`."""

import threading
import time
from collections.abc import Callable

from fairmark.engine.cluster.connection import Connection
from fairmark.engine.cluster.dispatch import grade_through
from fairmark.model.assignment import Assignment
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.result import Result
from fairmark.model.submission import Submission
from fairmark.services.grade.on_cluster import bundle_of

_MOST_CONNECTIONS = 8  # each holds graders on every worker


class ClusterGraders:
    """Grades on a cluster. All threads share one connection for each version of an assignment."""

    def __init__(self, course: Callable[[], Course], address: str) -> None:
        self._course, self._address = course, address
        self._lock = threading.Lock()
        self._open: list[tuple[Assignment, Connection]] = []  # the last used comes last

    def grade(self, assignment: Assignment, submission: Submission) -> tuple[Result, float]:
        connection, began = self._connection(assignment), time.monotonic()
        try:
            (result,) = grade_through(connection, [submission])
        except FairmarkError:
            with self._lock:  # the next try connects afresh
                self._open = [pair for pair in self._open if pair[1] is not connection]
            connection.close()
            raise
        return result, time.monotonic() - began

    def close(self) -> None:
        for _, connection in self._open:
            connection.close()

    def _connection(self, assignment: Assignment) -> Connection:
        with self._lock:
            if not any(known == assignment for known, _ in self._open):
                self._open.append((assignment, self._connect(assignment)))
            self._open.sort(key=lambda pair: pair[0] == assignment)
            if len(self._open) > _MOST_CONNECTIONS:
                self._open.pop(0)[1].close()
            return self._open[-1][1]

    def _connect(self, assignment: Assignment) -> Connection:
        bundle, connection = bundle_of(self._course(), assignment), Connection(self._address)
        try:
            connection.install(bundle)
        except FairmarkError:
            connection.close()
            raise
        return connection
