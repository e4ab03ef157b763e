"""Reads where each assignment stands, the gradebook, and one student's work."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from zoneinfo import ZoneInfo

from fairmark.authoring.loading import assignment_names
from fairmark.files.listing import ANY, matching, notebook_paths
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.final_grade import FinalGrade
from fairmark.model.grade import AttemptGrade, Grade, Status, Student
from fairmark.model.marking import MarkEvent, QuestionKey
from fairmark.records.gradebook import Gradebook
from fairmark.records.rubrics_and_marks import question_rows, with_history
from fairmark.services.grades.read_term import ClassGrades, add_up


@dataclass(frozen=True)
class AssignmentState:
    """An assignment's standing. Each number is of students, but for `requests`."""

    name: str
    is_released: bool
    due: str  # in the course's zone, as release takes it
    handed_in: int
    to_grade: int  # their latest work is not taken yet
    graded: int
    to_mark: int
    attention: int
    returned: int
    requests: int  # for a regrade, that wait


@dataclass(frozen=True)
class GradebookCell:
    status: Status
    score: float | None
    max_score: float
    days_late: int
    is_excused: bool
    to_grade: bool  # work has come that the rest does not reflect
    needs_attention: bool


@dataclass(frozen=True)
class GradebookRow:
    student: str
    name: str
    grades: dict[str, GradebookCell]
    total: float | None  # percent, for the term
    is_provisional: bool


@dataclass(frozen=True)
class CourseOverview:
    timezone: str
    assignments: list[AssignmentState]
    gradebook: list[GradebookRow]
    why_no_totals: str


@dataclass(frozen=True)
class StudentAssignment:
    """One student's work on one assignment."""

    name: str
    grade: GradebookCell
    due: datetime | None
    is_extended: bool
    attention: Sequence[str]
    attempts: Sequence[AttemptGrade]
    notebooks: Sequence[Path]  # as graded
    history: dict[str, list[MarkEvent]]  # by exercise


def course_overview(course: Course) -> CourseOverview:
    """Return what the Course page shows. Rules that contradict each other cost only the totals."""
    cells: dict[str, dict[str, GradebookCell]] = defaultdict(dict)
    with Gradebook(course, read_only=True) as book:
        read = cache(partial(ClassGrades, course, book))
        states = [_state(course, book, read(name)) for name in assignment_names(course)]
        for name in book.assignments():
            for grade in read(name).grades:
                cells[grade.student.id][name] = _cell(read(name), grade)
        try:
            finals, why_not = {f.student.id: f for f in add_up(course, book, read).grades}, ""
        except FairmarkError as error:
            finals, why_not = {}, str(error)
        rows = [_row(one, cells[one.id], finals.get(one.id)) for one in book.enrolled()]
    return CourseOverview(course.settings.timezone, states, rows, why_not)


def student_work(course: Course, id_: str) -> list[StudentAssignment]:
    """Return what one student has done on each assignment."""
    with Gradebook(course, read_only=True) as book:
        student = next((one for one in book.students() if one.id == id_), None)
        if student is None:
            raise FairmarkError(f"{id_} is not a student of this course. Choose one from the list.")
        own = (ClassGrades(course, book, name, student) for name in book.assignments())
        return [_work(course, book, work) for work in own]


def _state(course: Course, book: Gradebook, work: ClassGrades) -> AssignmentState:
    name, grades, due = work.name, work.grades, work.policy.outline.due
    statuses = Counter(grade.status for grade in grades)
    recorded = {grade.student.id for grade in grades if grade.status != "missing"}
    waiting = work.inbox.students() - {g.student.id for g in grades} - book.withdrawn()
    waiting |= work.uncollected
    return AssignmentState(
        name=name,
        is_released=course.published(name).is_dir(),
        due=f"{due.astimezone(ZoneInfo(course.settings.timezone)):%Y-%m-%d %H:%M}" if due else "",
        handed_in=len(recorded | waiting),
        to_grade=len(waiting),
        graded=statuses["graded"] + statuses["needs_marking"],
        to_mark=statuses["needs_marking"],
        attention=sum(bool(grade.attention) for grade in grades),
        returned=len(recorded.intersection(matching(course.folder("feedback", name, ANY)))),
        requests=sum(not request.replied for request in book.regrade_requests(name)),
    )


def _row(
    student: Student, cells: dict[str, GradebookCell], final: FinalGrade | None
) -> GradebookRow:
    total, is_provisional = (final.total, bool(final.unsettled)) if final else (None, False)
    return GradebookRow(student.id, student.full_name, cells, total, is_provisional)


def _cell(work: ClassGrades, grade: Grade) -> GradebookCell:
    return GradebookCell(
        status=grade.status,
        score=grade.score,
        max_score=grade.max_score,
        days_late=grade.days_late,
        is_excused=grade.is_excused,
        to_grade=grade.student.id in work.uncollected,
        needs_attention=bool(grade.attention),
    )


def _work(course: Course, book: Gradebook, work: ClassGrades) -> StudentAssignment:
    (grade,), outline = work.grades, work.policy.outline
    name, who, history = grade.assignment, grade.holder, {}
    changed = with_history(book, name, who)
    for key, exercise in grade.exercises.items():
        cell = exercise.result.notebook, exercise.result.id
        is_marked = exercise.manual_score is not None or exercise.comment or exercise.extra_credit
        if cell in outline.points and (is_marked or cell in changed):
            with question_rows(book, QuestionKey(name, *cell)) as table:
                history[key] = [e for row in table.read(student=who) for e in table.history(row)]
    return StudentAssignment(
        name=name,
        grade=_cell(work, grade),
        due=grade.due,
        is_extended=grade.due != outline.due,
        attention=grade.attention,
        attempts=grade.attempts,
        notebooks=notebook_paths(course.folder("autograded", name, who)),
        history={key: events for key, events in history.items() if events},
    )
