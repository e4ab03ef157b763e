"""Writes people's marks where the formgrader writes them."""

import math
from collections.abc import Sequence

from sqlalchemy import Boolean, Connection, bindparam

from fairmark.model.errors import FairmarkError
from fairmark.model.grade import Mark
from fairmark.records import schema
from fairmark.records.database import execute_each
from fairmark.records.nbgrader_tables import rows


def write_marks(connection: Connection, assignment: str, marks: Sequence[Mark]) -> None:
    layout = rows.read_layout(connection, assignment)
    if layout is None:
        raise FairmarkError(f"Nothing of {assignment} is graded. Run `fairmark grade` first.")
    sheets = rows.sheet_ids(connection, layout, {mark.student for mark in marks})
    scores, comments = [], []
    for mark in marks:
        key, sheet = (mark.notebook, mark.exercise), sheets.get((mark.student, mark.notebook))
        _check(mark, is_known=bool(sheet) and (key in layout.graded or key in layout.commented))
        if cell := layout.graded.get(key):
            score = {"manual_score": mark.score, "cleared": mark.score is None}
            scores.append({"sheet": sheet, "cell": cell, **score})
        if cell := layout.commented.get(key):
            text = (mark.comment or "").replace("\0", "")  # PostgreSQL can't store NUL
            comments.append({"sheet": sheet, "cell": cell, "manual_comment": text or None})
    unscored = bindparam("cleared", type_=Boolean) & schema.grade.c.auto_score.is_(None)
    for statement, changes in (
        (schema.grade.update().values(needs_manual_grade=unscored), scores),
        (schema.comment.update(), comments),
    ):
        in_place = statement.filter_by(notebook_id=bindparam("sheet"), cell_id=bindparam("cell"))
        execute_each(connection, in_place, changes)


def _check(mark: Mark, *, is_known: bool) -> None:
    if not is_known:
        raise FairmarkError(
            f"{mark.student} has no graded answer to {mark.exercise} in {mark.notebook}. "
            "Run `fairmark grade` first."
        )
    if mark.score is not None and not math.isfinite(mark.score):
        raise FairmarkError(f"{mark.score} is not a mark. Give a number.")
