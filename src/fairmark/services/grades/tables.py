"""Lists grades as JSON, as rows for a spreadsheet, and as a DataFrame."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from fairmark.model.course import Course
from fairmark.model.grade import Grade
from fairmark.model.wording import number_text
from fairmark.records.grades import read_grades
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
    """Returns the grades. An assignment that was never released has the points of its source."""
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
    """Returns a row for each student and assignment. An absent score is NaN.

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
    """Returns a row for each grade, with a column for each exercise if of one assignment."""
    by_exercise = len({grade.assignment for grade in grades}) == 1
    zone = ZoneInfo(course.settings.timezone)
    return [
        _row(grade, zone) | (_exercise_scores(grade) if by_exercise else {}) for grade in grades
    ]


def columns_of(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys([*COLUMNS, *(name for row in rows for name in row)]))


def to_json(grades: Sequence[Grade]) -> str:
    return json_lines(map(_object, grades))


def json_lines(objects: Iterable[object]) -> str:
    """Returns a JSON list with one object a line, which is easy to read and quick to write."""
    return "[" + ",".join(f"\n {json.dumps(each)}" for each in objects) + "\n]\n"


def to_csv(columns: Sequence[str], rows: Sequence[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(as_text, columns))
    writer.writerows([_csv_cell(row.get(name)) for name in columns] for row in rows)
    return text.getvalue()


def as_text(text: str) -> str:
    """Keeps a spreadsheet from running it as a formula, whichever separator it splits at."""
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])", r"\1'", text)


def _csv_cell(value: str | float | datetime | None) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if isinstance(value, str):
        return as_text(value)
    return "" if value is None else number_text(value)


def _row(grade: Grade, zone: ZoneInfo) -> Row:
    student = grade.student
    values = (
        *(student.id, student.last_name, student.first_name, grade.assignment),
        *(grade.status, grade.score, grade.max_score),
        *(when and when.astimezone(zone) for when in (grade.submitted, grade.due)),
        *(grade.days_late, grade.penalty, " ".join(grade.attention)),
    )
    return dict(zip(COLUMNS, values, strict=True)) | _standing(grade)


def _standing(grade: Grade) -> dict[str, str | bool]:
    """Returns the columns that only some courses have."""
    group = {"group": grade.group.name} if grade.group else {}
    return {**group, **({"excused": True} if grade.is_excused else {})}


def _exercise_scores(grade: Grade) -> Row:
    return {
        f"{name} (exercise)" if name in (*COLUMNS, *_standing(grade)) else name: exercise.score
        for name, exercise in grade.exercises.items()
    }


def _object(grade: Grade) -> dict[str, Any]:
    exercises = {
        name: {
            "score": exercise.score,
            "max_score": exercise.result.max_score,
            "mistakes": [mistake.id for mistake in exercise.result.mistakes],
        }
        for name, exercise in grade.exercises.items()
    }
    lateness = {"days_late": grade.days_late, "penalty": grade.penalty} if grade.days_late else {}
    return {
        "student": grade.student.id,
        "assignment": grade.assignment,
        "status": grade.status,
        "score": grade.score,
        "max_score": grade.max_score,
        "attention": grade.attention,
        "exercises": exercises,
        **lateness,
        **_standing(grade),
    }
