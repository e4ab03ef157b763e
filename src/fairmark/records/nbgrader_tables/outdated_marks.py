"""Finds the manual marks whose answer or points have changed since they were given.

The formgrader writes marks without telling us. But only we change the answer that it shows, so
just before a change, every settled mark is for what the tables hold. That is recorded, and the mark
is outdated for as long as the tables hold anything else. nbgrader's `needs_manual_grade` says so,
and marking the answer again, in any tool, clears it.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import Connection, bindparam, select

from fairmark.model.attempt import CellKey, Scores
from fairmark.model.marking import MarkedFor
from fairmark.records import schema
from fairmark.records.database import execute_each, own_rows, replace_rows
from fairmark.records.json_records import read_shown
from fairmark.records.nbgrader_tables import rows

_Place = tuple[str, str, str]  # student, notebook, exercise


@dataclass(frozen=True)
class _StoredMark:
    id: str
    scores: Scores
    now: MarkedFor  # what the tables hold
    submitted: str  # stands for an answer that nbgrader graded, of which we have no digest


def scores_of(row: Any) -> Scores:
    """Read a row of nbgrader's `grade` table."""
    return Scores(row.auto_score, row.manual_score, row.extra_credit, row.needs_manual_grade)


def is_outdated(scores: Scores, points: float) -> bool:
    """Return whether a mark must be given again. No marking tool gives more than the points."""
    if scores.manual is not None:
        return scores.needs_marking or scores.manual > points + 1e-6
    return scores.needs_marking and scores.extra is not None and scores.auto is not None


@contextmanager
def watching_marks(
    connection: Connection,
    assignment: str,
    students: Collection[str] | None = None,
    old_points: Mapping[CellKey, float] | None = None,
) -> Iterator[None]:
    """Flag the marks that the changes in the block outdate, and clear those that they restore."""
    before = _read_marks(connection, assignment, students, old_points or {})
    yield
    after = _read_marks(connection, assignment, students, {})
    if not (before or after):
        return
    settled = {place: mark.now for place, mark in before.items() if not mark.scores.needs_marking}
    known = read_marked_for(connection, assignment, {student for student, *_ in after}) | settled
    flags = []
    for place, mark in after.items():
        if place in known and known[place].answer == mark.submitted:
            known[place] = settled[place] = replace(known[place], answer=mark.now.answer)
        score = mark.scores.auto if mark.scores.manual is None else mark.scores.manual
        outdated = is_outdated(replace(mark.scores, needs_marking=False), mark.now.points)
        waits = outdated or score is None or known.get(place) != mark.now
        if waits != mark.scores.needs_marking:
            flags.append({"row": mark.id, "needs_manual_grade": waits})
        if not waits:
            settled.pop(place, None)
    execute_each(connection, schema.grade.update().filter_by(id=bindparam("row")), flags)
    records = [
        {"assignment": assignment, "student": student, "notebook": notebook, "exercise": exercise}
        | asdict(marked_for)
        for (student, notebook, exercise), marked_for in settled.items()
    ]
    replace_rows(connection, schema.marked_for, records)


def flag_outdated(connection: Connection, cell_id: str, sheet_ids: Collection[str]) -> None:
    flag = schema.grade.update().values(needs_manual_grade=True)
    flag = flag.filter_by(cell_id=cell_id, notebook_id=bindparam("sheet"))
    execute_each(connection, flag, [{"sheet": sheet} for sheet in sheet_ids])


def read_marked_for(
    connection: Connection, assignment: str, students: Collection[str]
) -> dict[_Place, MarkedFor]:
    """Return what each mark was given for, if it was ever outdated."""
    return {
        (row.student, row.notebook, row.exercise): MarkedFor(row.answer, row.points, row.score)
        for row in own_rows(connection, schema.marked_for, assignment, students)
    }


def _read_marks(
    connection: Connection,
    assignment: str,
    students: Collection[str] | None,
    points: Mapping[CellKey, float],
) -> dict[_Place, _StoredMark]:
    layout = rows.read_layout(connection, assignment)
    if layout is None or (students is not None and not students):
        return {}
    grade, submission = schema.grade, schema.submitted_assignment
    cells = {cell_id: key for key, cell_id in layout.graded.items()}
    query = (
        select(grade, submission.c.student_id, submission.c.timestamp)
        .select_from(grade.join(schema.submitted_notebook).join(submission))
        .where(grade.c.cell_id.in_(cells), submission.c.assignment_id == layout.id)
        # This lets the database go from a student to their marks by index.
        .where(schema.submitted_notebook.c.notebook_id.in_(layout.notebooks.values()))
        .where(grade.c.manual_score.is_not(None) | grade.c.extra_credit.is_not(None))
    )
    if students is not None:
        query = query.where(submission.c.student_id.in_(students))
    found = connection.execute(query).all()
    shown = read_shown(connection, assignment, {row.student_id for row in found}) if found else {}
    marks = {}
    for row in found:
        key, submitted = cells[row.cell_id], str(row.timestamp)
        answer = shown[row.student_id].answers.get("/".join(key)) or submitted
        now = MarkedFor(answer, points.get(key, layout.outline.points[key]), row.manual_score)
        marks[row.student_id, *key] = _StoredMark(row.id, scores_of(row), now, submitted)
    return marks
