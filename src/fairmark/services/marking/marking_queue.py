"""Lays out an assignment's manually marked questions, and one question's answers, without names."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from fairmark.authoring.loading import assignment_names, load_assignment
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import Grade, Student
from fairmark.model.marking import MarkedFor, MarkRow, QuestionKey
from fairmark.records.compute_grades.assignment_grades import GradeReader
from fairmark.records.compute_grades.needs_attention import about_marks
from fairmark.records.gradebook import Gradebook
from fairmark.records.rubrics_and_marks import question_rows, waiting_assignments
from fairmark.reports.notebook_parts import parts_of
from fairmark.services.marking.anonymity import AnswerLink, Concern, concerns
from fairmark.services.marking.answer_digests import earlier_text
from fairmark.services.marking.answer_view import AnswerViewer, exercise_of
from fairmark.services.marking.differences import DiffPiece, differences
from fairmark.services.marking.group_answers import Wording, group
from fairmark.services.marking.page_state import MarkingState, state_of


@dataclass(frozen=True)
class QuestionProgress:
    question: QuestionKey
    label: str
    marked: int
    total: int
    requests: int  # for a regrade, that wait


@dataclass(frozen=True)
class QueuedAnswer:
    handle: str
    version: str
    auto: float | None  # 0 for a blank answer
    group: int
    wording: int  # the same for the very same text
    like: int | None  # a group that this one resembles
    marked_for: MarkedFor | None  # where only the points have changed since it was marked


@dataclass(frozen=True)
class AnswerQueue:
    """Every answer to a question, in the order of marking."""

    question: QuestionKey
    points: float
    takes_comments: bool
    answers: list[QueuedAnswer]
    state: MarkingState


@dataclass(frozen=True)
class OpenedQuestion:
    assignments: list[str] = field(default_factory=list)
    assignment: str | None = None
    questions: list[QuestionProgress] = field(default_factory=list)
    attention: list[Concern] = field(default_factory=list)
    queue: AnswerQueue | None = None


@dataclass(frozen=True)
class AnswerView:
    """The first of some answers as safe HTML, and how each of the others differs from it."""

    prompt: str
    model: str
    answer: str
    differences: list[list[DiffPiece]]
    from_like: list[DiffPiece]  # how it differs from the answer that it resembles
    earlier: str  # the answer that its outdated mark was given for


@dataclass(frozen=True)
class ViewWanted:
    handles: list[str]
    like: str | None = None


def open_marking(
    course: Course, assignment: str | None = None, question: QuestionKey | None = None
) -> OpenedQuestion:
    """Open a question: where none is chosen, the first that has something to mark."""
    with Gradebook(course, read_only=True) as gradebook:
        registered, waiting = set(gradebook.assignments()), waiting_assignments(gradebook)
        names = [known for known in assignment_names(course) if known in registered]
        if not names:
            return OpenedQuestion()
        first = next((name for name in names if name in waiting), names[0])
        name = assignment if assignment in names else first
        return _AssignmentAnswers(course, gradebook, name).open(names, question)


def answer_views(
    course: Course, question: QuestionKey, wanted: Sequence[ViewWanted]
) -> list[AnswerView]:
    with Gradebook(course, read_only=True) as gradebook:
        return _AssignmentAnswers(course, gradebook, question.assignment).views(question, wanted)


def needing_attention(course: Course, assignment: str, *, names: bool) -> list[Concern]:
    """Return the work that needs attention, with students' `names` only if they are asked for."""
    with Gradebook(course, read_only=True) as gradebook:
        answers = _AssignmentAnswers(course, gradebook, assignment)
        return answers.attention(answers.all_grades(), with_names=names)


