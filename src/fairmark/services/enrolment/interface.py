"""What a student's commands need of a course, whichever way their files travel."""

from pathlib import Path
from typing import Protocol

from fairmark.model.course_messages import Delivery, EarlyVerdict, Offer, Score
from fairmark.model.errors import FairmarkError
from fairmark.model.times import local_time
from fairmark.student.update_folder import Fetched


class Enrolment(Protocol):
    @property
    def student(self) -> str: ...

    @property
    def home(self) -> Path:
        """The folder into which assignments are fetched."""

    def offers(self) -> list[Offer]:
        """Return all that is released."""

    def offer(self, name: str) -> Offer:
        """Return one assignment, or raise an error that lists those that are released."""

    def folder(self, offer: Offer) -> Path:
        """Return where the student's copy lies, or will."""

    def fetch(self, offer: Offer) -> Fetched:
        """Write the student's copy, or bring it up to date."""

    def feedback(self, offer: Offer) -> tuple[tuple[Path, ...], Score | None]:
        """Fetch any feedback that is waiting, and return the latest pages with their score."""

    def submit(self, offer: Offer) -> Delivery:
        """Hand in the student's folder as it is saved."""

    def verdict(self, name: str, *, look: bool) -> EarlyVerdict | None:
        """Return what is known of the latest work, with `look` at the cost of an early look."""

    def require_course(self) -> None:
        """Raise an error that says what to do, if there is no course to reach at all."""

    def nothing_released(self) -> str:
        """Return what to say when there are no offers."""


def open_offer(enrolment: Enrolment, name: str) -> Offer:
    """Return an assignment, unless it has yet to open."""
    offer = enrolment.offer(name)
    if offer.rules.minutes:
        raise FairmarkError(f"{name} is a timed quiz. To take it, open your link in a browser.")
    if offer.is_open:
        return offer
    if (opens := offer.rules.opens) and opens > offer.now:
        raise FairmarkError(f"{name} opens on {local_time(opens)}. Try again then.")
    raise FairmarkError(f"{name} should be open by now. Ask your instructor to publish it.")
