"""Renders what each student handed in for one question, and what they were asked."""

from dataclasses import dataclass

from markupsafe import Markup

from fairmark.authoring.mark_scheme import read_scheme
from fairmark.authoring.source_notebooks import style_of
from fairmark.model.assignment import Assignment, Role
from fairmark.model.course import Course
from fairmark.model.grade import ExerciseGrade, Grade, Student
from fairmark.model.marking import QuestionKey
from fairmark.notebook.read_graded import GradedCell, answer_cells, graded_cells
from fairmark.notebook.sanitize import plotly_frame
from fairmark.questions.placeholders import fill, names_in
from fairmark.reports.cell_outputs import Figure, attached, figures_of, printed_by
from fairmark.reports.fill_templates import render
from fairmark.reports.highlight_code import highlighted
from fairmark.reports.notebook_as_received import StudentCopies, StudentCopy
from fairmark.reports.notebook_parts import Part
from fairmark.reports.plotly import plotly_script
from fairmark.reports.render_markdown import authored, prose
from fairmark.services.marking.anonymity import unsigned
from fairmark.services.marking.group_answers import Wording

_NO_ANSWER = Markup("<p><em>No answer.</em></p>")
_NOT_FOUND = Markup("<p><em>The graded notebook is not in autograded/. Grade it again.</em></p>")
_READING = Markup("<p><small>The student is told: {}</small></p>")
_FIGURE = Markup('<img src="{}" alt="A figure that the code drew">')


@dataclass(frozen=True)
class _Block:
    """A cell of the student's."""

    is_prose: bool
    text: str
    images: tuple[tuple[str, str], ...] = ()
    printed: str = ""
    figures: tuple[Figure, ...] = ()

    def html(self) -> Markup:
        if self.is_prose:
            return prose(self.text, dict(self.images))
        printed = Markup("<pre><samp>{}</samp></pre>").format(self.printed) if self.printed else ""
        figures = [
            Markup(plotly_frame(f.data)) if f.is_plotly else _FIGURE.format(f.data)
            for f in self.figures
        ]
        return Markup().join([_listing(self.text), printed, *figures])


_BLANK = _Block(True, "")


def figure_viewer() -> str:
    """Return the page that draws whichever Plotly figure its frame is named after."""
    return render("figure.html", plotly=plotly_script())


def exercise_of(grade: Grade, question: QuestionKey) -> ExerciseGrade | None:
    key = f"{question.notebook}/{question.exercise}"
    found = grade.exercises.get(key) or grade.exercises.get(question.exercise)
    return found if found and found.result.notebook == question.notebook else None


class AnswerViewer:
    def __init__(
        self, course: Course, assignment: Assignment, question: QuestionKey, part: Part
    ) -> None:
        self._course, self._question, self._part = course, question, part
        self._copies = StudentCopies(assignment)
        self._cell = next(cell for cell in part.exercises if cell.grade_id == question.exercise)
        self._released = {cell.released for master in assignment.masters for cell in master.cells}
        self._scheme = read_scheme(self._cell, style_of(course).markers)

    def wording(self, grade: Grade) -> Wording:
        blocks = self._blocks(grade)
        copy, part = self._as_seen(grade)
        texts = tuple(cell.released for cell in part.prompt)
        names = sorted(names_in("\n".join((*texts, self._cell.source))))
        asked = texts, repr([copy.spec(part), *map(copy.numbers.get, names)])
        # The same cell may have computed another value, or be held to another key.
        judged = (self._reading(grade), self._key(copy))
        # Work that can't be seen here is like no other.
        shown = tuple(hash((b.images, b.printed, b.figures)) for b in blocks) or grade.student.id
        text = "\n\n".join(block.text for block in blocks)
        return Wording(text, all(block.is_prose for block in blocks), (asked, shown, judged))

    def answer_html(self, grade: Grade) -> Markup:
        blocks = self._blocks(grade)
        shown = Markup().join(block.html() for block in blocks) or _NO_ANSWER
        if reading := self._reading(grade):
            shown += _READING.format(unsigned(reading, grade.student))
        return shown if blocks else _NOT_FOUND

    def text_html(self, text: str, student: Student) -> Markup:
        return _Block(self._cell.kind == "markdown", unsigned(text, student)).html() or _NO_ANSWER

    def prompt_html(self, grade: Grade) -> Markup:
        copy, part = self._as_seen(grade)
        return copy.prompt(part)

    def model_html(self, grade: Grade) -> Markup:
        copy, _ = self._as_seen(grade)
        if self._cell.question:
            return authored(self._key(copy))
        if self._cell.role is Role.TEST:  # its source holds the hidden tests
            return Markup()
        numbers = copy.numbers
        model, notes = fill(self._scheme.model, numbers), fill(self._scheme.notes, numbers)
        is_code = self._cell.kind == "code" and model
        shown = _listing(model) if is_code else authored(model, attached(self._cell.attachments))
        return shown + authored(notes)

    def _reading(self, grade: Grade) -> str:
        """Return what the grader told the student of an answer that it read or checked."""
        exercise = exercise_of(grade, self._question)
        findings = exercise.result.findings if exercise and exercise.result.answered else ()
        if self._cell.question:
            return " ".join(finding.evidence for finding in findings)
        return " ".join(f"{f.title}: {f.evidence or 'fails.'}" for f in findings if not f.passed)

    def _key(self, copy: StudentCopy) -> str:
        return self._copies.key(copy, self._question.exercise) if self._cell.question else ""

    def _as_seen(self, grade: Grade) -> tuple[StudentCopy, Part]:
        copy = self._copies.of(grade, self._question.notebook)
        return copy, copy.part(self._question.exercise) or self._part

    def _blocks(self, grade: Grade) -> list[_Block]:
        """Return the answer's cell and those that the student added after it; none if lost."""
        exercise = exercise_of(grade, self._question)
        assert exercise is not None
        if self._cell.role is Role.TEST:  # the work is in the cells above it
            code = unsigned(exercise.result.answer, grade.student).strip()
            return [_Block(False, code) if code else _BLANK]
        folder = self._course.folder("autograded", self._question.assignment, grade.student.id)
        cells = graded_cells(folder / f"{self._question.notebook}.ipynb")
        is_task = self._cell.role is Role.TASK
        work = answer_cells(cells, self._question.exercise, is_task=is_task)
        added = [_block(own, own.text, grade) for own in work[1:] if own.text not in self._released]
        if is_task or not exercise.result.answered:
            return added or ([_BLANK] if work or not exercise.result.answered else [])
        cell = work[0] if work else GradedCell(cell_type=self._cell.kind)
        # The notebook's copy is sanitized, but it alone names the pictures as they are attached.
        text = cell.text if cell.attachments else exercise.result.answer or cell.text
        return [_block(cell, text, grade), *added] if work or text else []


def _block(cell: GradedCell, text: str, grade: Grade) -> _Block:
    text, printed = (unsigned(t, grade.student) for t in (text, printed_by(cell)))
    images = tuple(attached(cell.attachments).items())
    is_prose = cell.cell_type == "markdown"
    return _Block(is_prose, text.strip(), images, printed, tuple(figures_of([cell])))


def _listing(source: str) -> Markup:
    return Markup("<pre>{}</pre>").format(highlighted(source))