class _AssignmentAnswers:
    """Reads one assignment's answers for markers."""

    def __init__(self, course: Course, gradebook: Gradebook, name: str) -> None:
        self._course, self._gradebook = course, gradebook
        self._assignment = load_assignment(course, name)
        self._reader = GradeReader(course, gradebook, name)
        self._students = {student.id: student for student in self._reader.holders()}
        self._parts = {
            QuestionKey(name, master.name, exercise): part
            for master in self._assignment.masters
            for part in parts_of(master)
            for exercise in part.exercise_ids
        }

    def open(self, names: list[str], wanted: QuestionKey | None) -> OpenedQuestion:
        grades = self.all_grades()
        questions = list(self._progress(grades.values()))
        ranked = sorted(
            questions, key=lambda q: (q.question != wanted, q.marked == q.total and not q.requests)
        )
        queue = self._queue(ranked[0].question, grades) if ranked else None
        attention = self.attention(grades, with_names=False)
        return OpenedQuestion(names, self._assignment.name, questions, attention, queue)

    def all_grades(self) -> dict[str, Grade]:
        return self._grades(self._students)

    def attention(self, grades: Mapping[str, Grade], *, with_names: bool) -> list[Concern]:
        """List the work that needs attention, with the way to each outdated mark."""
        outdated: dict[QuestionKey, dict[str, str]] = defaultdict(dict)
        for student, grade in grades.items():
            for name, exercise in grade.exercises.items():
                for reason in about_marks({name: exercise}):
                    place = grade.assignment, exercise.result.notebook, exercise.result.id
                    outdated[QuestionKey(*place)][student] = reason
        links: dict[tuple[str, str], AnswerLink] = {}
        for question, reasons in outdated.items():
            with question_rows(self._gradebook, question) as table:
                rows = [row for row in table.read() if row.student in reasons]
            links |= {(r.student, reasons[r.student]): AnswerLink(question, r.handle) for r in rows}
        return concerns(grades.values(), links, with_names=with_names)

    def views(self, question: QuestionKey, wanted: Sequence[ViewWanted]) -> list[AnswerView]:
        handles = {handle for one in wanted for handle in (*one.handles, one.like) if handle}
        with question_rows(self._gradebook, question) as table:
            rows = table.read(handles)
        grades, viewer = self._grades(row.student for row in rows), self._viewer(question)
        by_handle = {row.handle: grades[row.student] for row in _current(rows, grades, question)}
        if handles - by_handle.keys() or not all(one.handles for one in wanted):
            raise FairmarkError("Some of these answers are no longer graded. Press Reload.")
        earlier = {row.handle: self._earlier(viewer, question, row) for row in rows}
        return [_view(viewer, one, by_handle, earlier[one.handles[0]]) for one in wanted]

    def _earlier(self, viewer: AnswerViewer, question: QuestionKey, row: MarkRow) -> str:
        if not (row.outdated and row.earlier_answer):
            return ""
        (record,) = self._gradebook.records(question.assignment, [row.student])
        text = earlier_text(record.attempts, question, row.earlier_answer)
        return "" if text is None else str(viewer.text_html(text, self._students[row.student]))

    def _grades(self, ids: Iterable[str]) -> dict[str, Grade]:
        students = [self._students.get(id_) or Student(id_) for id_ in ids]
        return {grade.student.id: grade for grade in self._reader.grades(students)}

    def _viewer(self, question: QuestionKey) -> AnswerViewer:
        if question not in self._parts:
            raise FairmarkError(f"{question.exercise} is no longer an exercise. Press Reload.")
        return AnswerViewer(self._course, self._assignment, question, self._parts[question])

    def _progress(self, grades: Collection[Grade]) -> Iterator[QuestionProgress]:
        """Yield the questions that a person marks, or that a student has asked about."""
        requests = self._gradebook.regrade_requests(self._assignment.name)
        waiting = Counter((r.notebook, r.exercise) for r in requests if not r.replied)
        exercises = (exercise for grade in grades for exercise in grade.exercises.values())
        manual = {
            (e.result.notebook, e.result.id)
            for e in exercises
            if e.result.manual or e.score is None or e.manual_score is not None
        }
        manual |= {(asked.notebook, asked.exercise) for asked in requests}
        for question, part in self._parts.items():
            if (cell := (question.notebook, question.exercise)) in manual:
                given = [found for grade in grades if (found := exercise_of(grade, question))]
                done = sum(e.score is not None for e in given)
                place = [question.notebook] if len(self._assignment.masters) > 1 else []
                label = ", ".join(filter(None, [*place, part.label, question.exercise]))
                yield QuestionProgress(question, label, done, len(given), waiting[cell])

    def _queue(self, question: QuestionKey, grades: Mapping[str, Grade]) -> AnswerQueue:
        viewer = self._viewer(question)
        with question_rows(self._gradebook, question) as table:
            rows = table.read()
            state = state_of(self._course, question, table, rows)
        # An attempt may have been graded since the grades were read.
        agreed = {row.student for row in _current(rows, grades, question)}
        grades = {**grades, **self._grades({row.student for row in rows} - agreed)}
        worded = [(r, viewer.wording(grades[r.student])) for r in _current(rows, grades, question)]
        answers = list(_in_order(worded))
        return AnswerQueue(question, table.points, table.takes_comments, answers, state)


def _current(
    rows: Sequence[MarkRow], grades: Mapping[str, Grade], question: QuestionKey
) -> Iterator[MarkRow]:
    """Yield the rows that hold the attempt that counts. The rest ask for attention."""
    for row in rows:
        if (grade := grades.get(row.student)) and exercise_of(grade, question):
            counted = next((attempt.number for attempt in grade.attempts if attempt.counts), None)
            if counted == row.attempt:
                yield row


def _in_order(worded: Sequence[tuple[MarkRow, Wording]]) -> Iterator[QueuedAnswer]:
    rows = defaultdict(list)
    for row, wording in worded:
        rows[wording].append(row)
    numbers = {wording: number for number, wording in enumerate(rows)}
    for place, found in enumerate(group([wording for _, wording in worded])):
        for wording in found.wordings:
            for row in rows[wording]:
                where = place, numbers[wording], found.like
                yield QueuedAnswer(row.handle, row.version, row.auto, *where, row.marked_for)


def _view(
    viewer: AnswerViewer, wanted: ViewWanted, grades: Mapping[str, Grade], earlier: str
) -> AnswerView:
    grade, like = grades[wanted.handles[0]], wanted.like
    text, *others = (viewer.wording(grades[handle]).text for handle in wanted.handles)
    return AnswerView(
        prompt=str(viewer.prompt_html(grade)),
        model=str(viewer.model_html(grade)),
        answer=str(viewer.answer_html(grade)),
        differences=[differences(text, other) for other in others],
        from_like=differences(viewer.wording(grades[like]).text, text) if like else [],
        earlier=earlier,
    )
