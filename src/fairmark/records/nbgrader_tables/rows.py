"""Finds an assignment's rows in nbgrader's tables, always by way of an index."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, func, select

from fairmark.model.attempt import CellKey, Outline
from fairmark.records import schema

SheetIds = dict[tuple[str, str], str]  # by student and notebook


@dataclass(frozen=True)
class Layout:
    """The ids of an assignment's rows."""

    outline: Outline
    id: str
    notebooks: Mapping[str, str]
    graded: Mapping[CellKey, str]  # cells that have a grade row for each submission
    commented: Mapping[CellKey, str]  # and those that have a comment row


def read_layout(connection: Connection, name: str) -> Layout | None:
    table, ours = schema.assignment, schema.fingerprint
    query = select(table, ours).outerjoin(ours, ours.c.assignment == table.c.name)
    row = connection.execute(query.where(table.c.name == name)).first()
    if row is None:
        return None
    notebooks = select(schema.notebook).where(schema.notebook.c.assignment_id == row.id)
    cells = {(c.notebook, c.name, c.type): c for c in _cells(connection, row.id)}
    points = {key[:2]: cell.points for key, cell in cells.items() if key[2] != "SolutionCell"}
    return Layout(
        outline=Outline(
            name, row.duedate, points, row.fingerprint or "", row.feedback, row.undrawn or 0
        ),
        id=row.id,
        notebooks={notebook.name: notebook.id for notebook in connection.execute(notebooks)},
        graded={key[:2]: cell.id for key, cell in cells.items() if key[2] != "SolutionCell"},
        commented={key[:2]: cell.id for key, cell in cells.items() if key[2] != "GradeCell"},
    )


def _cells(connection: Connection, assignment_id: str) -> list[Any]:
    cell, notebook = schema.base_cell, schema.notebook
    points = func.coalesce(schema.grade_cells.c.max_score, schema.task_cells.c.max_score)
    query = (
        select(cell, notebook.c.name.label("notebook"), points.label("points"))
        .select_from(cell.join(notebook).outerjoin(schema.grade_cells).outerjoin(schema.task_cells))
        .where(notebook.c.assignment_id == assignment_id)
        .order_by(notebook.c.name, cell.c.name)
    )
    return list(connection.execute(query))


def submissions(connection: Connection, layout: Layout, students: Collection[str]) -> list[Any]:
    table = schema.submitted_assignment
    wanted = (table.c.assignment_id == layout.id) & table.c.student_id.in_(students)
    return list(connection.execute(select(table).where(wanted)))


def sheets(connection: Connection, layout: Layout, students: Collection[str]) -> list[Any]:
    """Return rows of `submitted_notebook`, with `student_id`. A sheet is one student's notebook."""
    sheet, submission = schema.submitted_notebook, schema.submitted_assignment
    query = (
        select(sheet, submission.c.student_id)
        .join_from(submission, sheet)
        .where(submission.c.assignment_id == layout.id, submission.c.student_id.in_(students))
        .where(sheet.c.notebook_id.in_(layout.notebooks.values()))
    )
    return list(connection.execute(query))


def sheet_ids(connection: Connection, layout: Layout, students: Collection[str]) -> SheetIds:
    names = {notebook_id: name for name, notebook_id in layout.notebooks.items()}
    found = sheets(connection, layout, students)
    return {(row.student_id, names[row.notebook_id]): row.id for row in found}


def on_sheets(
    connection: Connection,
    table: Table,
    cell_ids: Collection[str],
    sheet_ids: Collection[str],
    *conditions: ColumnElement[bool],
) -> Sequence[Any]:
    """Return rows of `grade` or `comment`. Their only index needs the cells as well."""
    query = select(table).where(table.c.cell_id.in_(cell_ids), table.c.notebook_id.in_(sheet_ids))
    return connection.execute(query.where(*conditions)).all() if sheet_ids else []
