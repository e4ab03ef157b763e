"""The endpoints of the Course page."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from fairmark.model.assignment import Decision
from fairmark.model.attempt import Extension
from fairmark.model.course_messages import Named
from fairmark.model.times import parse_when
from fairmark.server.calls import Root
from fairmark.services.course_page import jobs
from fairmark.services.course_page.overview import CourseOverview, course_overview, student_work
from fairmark.services.course_page.preview import write_preview
from fairmark.services.deadlines import extensions
from fairmark.services.grades import exports
from fairmark.services.grades.final import final_grades
from fairmark.services.grades.tables import list_grades
from fairmark.services.report import write_report


@dataclass(frozen=True)
class ReleaseWanted(Named):
    due: str = ""
    decisions: dict[str, Decision] = field(default_factory=dict)


@dataclass(frozen=True)
class FeedbackWanted(Named):
    anyway: bool = False


@dataclass(frozen=True)
class ExportWanted:
    name: str | None
    form: Literal["csv", "xlsx", "json"]
    final: bool = False


@dataclass(frozen=True)
class StudentWanted:
    student: str


@dataclass(frozen=True)
class ExtensionWanted(Named):
    student: str
    until: str | None  # None takes it away


def overview(root: Root, request: object) -> CourseOverview:
    return course_overview(root.course())


def run(root: Root, request: object) -> jobs.CommandRun | None:
    return jobs.latest_run(root.course())


def release(root: Root, request: ReleaseWanted) -> list[str]:
    return jobs.start_release(root.course(), request.name, request.due, request.decisions)


def grade(root: Root, request: Named) -> None:
    jobs.start_grading(root.course(), request.name)


def feedback(root: Root, request: FeedbackWanted) -> str | None:
    return jobs.start_feedback(root.course(), request.name, anyway=request.anyway)


def report(root: Root, request: Named) -> dict[str, object]:
    path, warnings = write_report(root.course(), request.name)
    return {"path": root.name(path), "warnings": warnings}


def preview(root: Root, request: Named) -> list[str]:
    return [root.name(path) for path in write_preview(root.course(), request.name)]


def export(root: Root, request: ExportWanted) -> dict[str, object]:
    course = root.course()
    grades = final_grades(course) if request.final else list_grades(course, request.name)
    with TemporaryDirectory() as scratch:
        file = Path(scratch, f"grades.{request.form}")
        exports.export(course, grades, file)
        return {"data": file.read_bytes(), "notice": exports.notice(course, grades)}


def student(root: Root, request: StudentWanted) -> list[dict[str, object]]:
    return [
        asdict(work)
        | {"notebooks": [root.name(p) for p in work.notebooks if p.is_relative_to(root.folder)]}
        for work in student_work(root.course(), request.student)
    ]


def extend(root: Root, request: ExtensionWanted) -> bool:
    """Returns whether the student is told."""
    course = root.course()
    until = None if request.until is None else parse_when(request.until, course)
    return extensions.extend(course, request.name, request.student, Extension(None, until)).is_told
