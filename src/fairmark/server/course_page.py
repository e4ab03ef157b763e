"""The Course page's calls that need more than one service, or JupyterLab's spelling of a path."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from fairmark.model.attempt import Extension
from fairmark.model.course import Course
from fairmark.model.times import parse_when
from fairmark.server.lab_handler import LabUser
from fairmark.services.course_page.overview import student_work
from fairmark.services.course_page.preview import write_preview
from fairmark.services.deadlines import extensions
from fairmark.services.grades import exports
from fairmark.services.grades.read_term import final_grades
from fairmark.services.grades.tables import list_grades
from fairmark.services.report import write_report


def report(caller: LabUser, name: str) -> dict[str, object]:
    path, warnings = write_report(caller.course, name)
    return {"path": caller.lab_path(path), "warnings": warnings}


def preview(caller: LabUser, name: str) -> list[str]:
    return [caller.lab_path(path) for path in write_preview(caller.course, name)]


def export(
    course: Course, name: str | None, form: Literal["csv", "xlsx", "json"], final: bool = False
) -> dict[str, object]:
    grades = final_grades(course) if final else list_grades(course, name)
    data = exports.file_bytes(course, grades, form)
    return {"data": data, "notice": exports.notice(course, grades)}


def one_student(caller: LabUser, student: str) -> list[dict[str, object]]:
    def in_reach(paths: Sequence[Path]) -> list[str]:
        return [caller.lab_path(path) for path in paths if path.is_relative_to(caller.folder)]

    found = student_work(caller.course, student)
    return [asdict(work) | {"notebooks": in_reach(work.notebooks)} for work in found]


def extend(course: Course, name: str, student: str, until: str | None) -> bool:
    """Give an extension, or with None take it away. Return whether the student is told."""
    when = None if until is None else parse_when(until, course)
    return extensions.extend(course, name, student, Extension(None, when)).is_told
