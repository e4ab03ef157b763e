"""Writes a batch of graded submissions, leaving alone all that people entered."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Boolean, Connection, Table, bindparam, case

from fairmark.model.attempt import Attempt, CellKey
from fairmark.model.result import ExerciseResult
from fairmark.records import schema
from fairmark.records.database import delete_rows, execute_each, new_id, own_rows
from fairmark.records.nbgrader_tables import rows
from fairmark.records.nbgrader_tables.assignments import MANUAL_COLUMNS

_Row = dict[str, Any]

_grade = schema.grade.c
# On a marked answer, nbgrader's flag means that the mark is outdated: see outdated_marks.py.
_RESCORE = schema.grade.update().values(
    needs_manual_grade=case(
        (
            _grade.manual_score.is_(None) & _grade.extra_credit.is_(None),
            bindparam("unscored", type_=Boolean),
        ),
        else_=_grade.needs_manual_grade,
    )
)


def show_attempts(connection: Connection, name: str, counted: Mapping[str, Attempt]) -> None:
    """Make each student's submission that of the attempt that counts."""
    if counted and (layout := rows.read_layout(connection, name)):
        sheets = _put_sheets(connection, layout, _put_submissions(connection, layout, counted))
        results = {student: _by_cell(counted[student]) for student, _ in sheets}
        for table in (schema.grade, schema.comment):
            _put_cells(connection, table, layout, sheets, results)


def store_penalties(connection: Connection, name: str, penalties: Mapping[str, float]) -> None:
    """Put each penalty on a submission's first notebook: nbgrader's export subtracts the sum."""
    if layout := rows.read_layout(connection, name):
        left = {student: penalty or None for student, penalty in penalties.items()}
        changes = [
            {"row": sheet.id, "late_submission_penalty": left.pop(sheet.student_id, None)}
            for sheet in rows.sheets(connection, layout, penalties)
        ]
        _update(connection, schema.submitted_notebook, changes)


def _update(connection: Connection, table: Table, changes: Sequence[_Row]) -> None:
    statement = _RESCORE if table is schema.grade else table.update()
    execute_each(connection, statement.where(table.c.id == bindparam("row")), changes)


def _put_submissions(
    connection: Connection, layout: rows.Layout, counted: Mapping[str, Attempt]
) -> dict[str, str]:
    """Return the rows' ids. Work without a score gets none, as nbgrader would show 0."""
    ids = {row.student_id: row.id for row in rows.submissions(connection, layout, counted)}
    scored = {student: a.submitted for student, a in counted.items() if a.score is not None}
    old = [{"row": ids[s], "timestamp": when} for s, when in scored.items() if s in ids]
    new: list[_Row] = [
        {"id": new_id(), "assignment_id": layout.id, "student_id": student, "timestamp": when}
        for student, when in scored.items()
        if student not in ids
    ]
    _update(connection, schema.submitted_assignment, old)
    execute_each(connection, schema.submitted_assignment.insert(), new)
    return ids | {row["student_id"]: row["id"] for row in new}


def _put_sheets(
    connection: Connection, layout: rows.Layout, submissions: Mapping[str, str]
) -> rows.SheetIds:
    ids, new = rows.sheet_ids(connection, layout, submissions), []
    for student, submission in submissions.items():
        for name, notebook in layout.notebooks.items():
            if (student, name) not in ids:
                ids[student, name] = sheet = new_id()
                new.append({"id": sheet, "assignment_id": submission, "notebook_id": notebook})
    execute_each(connection, schema.submitted_notebook.insert().values(flagged=False), new)
    return ids


def _put_cells(
    connection: Connection,
    table: Table,
    layout: rows.Layout,
    sheets: rows.SheetIds,
    results: Mapping[str, Mapping[CellKey, ExerciseResult]],
) -> None:
    """Write the rows of `grade` or `comment`. A cell that was once dropped gets its mark back."""
    cells = layout.graded if table is schema.grade else layout.commented
    found = rows.on_sheets(connection, table, cells.values(), sheets.values())
    known = {(sheet, cell): id_ for id_, sheet, cell, *_ in found}
    shelved = own_rows(connection, schema.shelved, layout.outline.name, results)
    dropped = {(r.student, r.notebook, r.cell): r for r in shelved if r.kind == table.name}
    old, new, restored = [], [], []
    for student, own in results.items():
        for key, cell in cells.items():
            sheet, values = sheets[student, key[0]], _automatic(table, own, key)
            if id_ := known.get((sheet, cell)):
                old.append({"row": id_, **values})
                continue
            mark = dropped.get((student, *key))
            restored += [mark._asdict()] if mark else []
            values |= {name: mark and getattr(mark, name) for name in MANUAL_COLUMNS[table.name]}
            if table is schema.grade:
                values["needs_manual_grade"] = values.pop("unscored")
            new.append({"id": new_id(), "notebook_id": sheet, "cell_id": cell, **values})
    _update(connection, table, old)
    execute_each(connection, table.insert(), new)
    delete_rows(connection, schema.shelved, restored)


def _automatic(table: Table, results: Mapping[CellKey, ExerciseResult], key: CellKey) -> _Row:
    result = results.get(key)
    if table is schema.comment:
        return {"auto_comment": "No response." if result and not result.answered else None}
    score, is_undrawn = result.score if result else None, bool(results) and not result
    return {"auto_score": score, "unscored": score is None and not is_undrawn}


def _by_cell(attempt: Attempt) -> dict[CellKey, ExerciseResult]:
    exercises = attempt.result.exercises if attempt.result and attempt.score is not None else ()
    return {(exercise.notebook, exercise.id): exercise for exercise in exercises}
