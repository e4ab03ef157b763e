"""Writes each student's feedback pages, and returns them through the exchange or the server."""

import zipfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from fairmark.authoring.loading import load_assignment
from fairmark.bridge import feedback_paths as exchange
from fairmark.bridge.permissions import shared_with_group
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import Grade
from fairmark.model.submission import SECRET, TIMESTAMP
from fairmark.model.times import show_when, timestamp_text
from fairmark.model.wording import abridged
from fairmark.records.compute_grades.assignment_grades import read_grades
from fairmark.records.gradebook import Gradebook
from fairmark.reports.feedback_page import FeedbackPages, score_json
from fairmark.reports.fill_templates import save
from fairmark.services.collect.attempt_archive import Archive
from fairmark.services.collect.server_hand_ins import Received
from fairmark.services.send_deadlines import group_addresses
from fairmark.services.served_feedback import packed, return_by_server, was_served

_MOST_NAMES = 20  # of notebooks in one submission that each get a page
_LONGEST_SECRET = 4096
_NO_WORK = ("missing", "refused")


@dataclass
class FeedbackOutcome:
    """What became of each student's pages, by id."""

    pages: dict[str, list[Path]] = field(default_factory=dict)  # one for each notebook
    returned: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # the exchange has no way to reach them
    unmarked: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Sender:
    """What nbgrader needs to find the feedback on one submission."""

    secret: bytes
    notebooks: Sequence[str]  # as the student named them


def return_feedback(
    course: Course,
    name: str,
    students: Collection[str] = (),
    *,
    now: bool = False,
    to: Path | None = None,
) -> FeedbackOutcome:
    """Write and return the pages of these students, or of all who handed in.

    It refuses while anyone can still hand in on time, unless `now`. With `to`, the pages are
    written in that folder and not returned.
    """
    writer, grades = _PageWriter(course, name), read_grades(course, name)
    chosen, done = _handed_in(grades, name, students), FeedbackOutcome()
    if not now:
        refuse_if_held(course, name, grades)
    has_exchange, is_served = _open_exchange(course), was_served(course)
    by_server = Received(course, name).students()
    mailboxes = group_addresses(course, name) if has_exchange and not to else {}
    with shared_with_group(course):
        if not now:
            with Gradebook(course) as gradebook:
                gradebook.note_feedback(name, datetime.now(UTC))
        for grade in chosen:  # one at a time, so that a large class needs no more memory
            who = grade.student.id
            folder = to / who if to else course.folder("feedback", name, who)
            pages = writer.pages(grade)
            outgoing = writer.write(grade, pages, folder)
            score = score_json(grade).encode()
            if is_served and not to:
                return_by_server(course, grade, pages, score)
            for address, page in outgoing.items() if has_exchange else ():
                # The score goes out also for pages that nbgrader will return.
                save(exchange.score_address(course, page), score, exchange.PAGE_MODE)
                if not to:
                    save(address, page, exchange.PAGE_MODE)
            for mailbox in mailboxes.get(who, ()):  # members who handed nothing in have no secret
                save(mailbox, packed(pages, score), exchange.PAGE_MODE)
            done.pages[who] = [folder / f"{notebook}.html" for notebook in writer.notebooks]
            members = grade.group.members if grade.group else (who,)
            is_reached = (has_exchange and outgoing) or who in mailboxes or by_server & {*members}
            (done.returned if is_reached and not to else done.kept).append(who)
    done.unmarked = [grade.student.id for grade in chosen if grade.status == "needs_marking"]
    done.failed = [grade.student.id for grade in chosen if grade.status == "failed"]
    done.refused = [g.student.id for g in grades if g.status == "refused" and not students]
    return done


def refuse_if_held(course: Course, name: str, grades: Sequence[Grade]) -> None:
    if reason := why_held(course, name, grades):
        raise FairmarkError(
            f"The feedback on {name} is held, since it can give answers away. {reason} "
            f"To send it anyway, run `fairmark feedback {name} --now`."
        )


def why_held(course: Course, name: str, grades: Sequence[Grade]) -> str | None:
    """Return why feedback is held, if anyone can still hand in. A classmate's page gives keys."""
    grace, now = course.rules(name).grace, datetime.now(UTC)
    grades = [grade for grade in grades if not grade.is_excused]
    lasts = ((g.student.id, g.closes or (g.due and g.due + grace)) for g in grades)
    if ends := {student: last for student, last in lasts if last and last >= now}:
        who = "Everyone" if len(ends) == len(grades) > 1 else abridged(list(ends))
        until = show_when(max(ends.values()), course)
        when = "before the close" if course.rules(name).closes else "on time"
        return f"{who} can still hand in {when}, until {until}. Grade and run this again then."
    awaited = [g.student.id for g in grades if not (g.due or g.closes) and g.status in _NO_WORK]
    release = course.published(name) if was_served(course) else course.outbound(name)
    if awaited and release.is_dir():
        return (
            f"It has no due date, and nothing has come from {abridged(awaited)}. "
            f"Set one with `fairmark release {name} --due WHEN`."
        )
    return None


