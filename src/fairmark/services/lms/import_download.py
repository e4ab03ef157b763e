"""`fairmark grade --from`: turns a system's download of a class's work into attempts."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from fairmark.authoring.loading import load_assignment
from fairmark.files.writing import is_safe_path
from fairmark.lms.download_formats import LmsDownload, LmsSubmission, read_download
from fairmark.lms.moodle_worksheet import has_extension, is_draft
from fairmark.lms.times import read_time
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError, named_in_errors
from fairmark.model.lms_ids import Sender, System
from fairmark.model.submission import Note
from fairmark.records.gradebook import Gradebook
from fairmark.records.lms_ids import write_senders
from fairmark.services.collect.lms_attempts import Upload, add_attempts
from fairmark.services.lms.match_download import GroupNames, match_download
from fairmark.services.lms.unpack import unpack
from fairmark.services.roster.lookup import Roster

_LATE = (
    "Canvas marks this as late, but gives no time, so no penalty is taken here. "
    "Canvas's own late policy applies, if the course has one."
)


@dataclass
class DownloadImport:
    system: System
    unmatched: Sequence[str]  # each says who, and why
    unnamed: Sequence[str]  # files
    guessed_encoding: str | None
    new: int = 0
    known: int = 0
    undated: int = 0  # counted only under a late policy
    remarks: list[str] = field(default_factory=list)


def import_download(
    course: Course, name: str, path: Path, only: str | None = None, encoding: str | None = None
) -> DownloadImport:
    """Record each matched submission as an attempt, once however often it is imported."""
    assignment = load_assignment(course, name)
    notebooks = (master.file_name for master in assignment.masters)
    expected = {*notebooks, *assignment.files, *assignment.starter_files}
    senders: dict[str, Sender] = {}

    def uploads() -> Iterator[Upload]:
        """Yield the submissions one at a time, so that a large class needs no more memory."""
        for submission, student, when in _in_order(course, download, students, only):
            files, notes = unpack(course.with_limits_of(name), expected, done.system, submission)
            if not (files or notes):
                done.remarks.append(f"{student} handed in text or a link, and no file.")
                continue
            done.undated += when is None and course.rules(name).has_late_penalty
            if submission.handle not in by_group:  # its number is no student's
                senders[student] = _sender(name, student, done.system, submission)
            notes += _notes(submission, when)
            is_dated = done.system in ("Blackboard", "Brightspace")
            yield Upload(student, files, when, tuple(notes), not is_dated, submission.file_id)

    with Gradebook(course) as gradebook, ExitStack() as stack:
        roster = Roster(gradebook)
        listed = gradebook.groups(name) if course.rules(name).groups else {}
        groups = GroupNames(listed.values(), roster)
        with named_in_errors(path):
            file = stack.enter_context(path.open("rb"))
            download = read_download(
                file, lambda id_: roster.is_known(id_) or groups.is_known(id_), encoding
            )
        by_group = groups.take_from(download)
        alone = [each for each in download.submissions if each.handle not in by_group]
        if download.system == "Moodle":
            for submission in alone:
                if row := roster.worksheet_rows.get(submission.handle):
                    submission.time, submission.status = row.modified, row.status
        students, unmatched = match_download(replace(download, submissions=alone), name, roster)
        done = DownloadImport(
            download.system, unmatched, download.unnamed, download.guessed_encoding
        )
        done.remarks += _corrections(name, download.system, students, roster)
        students |= by_group
        _record(course, name, uploads(), done)
        with gradebook.writing() as connection:
            write_senders(connection, list(senders.values()))
    return done


def _corrections(
    name: str, system: System, students: Mapping[str, str], roster: Roster
) -> list[str]:
    """List the students whom an earlier import gave work that is now known to be another's."""
    return [
        f"{sender.student} was earlier given the work of {now}, and still has that attempt. "
        f"Put their own in submitted/, or leave them out of the export."
        for sender in roster.senders
        if (sender.assignment, sender.system) == (name, system)
        and (now := students.get(sender.handle, sender.student)) != sender.student
    ]


def _record(course: Course, name: str, uploads: Iterator[Upload], done: DownloadImport) -> None:
    try:
        for student, outcome in add_attempts(course, name, uploads):
            done.new += outcome == "new"
            done.known += outcome != "new"
            if outcome == "superseded":
                done.remarks.append(
                    f"{student}'s files are those of an earlier upload, so a later one "
                    "stays their latest. If this is the newest download, put them in submitted/."
                )
    except OSError as error:
        raise FairmarkError(f"Importing stopped: {error}. Mend that, and run it again.") from error


def _in_order(
    course: Course, download: LmsDownload, students: Mapping[str, str], only: str | None
) -> list[tuple[LmsSubmission, str, datetime | None]]:
    """Return the matched submissions with their students and times, earliest first."""
    dated = [
        (submission, student, read_time(submission.time, course))
        for submission in download.submissions
        if (student := students.get(submission.handle)) and only in (None, student)
    ]
    return sorted(dated, key=lambda each: each[2].timestamp() if each[2] else 0)


def _sender(assignment: str, student: str, system: System, submission: LmsSubmission) -> Sender:
    file = submission.feedback_name
    prefix = submission.prefix if is_safe_path(submission.prefix + (file or "x")) else ""
    return Sender(assignment, student, system, submission.handle, prefix, file)


def _notes(submission: LmsSubmission, when: datetime | None) -> Iterator[Note]:
    if submission.is_late:
        yield Note(_LATE, attention=True)
    if submission.time and when is None:
        text = f"The LMS dates this {submission.time[:60]!r}, so it is unknown if it was late."
        yield Note(text, attention=True)
    says = f"Moodle says {submission.status[:200]!r}."
    if is_draft(submission.status):
        yield Note(f"{says} So this may not be meant for grading.", attention=True)
    elif has_extension(submission.status):
        yield Note(f"{says} Only `fairmark extend` moves a deadline here.", attention=True)
