"""The Assignments page's calls: what is released, fetching it, and handing it in."""

import threading
from dataclasses import asdict, dataclass

from fairmark.model.course_messages import EarlyVerdict, Named
from fairmark.model.marking import MarkToQuery, RegradeWanted
from fairmark.server.calls import Root
from fairmark.services import fetch as fetching
from fairmark.services import submit as submitting
from fairmark.services.ask_regrade import ask_regrade, own_marks
from fairmark.services.enrolment import enrolment_at
from fairmark.services.joining import joined_at, page_address

_turn = threading.Lock()  # two tabs must not copy the same files at once


@dataclass(frozen=True)
class AssignmentRequest(Named):
    replace_on_time: bool = False


@dataclass(frozen=True)
class VerdictWanted(Named):
    look: bool = False


def overview(root: Root, request: object) -> dict[str, object]:
    enrolment = enrolment_at(root.folder)
    enrolment.require_course()
    with _turn:
        listings = fetching.list_assignments(enrolment)
    return {"student": enrolment.student, "assignments": [_row(root, row) for row in listings]}


def fetch(root: Root, request: AssignmentRequest) -> dict[str, object]:
    with _turn:
        fetched, _ = fetching.fetch(enrolment_at(root.folder), request.name)
    return {"written": fetched.written, "news": fetched.news}


def review(root: Root, request: AssignmentRequest) -> submitting.Review:
    return submitting.review(enrolment_at(root.folder), request.name)


def submit(root: Root, request: AssignmentRequest) -> submitting.Receipt:
    enrolment = enrolment_at(root.folder)
    with _turn:
        return submitting.submit(enrolment, request.name, replace_on_time=request.replace_on_time)


def verdict(root: Root, request: VerdictWanted) -> EarlyVerdict | None:
    return submitting.awaited_verdict(enrolment_at(root.folder), request.name, look=request.look)


def regrades(root: Root, request: Named) -> list[MarkToQuery]:
    return own_marks(root.folder, request)


def ask(root: Root, request: RegradeWanted) -> list[MarkToQuery]:
    return ask_regrade(root.folder, request)


def page(root: Root, request: object) -> dict[str, str]:
    return {"address": page_address(root.folder)}


def _row(root: Root, listing: fetching.Listing) -> dict[str, object]:
    """Return a listing with its paths as JupyterLab spells them."""
    return asdict(listing) | {
        "folder": root.name(listing.folder),
        "notebooks": list(map(root.name, listing.notebooks)),
        "feedback": list(map(root.name, listing.feedback)),
        "takes_regrades": bool(listing.feedback and joined_at(root.folder)),
    }
