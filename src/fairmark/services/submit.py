"""Hands a student's work in, after telling them what they may want to mend first."""

import hashlib
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import msgspec

from fairmark.files.listing import notebook_paths
from fairmark.files.writing import write_files
from fairmark.model.course_messages import EarlyVerdict, Offer
from fairmark.model.errors import FairmarkError
from fairmark.model.times import local_time
from fairmark.model.wording import counted
from fairmark.services.answer_inputs import unfinished
from fairmark.services.enrolment.interface import Enrolment, open_offer
from fairmark.student.unanswered import unanswered
from fairmark.student.update_folder import has_newer_edition

_RECEIPTS = ".fairmark-receipts"  # beside the assignments: the last receipt of each
_PAUSES = (0.4, 0.8, 1.6, 3.2)  # seconds; ever longer, to spare a server in a rush


@dataclass(frozen=True)
class Review:
    """What a student should hear of before they hand in."""

    unanswered: tuple[str, ...]
    unfinished: tuple[str, ...]  # questions whose answer lacks a part, or can't be read
    warnings: tuple[str, ...]
    replaces_on_time: bool  # it is late now, and the last attempt was not


@dataclass(frozen=True)
class Receipt:
    assignment: str
    student: str
    submitted: datetime
    due: datetime | None
    late: bool  # by the deadline that the student was sent, without any grace period
    notebooks: dict[str, str]  # name: its SHA-256, which shows what was handed in
    unanswered: tuple[str, ...]
    warnings: tuple[str, ...]


class ReplacesOnTimeWork(FairmarkError):
    """Submitting now needs the student's consent."""


def review(enrolment: Enrolment, name: str) -> Review:
    """Look over the saved notebooks without running them."""
    return _review(enrolment, open_offer(enrolment, name))


def _review(enrolment: Enrolment, offer: Offer) -> Review:
    name, folder = offer.name, enrolment.folder(offer)
    if not (paths := notebook_paths(folder)):
        raise FairmarkError(
            f"There is no notebook in {folder}, so nothing was submitted. "
            f"Put your work there, or start with `fairmark fetch {name}`."
        )
    warnings = [
        f"{notebook} is missing. If you renamed it, change it back and submit again."
        for notebook in offer.editions
        if folder / notebook not in paths
    ]
    if has_newer_edition(folder, offer.editions):
        warnings.append(
            f"Your instructor has corrected {name}. Update, or `fairmark fetch {name}`, brings "
            "that in and keeps your answers."
        )
    blank: list[str] = []
    partial: list[str] = []
    for path in paths:
        try:
            blank += [entry for entry in unanswered(path) if entry not in blank]
            partial += unfinished(path)
        except FairmarkError as error:  # it may still be handed in: grading may repair it
            warnings.append(str(error))
    return Review(
        tuple(blank), tuple(partial), (*cautions(offer), *warnings), replaces_on_time(offer)
    )


def cautions(offer: Offer) -> tuple[str, ...]:
    """Return what the rules make of a hand-in now, where that may come as a surprise."""
    if bar := why_not_counted(offer):
        return (f"{bar}, so this work counts only if your instructor accepts it.",)
    if offer.rules.groups and offer.submitted and offer.rules.attempt_policy == "latest":
        when = local_time(offer.submitted[-1])
        return (f"This takes the place of your group's hand-in of {when}, for all of you.",)
    return ()


def replaces_on_time(offer: Offer) -> bool:
    """Return whether a hand-in now would count and be late, where the last one was on time."""
    is_late = offer.due and offer.submitted and offer.submitted[-1] <= offer.due < offer.now
    return bool(is_late) and not why_not_counted(offer)


def why_not_counted(offer: Offer) -> str | None:
    closes, most = offer.rules.closing(offer.due), offer.rules.attempts
    if closes and closes < offer.now:
        return f"{offer.name} closed on {local_time(closes)}"
    if most and len(offer.submitted) >= most:
        return f"You had used the {counted(most, 'attempt')} that {offer.name} allows"
    return None


def submit(enrolment: Enrolment, name: str, *, replace_on_time: bool = False) -> Receipt:
    """Hand in the assignment's folder as it is saved."""
    offer = open_offer(enrolment, name)
    found = _review(enrolment, offer)
    if found.replaces_on_time and not replace_on_time:
        raise ReplacesOnTimeWork(
            f"The deadline of {name} has passed, and you handed it in on time. Submitting again "
            "may replace that with late work, which can cost marks."
        )
    paths = notebook_paths(enrolment.folder(offer))
    digests = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}
    delivery = enrolment.submit(offer)
    when, due = delivery.submitted, offer.due
    partial = [
        f"Your answer to {question} is unfinished or can't be read. Its check says why."
        for question in found.unfinished
    ]
    moot = cautions(offer) if when in offer.submitted else ()  # a retry is no new attempt
    warnings = (*partial, *(w for w in found.warnings if w not in moot), *delivery.warnings)
    late = due is not None and when > due
    receipt = Receipt(name, enrolment.student, when, due, late, digests, found.unanswered, warnings)
    with suppress(OSError):  # the work is in, even if the disk is now full
        write_files(_receipts(enrolment, offer), {name: msgspec.json.encode(receipt)})
    return receipt


def last_receipt(enrolment: Enrolment, offer: Offer) -> Receipt | None:
    """Return the receipt for the latest attempt. It lists files only if it was given here."""
    if not offer.submitted:
        return None
    when, due = offer.submitted[-1], offer.due
    receipt = Receipt(offer.name, enrolment.student, when, due, False, {}, (), ())
    with suppress(OSError, msgspec.DecodeError):
        text = (_receipts(enrolment, offer) / offer.name).read_bytes()
        if (kept := msgspec.json.decode(text, type=Receipt)).submitted == when:
            receipt = kept
    return replace(receipt, due=due, late=due is not None and when > due)


def _receipts(enrolment: Enrolment, offer: Offer) -> Path:
    return enrolment.folder(offer).with_name(_RECEIPTS)


def awaited_verdict(enrolment: Enrolment, name: str, *, look: bool = False) -> EarlyVerdict | None:
    """Return what a course server found in the latest work, after waiting a few seconds for it."""
    verdict = enrolment.verdict(name, look=look)
    for pause in _PAUSES:
        if verdict is None or (verdict.is_checked and (verdict.hidden or not look)):
            break
        time.sleep(pause)
        verdict = enrolment.verdict(name, look=look)
    return verdict
