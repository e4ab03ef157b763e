"""Makes nbgrader's rows for an assignment match its source, also after it has been graded."""

import json
from collections.abc import Mapping
from contextlib import nullcontext
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, literal, or_, select

from fairmark.model.assignment import Assignment, MasterCell, MasterNotebook, Role
from fairmark.notebook.question_selection import undrawn_points
from fairmark.notebook.write_released import with_checksum
from fairmark.records import schema
from fairmark.records.database import new_id
from fairmark.records.nbgrader_tables.outdated_marks import watching_marks

# No such kernel exists, so nbgrader's own executor stops rather than grade without hidden checks.
NO_KERNEL = "use-fairmark-grade-for-the-hidden-checks"

_CELL_TABLES = {
    "GradeCell": schema.grade_cells,
    "TaskCell": schema.task_cells,
    "SolutionCell": schema.solution_cells,
}
MANUAL_COLUMNS = {"grade": ("manual_score", "extra_credit"), "comment": ("manual_comment",)}


def register(
    connection: Connection, course_id: str, assignment: Assignment, due: datetime | None
) -> None:
    points = [(m.name, c.grade_id, c.points) for m in assignment.masters for c in m.exercises]
    key, text = {"assignment": assignment.name}, json.dumps(points)
    undrawn = undrawn_points(assignment.masters)
    ours = {"fingerprint": assignment.fingerprint, "points": text, "undrawn": undrawn}
    earlier = connection.scalar(select(schema.fingerprint.c.points).filter_by(**key))
    old_points = {(notebook, cell): most for notebook, cell, most in json.loads(earlier or "[]")}
    watching = watching_marks(connection, assignment.name, old_points=old_points)
    with nullcontext() if earlier == text else watching:
        _put_assignment(connection, course_id, assignment, due)
    _put(connection, schema.fingerprint, key, ours)


def _put_assignment(
    connection: Connection, course_id: str, assignment: Assignment, due: datetime | None
) -> None:
    _put(connection, schema.course, {"id": course_id}, {})
    values: dict[str, Any] = {"duedate": due} if due else {}
    new = {"id": new_id(), "course_id": course_id}
    assignment_id = _put(connection, schema.assignment, {"name": assignment.name}, values, new).id
    kept = [_put_notebook(connection, assignment, assignment_id, f) for f in assignment.masters]
    table = schema.notebook
    dropped = select(table.c.id).where(
        table.c.assignment_id == assignment_id, ~table.c.id.in_(kept)
    )
    for notebook_id in connection.scalars(dropped).all():
        _drop_notebook(connection, notebook_id)


def _put(
    connection: Connection,
    table: Table,
    key: Mapping[str, Any],
    values: Mapping[str, Any],
    if_new: Mapping[str, Any] | None = None,
) -> Any:
    """Insert or update the row with this key, and return it."""
    query = select(table).filter_by(**key)
    row = connection.execute(query).first()
    if row is None:
        connection.execute(table.insert(), {**key, **values, **(if_new or {})})
        return connection.execute(query).one()
    if any(getattr(row, name) != value for name, value in values.items()):
        connection.execute(table.update().filter_by(**key).values(values))
    return row


def _put_notebook(
    connection: Connection, assignment: Assignment, assignment_id: str, master: MasterNotebook
) -> str:
    kernel = dict(master.metadata.get("kernelspec", {}))
    if assignment.checks or any(cell.question for cell in master.cells):
        kernel |= {"name": NO_KERNEL, "display_name": NO_KERNEL}
    key = {"name": master.name, "assignment_id": assignment_id}
    values = {"kernelspec": json.dumps(kernel)}
    notebook_id: str = _put(connection, schema.notebook, key, values, {"id": new_id()}).id
    _put_cells(connection, notebook_id, [cell for cell in master.cells if cell.grade_id])
    return notebook_id


