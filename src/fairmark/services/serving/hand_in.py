"""Takes the work that a student sends to the course server, and gives a receipt for it."""

from collections.abc import Iterable

from fairmark.model.course import MB, Course
from fairmark.model.course_messages import Delivery, Welcome
from fairmark.model.errors import FairmarkError
from fairmark.services.collect.attempt_archive import Files
from fairmark.services.collect.read_work_folder import (
    ignored_in_work,
    is_storable,
    is_upload_ignored,
)
from fairmark.services.collect.server_hand_ins import Received, ReceivedWork
from fairmark.services.join_server import LINK_FILE
from fairmark.services.serving.served_course import Caller
from fairmark.services.serving.student_requests import opened

_QUOTA = 40  # of the largest submissions, for one student's work on one assignment


def welcome(caller: Caller) -> Welcome:
    """Return who the caller is, and what the server accepts in a hand-in."""
    course = caller.course
    limits = _upload_mb(course), course.limits.submission_files
    return Welcome(course.id or course.root.name, caller.person, *limits, _ignored(course))


def hand_in(caller: Caller, name: str, files: Files) -> Delivery:
    """Keep the work, dated now, and have it graded. The same files again get the same receipt."""
    course, student = caller.course, caller.who
    opened(caller, name)
    files, received = _accepted(course.with_limits_of(name), files), Received(course, name)
    with caller.served.turn_of(student):
        if work := received.repeated(student, files):
            warnings: tuple[str, ...] = ("These very files had arrived before. They count once.",)
        else:
            _refuse_past_quota(course, received.of(student))
            work, warnings = received.add(student, files, caller.arrived), ()
    caller.served.queue.add(name, student)
    return Delivery(work.when, warnings)


def _refuse_past_quota(course: Course, earlier: Iterable[ReceivedWork]) -> None:
    most_mb = _QUOTA * _upload_mb(course)
    if sum(work.path.stat().st_size for work in earlier) > most_mb * MB:
        raise FairmarkError(
            f"Nothing was submitted: your submissions of this already fill {most_mb} MB, and the "
            "last one stands. Ask your instructor to raise c.Fairmark.upload_mb."
        )


def _upload_mb(course: Course) -> int:
    return min(course.settings.upload_mb, course.limits.submission_mb, course.limits.file_mb)


def _ignored(course: Course) -> tuple[str, ...]:
    return (*ignored_in_work(course), LINK_FILE)


def _accepted(course: Course, files: Files) -> Files:
    """Return the files that are work. Refuse all if they are too large or badly named."""
    most_mb, most_files = _upload_mb(course), course.limits.submission_files
    if len(files) > most_files or sum(map(len, files.values())) > most_mb * MB:
        raise FairmarkError(
            f"Nothing was submitted: the course takes {most_mb} MB in {most_files} files. "
            "Clear the notebook's outputs, or leave out large files."
        )
    for name in files:
        if not is_storable(name) or name.count("/") >= course.limits.nesting:
            raise FairmarkError(
                f"Nothing was submitted: {name[:80]!r} can't name a file. Rename it."
            )
    ignored = _ignored(course)
    if kept := {n: data for n, data in files.items() if not is_upload_ignored(n, ignored)}:
        return kept
    raise FairmarkError("Nothing was submitted, since no file was sent. Choose your notebook.")
