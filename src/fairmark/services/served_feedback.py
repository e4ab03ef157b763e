"""Keeps the feedback that the course server may give out. Until it is here, it is held."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from fairmark.model.course import Course
from fairmark.model.course_messages import ReturnedFeedback, Score
from fairmark.model.grade import Grade
from fairmark.model.marking import ReturnedMark, ReturnedMarks
from fairmark.reports.fill_templates import save


def start_serving(course: Course) -> None:
    (course.served / "feedback").mkdir(parents=True, exist_ok=True)


def was_served(course: Course) -> bool:
    return (course.served / "feedback").is_dir()


def return_by_server(
    course: Course, grade: Grade, pages: Mapping[str, bytes], score: bytes
) -> None:
    """Write a student's pages, by notebook, in one file with their score, so the two agree."""
    name, student = grade.assignment, grade.student.id
    earlier, marks, now = returned_marks(course, name, student).marks, {}, datetime.now(UTC)
    for key, exercise in grade.exercises.items():
        result, known = exercise.result, earlier.get(key)
        since = known.since if known and known.score == exercise.score else now
        marks[key] = ReturnedMark(
            result.notebook, result.id, exercise.score, result.max_score, since
        )
    save(
        _marks_path(course, name, student),
        msgspec.json.encode(ReturnedMarks(grade.submitted, marks)),
    )
    save(_path(course, name, student), packed(pages, score))


def packed(pages: Mapping[str, bytes], score: bytes) -> bytes:
    named = {f"{notebook}.html": page for notebook, page in pages.items()}
    return msgspec.msgpack.encode(ReturnedFeedback(named, msgspec.json.decode(score, type=Score)))


def returned_marks(course: Course, name: str, student: str) -> ReturnedMarks:
    if not (path := _marks_path(course, name, student)).is_file():
        return ReturnedMarks()
    return msgspec.json.decode(path.read_bytes(), type=ReturnedMarks)


def returned_version(course: Course, name: str, student: str) -> str:
    """Return a text that changes when the feedback does, and is empty while there is none."""
    try:
        return str(_path(course, name, student).stat().st_mtime_ns)
    except FileNotFoundError:
        return ""


def returned(course: Course, name: str, student: str) -> ReturnedFeedback:
    if not returned_version(course, name, student):
        return ReturnedFeedback({}, None)
    return msgspec.msgpack.decode(_path(course, name, student).read_bytes(), type=ReturnedFeedback)


def _path(course: Course, name: str, student: str) -> Path:
    return course.served / "feedback" / name / student


def _marks_path(course: Course, name: str, student: str) -> Path:
    return course.served / "marks" / name / student
