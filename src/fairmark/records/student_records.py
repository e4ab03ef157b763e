"""Reads and writes students' records, in a fixed number of queries for a page of students."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection

from fairmark.model.attempt import (
    Attempt,
    CellKey,
    NbgraderSubmission,
    Scores,
    StudentRecord,
    Update,
    in_order,
)
from fairmark.records import schema
from fairmark.records.database import own_rows, replace_rows
from fairmark.records.json_records import from_json, read_shown, to_json
from fairmark.records.nbgrader_tables import rows
from fairmark.records.nbgrader_tables.outdated_marks import watching_marks
from fairmark.records.nbgrader_tables.students import add_students
from fairmark.records.nbgrader_tables.submissions import show_attempts


def read_records(connection: Connection, name: str, students: Sequence[str]) -> list[StudentRecord]:
    attempts = defaultdict(list)
    for row in own_rows(connection, schema.attempt, name, students):
        attempts[row.student].append(from_json(row.record, Attempt))
    shown = read_shown(connection, name, students)
    refusals = {r.student: r.reason for r in own_rows(connection, schema.refusal, name, students)}
    layout = rows.read_layout(connection, name)
    entries = _entries(connection, layout, students) if layout else {}
    return [
        StudentRecord(s, in_order(attempts[s]), shown[s], entries.get(s), refusals.get(s, ""))
        for s in students
    ]


def store(connection: Connection, name: str, updates: Sequence[Update]) -> None:
    """Write our records, and give nbgrader's tables the attempts that count."""
    add_students(connection, [update.student for update in updates])
    counted = {update.student: update.counted for update in updates if update.counted}
    with watching_marks(connection, name, counted):
        _write_records(connection, name, updates)
        show_attempts(connection, name, counted)


def _write_records(connection: Connection, name: str, updates: Sequence[Update]) -> None:
    attempts, shown = [], []
    for update in updates:
        key = {"assignment": name, "student": update.student}
        shown.append({**key, "record": to_json(update.shown)})
        attempts += [
            {**key, "number": a.number, "submitted": a.submitted, "score": a.score}
            | {"record": to_json(a)}
            for a in update.attempts
        ]
    replace_rows(connection, schema.attempt, attempts)
    replace_rows(connection, schema.shown, shown)


def _entries(
    connection: Connection, layout: rows.Layout, students: Sequence[str]
) -> dict[str, NbgraderSubmission]:
    sheets = rows.sheets(connection, layout, students)
    owners = {sheet.id: sheet.student_id for sheet in sheets}
    penalties: dict[str, float] = defaultdict(float)
    for sheet in sheets:
        penalties[sheet.student_id] += sheet.late_submission_penalty or 0
    scores: dict[str, dict[CellKey, Scores]] = defaultdict(dict)
    keys = {cell_id: key for key, cell_id in layout.graded.items()}
    for _, sheet, cell, *values in rows.on_sheets(connection, schema.grade, keys, owners):
        scores[owners[sheet]][keys[cell]] = Scores(*values)
    comments: dict[str, dict[CellKey, str]] = defaultdict(dict)
    keys = {cell_id: key for key, cell_id in layout.commented.items()}
    is_written = schema.comment.c.manual_comment != ""
    for row in rows.on_sheets(connection, schema.comment, keys, owners, is_written):
        comments[owners[row.notebook_id]][keys[row.cell_id]] = row.manual_comment
    times = {r.student_id: r.timestamp for r in rows.submissions(connection, layout, students)}
    return {s: NbgraderSubmission(times[s], penalties[s], scores[s], comments[s]) for s in times}
