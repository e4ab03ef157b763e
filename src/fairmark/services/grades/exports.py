"""Writes grades to a file."""

import codecs
from collections.abc import Sequence
from pathlib import Path

from fairmark.files.writing import output_file
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import Grade
from fairmark.model.wording import abridged, natural_order
from fairmark.services.grades.final import Finals, final_json, final_rows
from fairmark.services.grades.tables import columns_of, grade_rows, to_csv, to_json

FORMATS = ("csv", "json", "xlsx")


def notice(course: Course, grades: Sequence[Grade] | Finals) -> str:
    """Returns what someone who exports these grades should know, if anything."""
    if not isinstance(grades, Finals):
        return undated_notice(course, grades)
    left_out = ", ".join(grades.left_out)
    return left_out and f"In no category, so not counted: {left_out}."


def undated_notice(course: Course, grades: Sequence[Grade]) -> str:
    """Names the work that a late policy can't judge for want of a time, if there is any."""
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
    """Returns grades, or final grades, in one of the `FORMATS`."""
    if form == "json":
        return (
            final_json(grades.grades) if isinstance(grades, Finals) else to_json(grades)
        ).encode()
    if isinstance(grades, Finals):
        rows = final_rows(grades.grades)
        columns = list(rows[0]) if rows else ["student", "total"]
    else:
        columns = columns_of(rows := grade_rows(course, grades))
    if form == "csv":
        return to_csv(columns, rows).encode()
    from fairmark.lms.xlsx import to_xlsx  # openpyxl is slow to load

    return to_xlsx(columns, rows)


def export(
    course: Course, grades: Sequence[Grade] | Finals, path: Path, form: str | None = None
) -> None:
    """Writes the file in the format that `form` names, or else its suffix."""
    form = form or path.suffix.lower().removeprefix(".")
    if form not in FORMATS:
        suffixes = ", ".join(f".{name}" for name in FORMATS)
        raise FairmarkError(f"{path.name} names no format. End it in one of {suffixes}.")
    mark = codecs.BOM_UTF8 if form == "csv" else b""  # without it, Excel garbles accents
    with output_file(path) as file:
        file.write_bytes(mark + encoded(course, grades, form))
