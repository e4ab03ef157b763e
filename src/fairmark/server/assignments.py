"""The Assignments page's calls: what is released, fetching it, and handing it in."""

import threading
from dataclasses import asdict

from fairmark.model.course_messages import EarlyVerdict
from fairmark.model.marking import MarkToQuery
from fairmark.server.lab_handler import LabUser
from fairmark.services import fetch as fetching
from fairmark.services import submit as submitting
from fairmark.services.ask_regrade import ask_regrade, own_marks
from fairmark.services.enrolment import enrolment_at
from fairmark.services.join_server import joined_at, page_address

_turn = threading.Lock()  # two tabs must not copy the same files at once


def overview(caller: LabUser) -> dict[str, object]:
    enrolment = enrolment_at(caller.folder)
    enrolment.require_course()
    with _turn:
        listings = fetching.list_assignments(enrolment)
    return {"student": enrolment.student, "assignments": [_row(caller, row) for row in listings]}


def fetch(caller: LabUser, name: str) -> dict[str, object]:
    with _turn:
        fetched, _ = fetching.fetch(enrolment_at(caller.folder), name)
    return {"written": fetched.written, "news": fetched.news}


def review(caller: LabUser, name: str) -> submitting.Review:
    return submitting.review(enrolment_at(caller.folder), name)


def submit(caller: LabUser, name: str, replace_on_time: bool = False) -> submitting.Receipt:
    enrolment = enrolment_at(caller.folder)
    with _turn:
        return submitting.submit(enrolment, name, replace_on_time=replace_on_time)


def verdict(caller: LabUser, name: str, look: bool = False) -> EarlyVerdict | None:
    return submitting.awaited_verdict(enrolment_at(caller.folder), name, look=look)


def regrades(caller: LabUser, name: str) -> list[MarkToQuery]:
    return own_marks(caller.folder, name)


def ask(caller: LabUser, name: str, exercise: str, reason: str) -> list[MarkToQuery]:
    return ask_regrade(caller.folder, name, exercise, reason)


def page(caller: LabUser) -> dict[str, str]:
    return {"address": page_address(caller.folder)}


def _row(caller: LabUser, listing: fetching.Listing) -> dict[str, object]:
    """Return a listing with its paths as JupyterLab spells them."""
    return asdict(listing) | {
        "folder": caller.lab_path(listing.folder),
        "notebooks": list(map(caller.lab_path, listing.notebooks)),
        "feedback": list(map(caller.lab_path, listing.feedback)),
        "takes_regrades": bool(listing.feedback and joined_at(caller.folder)),
    }
