"""`fairmark grades --into`: puts scores in a system's own gradebook file, and changes no more."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fairmark.files.writing import output_file
from fairmark.lms.class_list import ClassList, ListedPerson, read_class_list
from fairmark.lms.grade_columns import GradeColumn, decimal_mark, grade_columns, number
from fairmark.lms.moodle_worksheet import is_draft, is_worksheet, worksheet_rows
from fairmark.lms.times import read_time
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError, named_in_errors
from fairmark.model.grade import Grade
from fairmark.model.lms_ids import WorksheetRow
from fairmark.records.compute_grades.assignment_grades import read_grades
from fairmark.records.gradebook import Gradebook
from fairmark.services.grades.exports import undated_notice
from fairmark.services.roster.lookup import Roster
from fairmark.services.roster.match_rows import match_rows, without_shared_keys

# Any other text in a cell, such as EX, is somebody's decision.
_WAITING = re.compile(
    r"[-–]?|(?:needs (?:grading|marking)|in progress|(?:necesita|requiere) calificación"
    r"|not (?:yet )?graded|ungraded) ?(?:\(.*\))?",
    re.IGNORECASE,
)
_UNSCORED = {
    "missing": "Handed in nothing",
    "needs_marking": "Still to mark",
    "refused": "Their work was refused",
    "failed": "Could not be graded",
}
_DRAFT = "Only a draft in Moodle, so not filled (to accept it, empty its status in the worksheet)"
_LATE = (
    "Late in Moodle but graded without that time, so not filled "
    "(run `fairmark roster` on the worksheet, then `fairmark grade --from`)"
)


@dataclass
class FilledColumn:
    """The scores for one assignment's column, and the students who get none."""

    assignment: str
    column: GradeColumn
    max_score: float
    undated: str  # a notice
    scores: dict[int, float] = field(default_factory=dict)  # by row
    remarks: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # on students

    @property
    def scale(self) -> float:
        return self.column.most / self.max_score if self.column.most and self.max_score else 1


@dataclass(frozen=True)
class FilledGradebook:
    columns: Sequence[FilledColumn]
    without_column: Sequence[str]  # assignments
    unknown: Sequence[ListedPerson]  # rows that are nobody on the roster
    guessed_encoding: str | None


def fill(
    course: Course,
    source: Path,
    output: Path,
    assignment: str | None,
    title: str | None = None,
    encoding: str | None = None,
) -> FilledGradebook:
    """Write a filled copy of `source`. `title` names a column not called after `assignment`."""
    if (source.suffix.lower() == ".xlsx") != (output.suffix.lower() == ".xlsx"):
        raise FairmarkError(f"The output has the format of {source.name}. Give it the same suffix.")
    with Gradebook(course, read_only=True) as gradebook:
        roster = Roster(gradebook)
        names = [assignment] if assignment else gradebook.assignments()
    with named_in_errors(source):
        table = read_class_list(source, encoding)
        columns = _columns(table, names, title, roster)
        students = _students(table, roster)
    mark = decimal_mark(table)
    filled = []
    for name, column in columns.items():
        grades = read_grades(course, name)
        doubts = _doubts(course, grades, _moodle_rows(table, students, roster, name))
        each = FilledColumn(name, column, grades[0].max_score, undated_notice(course, grades))
        if column.most == 0 and each.max_score:
            raise FairmarkError(
                f"Nothing was written: {column.header!r} is not out of any points. Make it out of "
                f"{each.max_score:g} in the LMS and export again, or name another assignment."
            )
        by_id, listed = {grade.student.id: grade for grade in grades}, set(students.values())
        for person in table.people:
            if (who := students.get(person.row)) in by_id:  # and so not withdrawn
                _enter(each, person, by_id[who], doubts.get(who), mark)
        if absent := [s for s, g in by_id.items() if s not in listed and g.status != "missing"]:
            each.remarks["Handed in, but have no row in this file"] = absent
        filled.append(each)
    with output_file(output) as file:
        file.write_bytes(table.sheet.changed(_changes(table, filled, mark), mark))
    unlisted = [] if is_worksheet(table) else [name for name in names if name not in columns]
    unknown = [person for person in table.people if person.keys and person.row not in students]
    return FilledGradebook(filled, unlisted, unknown, table.sheet.guessed_encoding)


def _students(table: ClassList, roster: Roster) -> dict[int, str]:
    """Return each row's student. A worksheet may give only the number that a download gave."""
    people = without_shared_keys([person for person in table.people if person.keys])
    found = match_rows(people, roster)
    sure = {row: who for row, who in found.students.items() if row not in found.by_name}
    senders = {s.handle: s.student for s in roster.senders if s.system == "Moodle"}
    taken = set(sure.values())
    for person in people:
        who = senders.get(person.value("participant"))
        if who and who not in taken and roster.may_be_called(who, person.name):
            sure.setdefault(person.row, who)
    if not sure:
        raise FairmarkError("It has none of the roster's ids. Run `fairmark roster` on it first.")
    return sure


