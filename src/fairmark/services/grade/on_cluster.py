"""Sends the work of `fairmark grade --scheduler` to a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec

from fairmark.authoring.fingerprint import check_files
from fairmark.authoring.loading import assignment_names
from fairmark.engine.cluster.bundle import Bundle, pack
from fairmark.model.assignment import Assignment
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.result import Result
from fairmark.model.submission import Submission


def require_dask() -> None:
    if not find_spec("distributed"):
        raise FairmarkError(
            "--scheduler needs Dask. Install it with `pip install 'fairmark[cluster]'`."
        )


def cluster_engine(course: Course, address: str) -> Callable[..., Iterator[Result]]:
    """Return an engine that connects only if there is something to grade."""
    require_dask()

    def engine(
        assignment: Assignment, submissions: Iterable[Submission], jobs: int | None
    ) -> Iterator[Result]:
        from fairmark.engine.cluster.dispatch import grade_on

        return grade_on(address, bundle_of(course, assignment), submissions, jobs)

    return engine


def bundle_of(course: Course, assignment: Assignment) -> Bundle:
    files = check_files(course, assignment, assignment_names(course))
    # A check may import variants.py. The known answers stay here.
    files += assignment.checks.glob("variants.py") if assignment.checks else ()
    return pack(course, assignment, files)
