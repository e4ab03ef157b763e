"""A student's side of nbgrader's exchange, a folder that the class shares."""

import contextlib
import os
import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec

from fairmark.bridge import exchange_notes
from fairmark.bridge.config import load_course
from fairmark.bridge.exchange import Exchange, login
from fairmark.bridge.exchange_notes import DUE_FILE, Notice, read_due, read_notices
from fairmark.bridge.feedback_paths import address, score_address
from fairmark.files.listing import notebook_paths
from fairmark.files.writing import write_files
from fairmark.model.course import CONFIG_FILE, Course
from fairmark.model.course_messages import Delivery, Offer, ReturnedFeedback, Score
from fairmark.model.errors import FairmarkError
from fairmark.model.rules import Rules
from fairmark.model.times import parse_timestamp
from fairmark.model.wording import natural_order
from fairmark.student.update_folder import Fetched, edition_named


@dataclass(frozen=True)
class ExchangeEnrolment:
    course: Course  # whose config need not name it, so each offer does
    student: str
    home: Path

    def offers(self) -> list[Offer]:
        return [self._offer(*key, notice) for key, notice in self._announced().items()]

    def offer(self, name: str) -> Offer:
        self.require_course()
        announced = self._announced()
        owners = sorted(owner for owner, assignment in announced if assignment == name)
        if len(owners) == 1:
            return self._offer(owners[0], name, announced[owners[0], name])
        if owners:
            raise FairmarkError(
                f"The courses {' and '.join(owners)} each have a {name}. "
                f"Set c.CourseDirectory.course_id in {CONFIG_FILE}."
            )
        if names := sorted({assignment for _, assignment in announced}, key=natural_order):
            raise FairmarkError(f"No assignment {name} is released. These are: {', '.join(names)}.")
        raise FairmarkError(self.nothing_released())

    def folder(self, offer: Offer) -> Path:
        by_course = self.course.option("Exchange", "path_includes_course", False)
        return self.home / (offer.course if by_course else "") / offer.name

    def fetch(self, offer: Offer) -> Fetched:
        return self._exchange(offer.course).fetch(offer.name)

    def feedback(self, offer: Offer) -> tuple[tuple[Path, ...], Score | None]:
        if shared := self._group_feedback(offer.course, offer.name, offer.rules):
            found = msgspec.msgpack.decode(shared.read_bytes(), type=ReturnedFeedback)
            folder = self.folder(offer) / "feedback"
            folder.parent.mkdir(0o700, parents=True, exist_ok=True)
            write_files(folder, found.pages)
            return tuple(folder / name for name in found.pages), found.score
        return self._own_feedback(offer)

    def _group_feedback(self, course_id: str, name: str, rules: Rules) -> Path | None:
        if rules.groups and (own := self._own_address(replace(self.course, id=course_id), name)):
            path = exchange_notes.group_feedback_address(own)
            return path if os.path.isfile(path) else None
        return None

    def _own_address(self, course: Course, name: str) -> Path | None:
        """Return where the student's own deadline lies. Asking leaves the key that names it."""
        secret = exchange_notes.leave_key(course, self.student, self._exchange(course.id).cache())
        return exchange_notes.address(course, secret, name) if secret else None

    def _own_feedback(self, offer: Offer) -> tuple[tuple[Path, ...], Score | None]:
        exchange = self._exchange(offer.course)
        attempts = exchange.submitted(offer.name)
        if any(_is_waiting(notebook) for attempt in attempts for notebook in attempt["notebooks"]):
            exchange.fetch_feedback(offer.name)
        course, folder = replace(self.course, id=offer.course), self.folder(offer) / "feedback"
        here = {attempt["timestamp"] for attempt in attempts}
        noted = exchange_notes.attempts_noted(course, self.student, offer.name)
        for sent in noted:
            for page, found in _pages(course, sent).items() if sent.timestamp not in here else ():
                write_files(folder / sent.timestamp, {page: found.read_bytes()})
        for timestamp in sorted(here | {sent.timestamp for sent in noted}, reverse=True):
            if pages := tuple(sorted((folder / timestamp).glob("*.html"))):
                return pages, _score(course, pages[0])
        return (), None

    def submit(self, offer: Offer) -> Delivery:
        exchange = self._exchange(offer.course)
        return Delivery(exchange.submit(offer.name), exchange.warnings)

    def verdict(self, name: str, *, look: bool) -> None:
        if look:
            raise FairmarkError("Only a course server gives early looks, and this course has none.")

    def require_course(self) -> None:
        if not self.course.exchange.is_dir() and not self.course.plugin_refusal:
            raise FairmarkError(
                f"There is no exchange at {self.course.exchange}. If that is on a shared drive, "
                "connect it. If your course uses a learning management system, download and hand "
                "in your work there. If you were sent a link, run `fairmark join LINK` in this "
                f"folder. If not, ask your instructor for the course's {CONFIG_FILE}."
            )

    def nothing_released(self) -> str:
        """Return what to say of an empty exchange, which a mistyped course id looks like too."""
        whose = f" for the course {self.course.id}" if self.course.id else ""
        settings = "c.Exchange.root" + " and c.CourseDirectory.course_id" * bool(self.course.id)
        return (
            f"Nothing is released{whose} in the exchange at {self.course.exchange}. "
            f"Ask your instructor, or check {settings} in {CONFIG_FILE}."
        )

    def _exchange(self, course_id: str) -> Exchange:
        return Exchange(replace(self.course, id=course_id), self.student, self.home)

    def _announced(self) -> dict[tuple[str, str], Notice]:
        """Return what is released or waits to open, by course and assignment."""
        notices = read_notices(self.course.exchange, self.course.id)
        found = {key: notice for key, notice in notices.items() if notice.is_held}
        for entry in self._exchange(self.course.id).released():
            key = entry["course_id"], entry["assignment_id"]
            found[key] = Notice(notices[key].rules if key in notices else Rules())
        return found

    def _offer(self, course_id: str, name: str, notice: Notice) -> Offer:
        course = replace(self.course, id=course_id)
        attempts = self._exchange(course_id).submitted(name)
        notebooks = [notebook for attempt in attempts for notebook in attempt["notebooks"]]
        noted = exchange_notes.attempts_noted(course, self.student, name)
        timestamps = {a["timestamp"] for a in attempts} | {sent.timestamp for sent in noted}
        released = notebook_paths(course.outbound(name))
        due, is_due_sure = self._due(course, name, notice)
        return Offer(
            name,
            course_id,
            due,
            editions={path.name: edition_named(path.read_bytes()) for path in released},
            submitted=tuple(sorted(parse_timestamp(text, course) for text in timestamps)),
            now=datetime.now(UTC),
            has_feedback=bool(self._group_feedback(course_id, name, notice.rules))
            or any(_pages(course, sent) for sent in noted)
            or any(n["has_exchange_feedback"] or n["has_local_feedback"] for n in notebooks),
            is_due_sure=is_due_sure,
            rules=notice.rules,
            is_open=not notice.is_held,
        )

    def _due(self, course: Course, name: str, notice: Notice) -> tuple[datetime | None, bool]:
        """Return the deadline with any extension, and whether no later one can be on its way."""
        everyones = notice.due or read_due(course.outbound(name) / DUE_FILE)
        keyed = self._own_address(course, name)
        first = exchange_notes.first_address(course, self.student, name)
        own = (read_due(keyed) if keyed else None) or read_due(first)
        due = max(everyones, own) if everyones and own else everyones
        return due, bool(own) or not os.path.exists(first)


