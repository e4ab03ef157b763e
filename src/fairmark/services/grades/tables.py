"""Lists grades as rows for a spreadsheet, and as the DataFrame of `fairmark.gradebook()`."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from fairmark.model.course import Course
from fairmark.model.grade import Grade
from fairmark.records.compute_grades.assignment_grades import read_grades
from fairmark.services.open_course import open_course

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, str | float | datetime | None]

COLUMNS = (
    *("student", "last_name", "first_name", "assignment", "status", "score", "max_score"),
    *("submitted", "due", "days_late", "penalty", "attention"),
)
_TEXTS = ("student", "last_name", "first_name", "assignment", "status", "attention", "group")


def list_grades(course: Course, assignment: str | None = None) -> list[Grade]:
    """Return the grades. An assignment that was never released has the points of its source."""
    grades = read_grades(course, assignment)
    if not assignment or not grades or grades[0].max_score:
        return grades
    from fairmark.authoring.loading import load_assignment  # slow to import, and seldom needed
    from fairmark.notebook.question_selection import total_points

    points = total_points(load_assignment(course, assignment).masters)
    return [replace(g, max_score=points) if g.score is None else g for g in grades]


def gradebook(
    assignment: str | None = None, *, course: str | PathLike[str] | None = None
) -> "pd.DataFrame":
    """Return a row for each student and assignment. An absent score is NaN.

    For one assignment there is a further column for each exercise. `course` is the course's
    folder, if the working directory is not in it.
    """
    import pandas as pd

    found = open_course(Path(course) if course else None)
    rows = grade_rows(found, list_grades(found, assignment))
    frame = pd.DataFrame(rows, columns=columns_of(rows))
    for name in ("submitted", "due"):
        frame[name] = pd.to_datetime(frame[name], utc=True).dt.tz_convert(found.settings.timezone)
    numbers = frame.columns.difference([*_TEXTS, "submitted", "due", "days_late"])
    return frame.astype(dict.fromkeys(numbers, float))


def grade_rows(course: Course, grades: Sequence[Grade]) -> list[Row]:
    """Return a row for each grade, with a column for each exercise if of one assignment."""
    by_exercise = len({grade.assignment for grade in grades}) == 1
    zone = ZoneInfo(course.settings.timezone)
    return [
        _row(grade, zone) | (_exercise_scores(grade) if by_exercise else {}) for grade in grades
    ]


def columns_of(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys([*COLUMNS, *(name for row in rows for name in row)]))


def _row(grade: Grade, zone: ZoneInfo) -> Row:
    student = grade.student
    values = (
        *(student.id, student.last_name, student.first_name, grade.assignment),
        *(grade.status, grade.score, grade.max_score),
        *(when and when.astimezone(zone) for when in (grade.submitted, grade.due)),
        *(grade.days_late, grade.penalty, " ".join(grade.attention)),
    )
    return dict(zip(COLUMNS, values, strict=True)) | optional_columns(grade)


def optional_columns(grade: Grade) -> dict[str, str | bool]:
    """Return the columns that only some courses have."""
    group = {"group": grade.group.name} if grade.group else {}
    return {**group, **({"excused": True} if grade.is_excused else {})}


def _exercise_scores(grade: Grade) -> Row:
    taken = (*COLUMNS, *optional_columns(grade))
    return {f"{n} (exercise)" if n in taken else n: e.score for n, e in grade.exercises.items()}
