"""Writes grades, or final grades, as CSV, JSON or an Excel workbook."""

import codecs
import csv
import io
import json
import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from fairmark.files.writing import output_file
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.final_grade import FinalGrade
from fairmark.model.grade import Grade
from fairmark.model.wording import abridged, natural_order, number_text
from fairmark.services.grades.read_term import Finals
from fairmark.services.grades.tables import Row, columns_of, grade_rows, optional_columns

FORMATS = ("csv", "json", "xlsx")


def notice(course: Course, grades: Sequence[Grade] | Finals) -> str:
    """Return what someone who exports these grades should know, if anything."""
    if not isinstance(grades, Finals):
        return undated_notice(course, grades)
    left_out = ", ".join(grades.left_out)
    return left_out and f"In no category, so not counted: {left_out}."


def undated_notice(course: Course, grades: Sequence[Grade]) -> str:
    """Return a notice of the work that a late policy can't judge for want of a time, if any."""
    undated = {
        grade.student.id
        for grade in grades
        if grade.due and course.rules(grade.assignment).has_late_penalty
        if any(attempt.counts and not attempt.submitted for attempt in grade.attempts)
    }
    if not undated:
        return ""
    return (
        "A late policy is set, but this work has no time, so it got no penalty: "
        f"{abridged(sorted(undated, key=natural_order))}."
    )


def encoded(course: Course, grades: Sequence[Grade] | Finals, form: str) -> bytes:
    """Return grades, or final grades, in one of the `FORMATS`."""
    if form == "json":
        return to_json(grades).encode()
    if isinstance(grades, Finals):
        rows = list(map(_final_row, grades.grades))
        columns = list(rows[0]) if rows else ["student", "total"]
    else:
        columns = columns_of(rows := grade_rows(course, grades))
    if form == "csv":
        return _to_csv(columns, rows).encode()
    from fairmark.lms.xlsx import to_xlsx  # openpyxl is slow to load

    return to_xlsx(columns, rows)


def file_bytes(course: Course, grades: Sequence[Grade] | Finals, form: str) -> bytes:
    mark = codecs.BOM_UTF8 if form == "csv" else b""  # without it, Excel garbles accents
    return mark + encoded(course, grades, form)


def export(
    course: Course, grades: Sequence[Grade] | Finals, path: Path, form: str | None = None
) -> None:
    """Write the file in the format that `form` names, or else its suffix."""
    form = form or path.suffix.lower().removeprefix(".")
    if form not in FORMATS:
        suffixes = ", ".join(f".{name}" for name in FORMATS)
        raise FairmarkError(f"{path.name} names no format. End it in one of {suffixes}.")
    with output_file(path) as file:
        file.write_bytes(file_bytes(course, grades, form))


def to_json(grades: Sequence[Grade] | Finals) -> str:
    """Return a JSON list with one object a line, which is easy to read and quick to write."""
    each = map(_final_object, grades.grades) if isinstance(grades, Finals) else map(_object, grades)
    return "[" + ",".join(f"\n {json.dumps(one)}" for one in each) + "\n]\n"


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
        **optional_columns(grade),
    }


def _final_object(final: FinalGrade) -> dict[str, Any]:
    return {
        "student": final.student.id,
        "total": final.total,
        "provisional": bool(final.unsettled),
        "categories": msgspec.to_builtins(final.subtotals),
    }


def _final_row(final: FinalGrade) -> Row:
    return {
        "student": final.student.id,
        "last_name": final.student.last_name,
        "first_name": final.student.first_name,
        "total": final.total,
        "provisional": "; ".join(final.unsettled),
        **{s.title: s.percent and round(s.percent, 2) for s in final.subtotals},
        "how": " | ".join(final.steps()),
    }


def _to_csv(columns: Sequence[str], rows: Sequence[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_csv_cell, columns))
    writer.writerows([_csv_cell(row.get(name)) for name in columns] for row in rows)
    return text.getvalue()


def _csv_cell(value: str | float | datetime | None) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if isinstance(value, str):  # never a formula, whichever separator a spreadsheet splits at
        return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])", r"\1'", value)
    return "" if value is None else number_text(value)