class _PageWriter:
    def __init__(self, course: Course, name: str) -> None:
        self._course, self._name = course, name
        self._pages = FeedbackPages(course, load_assignment(course, name))
        self._archive = Archive(course, name)
        self.notebooks = self._pages.notebooks

    def pages(self, grade: Grade) -> dict[str, bytes]:
        return {name: self._pages.page(grade, [name]).encode() for name in self.notebooks}

    def write(self, grade: Grade, pages: Mapping[str, bytes], folder: Path) -> dict[Path, bytes]:
        """Fill the student's folder, and return each page by its place in the exchange."""
        senders = self._senders(grade)
        files = {f"{name}.html": page for name, page in pages.items()}
        if senders:  # so that nbgrader can return the folder too
            files |= {f"{n}.html": p for n, p in self._as_named(grade, pages, senders[0]).items()}
            when = timestamp_text(grade.submitted) if grade.submitted else ""
            files |= {SECRET: senders[0].secret, TIMESTAMP: when.encode()}
        for name, data in files.items():
            save(folder / name, data)
        return {
            exchange.address(self._course, sender.secret, name): page
            for sender in senders
            for name, page in self._as_named(grade, pages, sender).items()
        }

    def _as_named(
        self, grade: Grade, pages: Mapping[str, bytes], sender: _Sender
    ) -> dict[str, bytes]:
        """Return the pages under the student's own names. An unknown name gets those left over."""
        named = {name: pages[name] for name in sender.notebooks if name in pages}
        if strange := [name for name in sender.notebooks if name not in pages][:_MOST_NAMES]:
            left = [name for name in pages if name not in named] or list(pages)
            page = pages[left[0]] if len(left) == 1 else self._pages.page(grade, left).encode()
            named |= dict.fromkeys(strange, page)
        return named

    def _senders(self, grade: Grade) -> list[_Sender]:
        """Return the attempt that counts and the latest, which is where a student will look."""
        own = [attempt for attempt in grade.attempts if attempt.sender == grade.student.id]
        attempts = [*(attempt for attempt in own if attempt.counts), *own[-1:]]
        digests = dict.fromkeys(attempt.digest for attempt in attempts)
        senders = [sender for d in digests if (sender := _from_archive(self._archive.path(d)))]
        if senders or grade.group:
            return senders
        sender = _from_folder(self._course.folder("submitted", self._name, grade.student.id))
        return [sender] if sender else []


def _handed_in(grades: Iterable[Grade], name: str, students: Collection[str]) -> list[Grade]:
    graded = {grade.student.id: grade for grade in grades if grade.status not in _NO_WORK}
    unknown = [student for student in students if student not in graded]
    if unknown or not graded:
        whose = f"No work of {abridged(unknown)} on {name}" if unknown else f"No work on {name}"
        raise FairmarkError(
            f"{whose} is graded. Run `fairmark grade {name}` first; "
            f"`fairmark grades {name}` lists the students."
        )
    return [graded[student] for student in dict.fromkeys(students or graded)]


def _open_exchange(course: Course) -> bool:
    if not exchange.has_exchange(course):
        return False
    try:
        exchange.open_outbox(course)
    except OSError as error:
        raise FairmarkError(
            f"{error.filename} can't be set up for feedback: {error.strerror}. "
            "Run this as the user who released the assignment."
        ) from error
    return True


def _from_archive(path: Path) -> _Sender | None:
    try:
        with zipfile.ZipFile(path) as archive, archive.open(SECRET) as secret:
            return _sender(secret.read(_LONGEST_SECRET), archive.namelist())
    except (FileNotFoundError, KeyError, zipfile.BadZipFile):
        return None


def _from_folder(folder: Path) -> _Sender | None:
    """Read the sender of work that nbgrader graded before the course came to us."""
    if not (folder / SECRET).is_file() or (folder / SECRET).is_symlink():
        return None
    with (folder / SECRET).open("rb") as secret:
        return _sender(secret.read(_LONGEST_SECRET), [path.name for path in folder.iterdir()])


def _sender(secret: bytes, files: Iterable[str]) -> _Sender | None:
    """Return None for an empty secret, under which anyone could work out a page's address."""
    names = [f.removesuffix(".ipynb") for f in files if f.endswith(".ipynb") and "/" not in f]
    return _Sender(secret, sorted(filter(str.isprintable, names))) if secret.strip() else None
