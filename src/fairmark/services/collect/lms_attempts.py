"""Records work that comes from elsewhere than the exchange, such as an LMS's download."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from fairmark.files.writing import is_safe_path
from fairmark.model.attempt import Attempt, Update, in_order
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.submission import TIMESTAMP, Note
from fairmark.records.compute_grades.lateness_and_attempts import Policy
from fairmark.records.gradebook import Gradebook
from fairmark.services.collect.attempt_archive import Archive, Files
from fairmark.services.collect.read_work_folder import digest_of
from fairmark.services.collect.student_accounts import is_student_id

Arrival = Literal["new", "known", "superseded"]  # the last: a later upload is already here

_SAME_TIME = Note(
    "Other files were imported under the same time, so this may be later than it says. "
    "Download the worksheet and the files again, and import both.",
    attention=True,
)


@dataclass(frozen=True)
class Upload:
    student: str
    files: Files
    when: datetime | None = None
    notes: tuple[Note, ...] = ()
    is_snapshot: bool = False  # from an LMS that gives only a student's latest work
    file_id: int = 0


def add_attempts(
    course: Course, assignment: str, uploads: Iterable[Upload]
) -> list[tuple[str, Arrival]]:
    """Record uploads as attempts, for the next `grade`. Only one is in memory at a time."""
    archive = Archive(course, assignment)
    with archive.locked(), Gradebook(course) as gradebook:
        kept = [(u.student, _kept(archive, u), u.is_snapshot) for u in uploads]
        if course.rules(assignment).groups:
            gradebook.fix_groups(assignment, {student for student, *_ in kept})
        holder = Policy(course, gradebook, assignment).holder
        before = list(gradebook.records(assignment, sorted({holder(who) for who, *_ in kept})))
        attempts = {record.student: {a.number: a for a in record.attempts} for record in before}
        arrivals = [
            (student, (_add_snapshot if is_snapshot else _add)(attempt, attempts[holder(student)]))
            for student, attempt, is_snapshot in kept
        ]
        updates = [
            Update(record.student, tuple(new), record.shown)
            for record in before
            if (new := [a for a in attempts[record.student].values() if a not in record.attempts])
        ]
        gradebook.store(assignment, updates)
    return arrivals


def _kept(archive: Archive, upload: Upload) -> Attempt:
    _refuse_unsafe(upload.student, upload.files)
    files = {name: data for name, data in upload.files.items() if name != TIMESTAMP}
    digest = digest_of(files)
    archive.keep(digest, files)
    arrived = upload.when if upload.when and not upload.is_snapshot else datetime.now(UTC)
    return Attempt(
        0, "upload", digest, arrived, upload.when, notes=upload.notes, file_id=upload.file_id
    )


def _add(new: Attempt, attempts: dict[int, Attempt]) -> Arrival:
    """Add an attempt to a student's, unless it is among them."""
    if any(_is_same(new, known) for known in attempts.values()):
        return "known"
    number = len(attempts) + 1
    attempts[number] = replace(new, number=number)
    return "new"


def _is_same(new: Attempt, known: Attempt) -> bool:
    is_same_upload = new.submitted in (None, known.submitted) and known.file_id in (0, new.file_id)
    return new.digest == known.digest and is_same_upload


def _add_snapshot(new: Attempt, attempts: dict[int, Attempt]) -> Arrival:
    """Add what an LMS gives as the latest work, in the order of its file ids or else of import."""
    uploads = [each for each in in_order(attempts.values()) if each.origin == "upload"]
    if later := [each for each in uploads if each.file_id > new.file_id > 0]:
        _add(replace(new, arrived=later[0].arrived - timedelta(microseconds=1)), attempts)
        return "superseded"
    if not uploads:
        return _add(new, attempts)
    last = uploads[-1]
    if last.digest == new.digest:  # the LMS may say more of it by now
        is_still_unsure = _SAME_TIME in last.notes and last.submitted == new.submitted
        notes = last.notes if is_still_unsure else new.notes
        attempts[last.number] = replace(
            last, submitted=new.submitted, notes=notes, file_id=new.file_id
        )
        return "known"
    if new.submitted and new.submitted == last.submitted:  # the worksheet or the files are old
        if any(each.digest == new.digest for each in uploads):
            return "superseded"
        new = replace(new, notes=(*new.notes, _SAME_TIME))
    return "new" if _add(new, attempts) == "new" else "superseded"


def _refuse_unsafe(student: str, files: Files) -> None:
    if not is_student_id(student):
        raise FairmarkError(f"{student!r} can't name a student's folder. Give them another id.")
    for name in files:
        if not is_safe_path(name):
            raise FairmarkError(f"{student}'s file {name[:80]!r} has an unsafe name. Rename it.")
