"""Renders a student's feedback page, and keeps hidden tests and solutions off it.

Of the instructor's notebook it reads only what students were given, and of the graded notebook only
the student's own work and the tests that have no hidden part.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from markupsafe import Markup

from fairmark.model.assignment import Assignment, MasterNotebook, Role
from fairmark.model.course import Course
from fairmark.model.grade import ExerciseGrade, Grade
from fairmark.model.times import show_when
from fairmark.notebook.read_graded import GradedCell, graded_cells
from fairmark.reports.cell_outputs import Figure, figures_of, printed_by
from fairmark.reports.fill_templates import render
from fairmark.reports.notebook_as_received import StudentCopies
from fairmark.reports.notebook_parts import Part, title_of
from fairmark.reports.plotly import plotly_script
from fairmark.reports.quote_answers import quote_answer


@dataclass(frozen=True)
class Marks:
    score: float | None  # None while all of the points await a marker
    max_score: float
    is_final: bool

    @classmethod
    def of(cls, exercises: Sequence[ExerciseGrade]) -> "Marks":
        scores = [exercise.score for exercise in exercises]
        earned, is_final = sum(filter(None, scores)), None not in scores
        possible = sum(exercise.result.max_score for exercise in exercises)
        awaits_all = not is_final and not any(
            e.score is not None and e.result.max_score for e in exercises
        )
        return cls(None if awaits_all and not earned else earned, possible, is_final)

    @property
    def state(self) -> str:
        if self.score is None or not self.is_final:
            return "unmarked"
        if self.score >= self.max_score - 1e-9:
            return "full"
        return "partial" if self.score > 0 else "none"


@dataclass(frozen=True)
class Section:
    """One answer."""

    part: Part
    exercises: Sequence[ExerciseGrade]
    prompt: Markup = field(default_factory=Markup)
    answer: Markup = field(default_factory=Markup)
    figures: Sequence[Figure] = ()
    comments: Sequence[str | None] = ()  # on answer cells that carry no points themselves
    printed: Mapping[str | None, str] = field(default_factory=dict)  # by wholly visible tests

    @cached_property
    def marks(self) -> Marks:
        return Marks.of(self.exercises)

    @property
    def name(self) -> str:
        return self.part.name if self.part.exercises else self.exercises[0].result.id


@dataclass(frozen=True)
class SectionGroup:
    """The answers under one title, or one answer that has no title."""

    sections: Sequence[Section]

    @cached_property
    def marks(self) -> Marks:
        return Marks.of([exercise for section in self.sections for exercise in section.exercises])


def score_json(grade: Grade) -> str:
    score = {"score": grade.score, "max_score": grade.max_score, "status": grade.status}
    return json.dumps(score | {"submitted": grade.submitted and grade.submitted.isoformat()})


class FeedbackPages:
    """Renders the pages of one assignment."""

    def __init__(self, course: Course, assignment: Assignment) -> None:
        self._course = course
        self._copies = StudentCopies(assignment)
        self.notebooks = [master.name for master in assignment.masters]

    def page(self, grade: Grade, notebooks: Sequence[str]) -> str:
        """Return one page on the named notebooks, under the whole assignment's total."""
        cards = [card for name in notebooks for card in _cards(self._sections(name, grade))]
        first = self._copies.of(grade, notebooks[0]).master
        figures = (figure for card in cards for s in card.sections for figure in s.figures)
        return render(
            "feedback.html",
            grade=grade,
            course=self._course.id,
            title=title_of(first) if len(notebooks) == 1 else "",
            name=grade.student.full_name,
            total=score_json(grade),
            waiting=sum(e.result.max_score for e in grade.exercises.values() if e.score is None),
            notebooks=notebooks if len(self.notebooks) > 1 else (),
            cards=cards,
            plotly=any(figure.is_plotly for figure in figures) and plotly_script(),
            submitted=grade.submitted and show_when(grade.submitted, self._course),
            due=grade.due and show_when(grade.due, self._course),
        )

    def _sections(self, notebook: str, grade: Grade) -> Iterator[Section]:
        folder = self._course.folder("autograded", grade.assignment, grade.holder)
        cells, copy = graded_cells(folder / f"{notebook}.ipynb"), self._copies.of(grade, notebook)
        public = _without_hidden_tests(copy.master, copy.parts, cells)
        left = {e.result.id: e for e in grade.exercises.values() if e.result.notebook == notebook}
        for part, work in zip(copy.parts, public, strict=True):
            if exercises := [left.pop(name) for name in part.exercise_ids if name in left]:
                prompt = copy.prompt(part)
                answer = quote_answer(copy, part, exercises[0].result, work)
                comments = [grade.comments.get((notebook, c.grade_id or "")) for c in part.answers]
                tests = {c.grade_id for c in part.exercises if c.role is Role.TEST}
                printed = {
                    cell.grade_id: printed_by(cell, with_errors=False)
                    for cell in work
                    if cell.grade_id in tests
                }
                yield Section(part, exercises, prompt, answer, figures_of(work), comments, printed)
        # Exercises that the student's edition lacks.
        yield from (Section(Part([]), [exercise]) for exercise in left.values())


def _without_hidden_tests(
    master: MasterNotebook, parts: Sequence[Part], cells: Sequence[GradedCell]
) -> list[list[GradedCell]]:
    """Return each part's cells that hide nothing, from its title or first answer onwards."""
    opens = {cell.grade_id: n for n, p in enumerate(parts) for cell in (*p.answers, *p.exercises)}
    released = {cell.grade_id: cell.released for cell in master.cells}
    found: list[list[GradedCell]] = [[] for _ in parts]
    titles = {p.prompt[0].id: n for n, p in enumerate(parts) if p.prompt and p.label}
    current = None
    for cell in cells:
        current = titles.get(cell.id, current)  # working may come before the answer that it is for
        current = opens.get(cell.grade_id, current)
        is_theirs = cell.metadata.nbgrader.solution or cell.grade_id is None
        if current is not None and (is_theirs or cell.text == released.get(cell.grade_id)):
            found[current].append(cell)
    return found


def _cards(sections: Iterable[Section]) -> Iterator[SectionGroup]:
    for _, together in groupby(sections, lambda section: section.part.label or id(section.part)):
        yield SectionGroup(list(together))