def _columns(
    table: ClassList, names: Sequence[str], title: str | None, roster: Roster
) -> dict[str, GradeColumn]:
    columns = grade_columns(table)
    if columns and is_worksheet(table):
        return {_assignment_of_worksheet(table, names, roster): columns[0]}
    found = {name: column for name in names if (column := _column(columns, title or name))}
    if not found:
        titles = ", ".join(column.header for column in columns[:20]) or "none"
        raise FairmarkError(
            f"No column for points is titled {title or ' or '.join(names) or 'as an assignment'}. "
            f"It has: {titles}. Choose one with `fairmark grades ASSIGNMENT --column TITLE`, or "
            "make the assignment in the LMS and export again."
        )
    return found


def _column(columns: Sequence[GradeColumn], title: str) -> GradeColumn | None:
    found = [c for c in columns if c.header == title] or [c for c in columns if c.is_titled(title)]
    if len(found) > 1:
        raise FairmarkError(
            f"{' and '.join(repr(column.header) for column in found)} both fit {title}. "
            "Give one of them in full with `fairmark grades ASSIGNMENT --column TITLE`."
        )
    return found[0] if found else None


def _assignment_of_worksheet(table: ClassList, names: Sequence[str], roster: Roster) -> str:
    numbers = {person.value("participant") for person in table.people}
    seen = {s.assignment for s in roster.senders if s.system == "Moodle" and s.handle in numbers}
    fitting = [name for name in names if not seen or name in seen]
    if len(fitting) != 1:
        whose = f"the worksheet of {' and '.join(sorted(seen))}" if seen else "a Moodle worksheet"
        raise FairmarkError(f"It is {whose}. Name its assignment: `fairmark grades ASSIGNMENT`.")
    return fitting[0]


def _moodle_rows(
    table: ClassList, students: Mapping[int, str], roster: Roster, assignment: str
) -> dict[str, WorksheetRow]:
    """Return each student's row in this worksheet, or else in the one that `roster` last read."""
    if is_worksheet(table):
        rows = worksheet_rows(table)
        numbers = {
            students[p.row]: p.value("participant") for p in table.people if p.row in students
        }
    else:
        rows, source = roster.worksheet_rows, (assignment, "Moodle")
        numbers = {
            s.student: s.handle for s in roster.senders if (s.assignment, s.system) == source
        }
    return {student: rows[number] for student, number in numbers.items() if number in rows}


def _doubts(
    course: Course, grades: Sequence[Grade], rows: Mapping[str, WorksheetRow]
) -> dict[str, str]:
    """Return why a student's score can't be final, by what Moodle's worksheet says."""
    doubts = {}
    for grade in grades:
        if not (row := rows.get(grade.student.id)):
            continue
        has_penalty = course.rules(grade.assignment).has_late_penalty
        when = read_time(row.modified, course) if has_penalty else None
        is_late = when and grade.due and when > grade.due
        if is_draft(row.status):
            doubts[grade.student.id] = _DRAFT
        elif is_late and when not in (attempt.submitted for attempt in grade.attempts):
            doubts[grade.student.id] = _LATE
    return doubts


def _enter(
    filled: FilledColumn, person: ListedPerson, grade: Grade, doubt: str | None, mark: str | None
) -> None:
    who, cell = grade.student.id, person.cells[filled.column.index]
    old = number(cell, mark)
    if old is None and not _WAITING.fullmatch(cell):
        remark = "Kept as marked (empty the cell to have it filled)"
        filled.remarks[remark].append(f"{who} ({cell})")
    elif grade.is_excused:
        filled.remarks["Excused, so not filled (excuse them in the LMS too)"].append(who)
    elif grade.status != "graded" or grade.score is None:
        left = "so left blank" if old is None else "so the file's score stays"
        filled.remarks[f"{_UNSCORED[grade.status]}, {left}"].append(who)
    elif doubt:
        filled.remarks[doubt].append(who)
    else:
        score = filled.scores[person.row] = round(grade.score * filled.scale, 2)
        if old not in (None, score):
            filled.remarks["Changed"].append(f"{who} ({old:g} -> {score:g})")
        if grade.attention:
            filled.remarks["Filled, but ask for attention in `fairmark grades`"].append(who)


def _changes(
    table: ClassList, filled: Sequence[FilledColumn], mark: str | None
) -> dict[tuple[int, int], float]:
    """Return the cells to write. One that already has its score keeps its spelling."""
    cells = {person.row: person.cells for person in table.people}
    return {
        (row, each.column.index): score
        for each in filled
        for row, score in each.scores.items()
        if number(cells[row][each.column.index], mark) != score
    }