def _put_cells(connection: Connection, notebook_id: str, cells: list[MasterCell]) -> None:
    kept = [_put_cell(connection, notebook_id, c, kind) for c in cells for kind in _kinds(c)]
    base, source = schema.base_cell, schema.source_cell
    _drop_cells(connection, (base.c.notebook_id == notebook_id) & ~base.c.id.in_(kept))
    wanted = {cell.grade_id: _source_row(cell) for cell in cells if cell.kind != "raw"}
    for name, values in wanted.items():
        key = {"name": name, "notebook_id": notebook_id}
        _put(connection, source, key, values, {"id": new_id()})
    gone = (source.c.notebook_id == notebook_id) & ~source.c.name.in_(wanted)
    connection.execute(source.delete().where(gone))


def _kinds(cell: MasterCell) -> list[str]:
    if cell.role is Role.TASK:
        return ["TaskCell"]
    return ["GradeCell"] * (cell.points is not None) + ["SolutionCell"] * (cell.role is Role.ANSWER)


def _put_cell(connection: Connection, notebook_id: str, cell: MasterCell, kind: str) -> str:
    key = {"name": cell.grade_id, "notebook_id": notebook_id, "type": kind}
    cell_id: str = _put(connection, schema.base_cell, key, {}, {"id": new_id()}).id
    values = {} if kind == "SolutionCell" else {"max_score": cell.points, "cell_type": cell.kind}
    _put(connection, _CELL_TABLES[kind], {"id": cell_id}, values)
    return cell_id


def _source_row(cell: MasterCell) -> dict[str, Any]:
    """Return what nbgrader needs to restore the cell, should the course go back to it."""
    is_answer = cell.role is Role.ANSWER
    source = cell.released if is_answer else cell.source
    labels = with_checksum(cell.metadata, cell.kind, source).get("nbgrader", {})
    checksum = labels.get("checksum")
    return {"cell_type": cell.kind, "locked": not is_answer, "source": source, "checksum": checksum}


def _drop_notebook(connection: Connection, notebook_id: str) -> None:
    _drop_cells(connection, schema.base_cell.c.notebook_id == notebook_id)
    for table in (schema.source_cell, schema.submitted_notebook):
        connection.execute(table.delete().filter_by(notebook_id=notebook_id))
    connection.execute(schema.notebook.delete().filter_by(id=notebook_id))


def _drop_cells(connection: Connection, which: ColumnElement[bool]) -> None:
    ids = connection.scalars(select(schema.base_cell.c.id).where(which)).all()
    if not ids:
        return
    for table in (schema.grade, schema.comment):
        _keep_marks(connection, table, table.c.cell_id.in_(ids))
        connection.execute(table.delete().where(table.c.cell_id.in_(ids)))
    for table in (*_CELL_TABLES.values(), schema.base_cell):
        connection.execute(table.delete().where(table.c.id.in_(ids)))


def _keep_marks(connection: Connection, table: Table, which: ColumnElement[bool]) -> None:
    sheet, submission = schema.submitted_notebook, schema.submitted_assignment
    manual = [table.c[name] for name in MANUAL_COLUMNS[table.name]]
    keys = {
        "assignment": schema.assignment.c.name,
        "student": submission.c.student_id,
        "notebook": schema.notebook.c.name,
        "cell": schema.base_cell.c.name,
        "kind": literal(table.name),
    }
    rows = table.join(sheet).join(submission).join(schema.assignment)
    rows = rows.join(schema.notebook, schema.notebook.c.id == sheet.c.notebook_id)
    rows = rows.join(schema.base_cell, schema.base_cell.c.id == table.c.cell_id)
    query = select(*keys.values(), *manual).select_from(rows)
    for row in connection.execute(query.where(which, or_(*(c.is_not(None) for c in manual)))).all():
        values = dict(zip(MANUAL_COLUMNS[table.name], row[len(keys) :], strict=True))
        _put(connection, schema.shelved, dict(zip(keys, row, strict=False)), values)
