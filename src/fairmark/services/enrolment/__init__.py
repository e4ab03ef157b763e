"""A student's place in a course, which they reach through the exchange or the course server."""

from pathlib import Path

from fairmark.services.enrolment.interface import Enrolment
from fairmark.services.join_server import joined_at


def enrolment_at(folder: Path, assignment: str | None = None) -> Enrolment:
    """Return the enrolment that holds in a folder, which may be the assignment's own."""
    if joined := joined_at(folder):
        from fairmark.services.enrolment.by_server import ServerEnrolment

        return ServerEnrolment(joined)
    from fairmark.services.enrolment.by_exchange import exchange_enrolment  # loads nbgrader

    return exchange_enrolment(folder, assignment)