def exchange_enrolment(folder: Path, assignment: str | None) -> ExchangeEnrolment:
    """Return the enrolment that holds in a folder, which may be the assignment's own."""
    is_inside = folder.name == assignment and not (folder / CONFIG_FILE).exists()
    folder = folder.parent if is_inside and any(folder.glob("*.ipynb")) else folder
    course = load_course(folder)
    # A config that the whole machine shares may name another root.
    home = folder if course.option("CourseDirectory", "root", None) else course.root
    home /= str(course.option("Exchange", "assignment_dir", "."))
    return ExchangeEnrolment(course, _student_of(course), home)


def _student_of(course: Course) -> str:
    student = str(course.option("CourseDirectory", "student_id", "*")).strip()
    student = login() if student in ("", "*") else student
    if re.search(r"[*+/?\[\]]", student) or student.startswith("."):
        raise FairmarkError(
            f"The exchange can't carry the student id {student!r}. "
            f"Set c.CourseDirectory.student_id in {CONFIG_FILE} to one without * + / ? [ or ]."
        )
    return student


def _score(course: Course, page: Path) -> Score | None:
    """Return the score that was sent beside this page, if one was."""
    with contextlib.suppress(OSError):
        path = score_address(course, page.read_bytes())
        return msgspec.json.decode(path.read_bytes(), type=Score)
    return None


def _pages(course: Course, sent: exchange_notes.SentAttempt) -> dict[str, Path]:
    """Return the pages that the exchange holds on an attempt, by the student's name for them."""
    paths = {f"{n}.html": address(course, sent.secret.encode(), n) for n in sent.notebooks}
    return {page: path for page, path in paths.items() if os.path.isfile(path)}


def _is_waiting(notebook: dict[str, Any]) -> bool:
    is_new = notebook["feedback_updated"] or not notebook["has_local_feedback"]
    return bool(notebook["has_exchange_feedback"] and is_new)
