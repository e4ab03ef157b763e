"""A student's assignments: listing them, fetching one, and reading what came back."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from fairmark.files.listing import notebook_paths
from fairmark.model.course_messages import EarlyVerdict, Offer, Score
from fairmark.model.wording import natural_order
from fairmark.services.enrolment.interface import Enrolment, open_offer
from fairmark.services.submit import Receipt, last_receipt
from fairmark.student.update_folder import Fetched, has_newer_edition


@dataclass(frozen=True)
class Listing:
    """Where a student stands with one assignment."""

    name: str
    folder: Path
    due: datetime | None
    notebooks: tuple[Path, ...]  # none until it is fetched
    has_update: bool
    submitted: tuple[datetime, ...]  # oldest first
    score: Score | None
    feedback: tuple[Path, ...]  # the pages of the last attempt that has any
    verdict: EarlyVerdict | None
    is_open: bool
    opens: datetime | None
    closes: datetime | None  # for this student
    rules: tuple[str, ...]  # the others, in words
    receipt: Receipt | None
    is_due_sure: bool
    is_timed: bool


def list_assignments(enrolment: Enrolment) -> list[Listing]:
    """Return all that is released. Feedback that is waiting is fetched, with its score."""
    offers = sorted(enrolment.offers(), key=lambda offer: natural_order(offer.name))
    return [_listing(enrolment, offer) for offer in offers]


def fetch(enrolment: Enrolment, name: str) -> tuple[Fetched, Listing]:
    """Fetch or update an assignment, and any feedback on it. No work is overwritten."""
    offer = open_offer(enrolment, name)
    return enrolment.fetch(offer), _listing(enrolment, offer)


def _listing(enrolment: Enrolment, offer: Offer) -> Listing:
    folder = enrolment.folder(offer)
    pages, score = enrolment.feedback(offer) if offer.has_feedback else ((), None)
    return Listing(
        offer.name,
        folder,
        offer.due,
        notebooks=tuple(notebook_paths(folder)),
        has_update=has_newer_edition(folder, offer.editions),
        submitted=offer.submitted,
        score=score,
        feedback=pages,
        verdict=offer.verdict,
        is_open=offer.is_open,
        opens=offer.rules.opens,
        closes=offer.rules.closing(offer.due),
        rules=tuple(offer.rules.in_words()),
        receipt=last_receipt(enrolment, offer),
        is_due_sure=offer.is_due_sure,
        is_timed=bool(offer.rules.minutes),
    )
