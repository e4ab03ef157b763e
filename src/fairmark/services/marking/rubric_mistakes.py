"""Turns the rubric items that cost students points into named mistakes, for the class report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fairmark.model.course import Course
from fairmark.model.grade import Grade
from fairmark.model.marking import MarkRow, QuestionKey, Rubric
from fairmark.model.result import Finding, Mistake
from fairmark.records.gradebook import Gradebook
from fairmark.records.rubrics_and_marks import question_rows
from fairmark.services.marking.rubric_scores import with_direction


def with_lost_items(course: Course, name: str, grades: Sequence[Grade]) -> list[Grade]:
    """Return the grades with a finding for each answer that lost points by the rubric."""
    exercises = (exercise for grade in grades for exercise in grade.exercises.values())
    cells = {(e.result.notebook, e.result.id) for e in exercises if e.manual_score is not None}
    lost: dict[tuple[str, str, str], tuple[Mistake, ...]] = {}
    with Gradebook(course, read_only=True) as book:
        for cell in cells:
            with question_rows(book, QuestionKey(name, *cell)) as table:
                rubric = with_direction(table.rubric())
                for row in table.read():
                    lost[row.student, *cell] = tuple(_lost(row, rubric, table.points))
    found = []
    for grade in grades:
        own = dict(grade.exercises)
        for key, exercise in grade.exercises.items():
            result = exercise.result
            if result.answered and (items := lost.get((grade.holder, result.notebook, result.id))):
                findings = (*result.findings, Finding("The rubric", False, items))
                own[key] = replace(exercise, result=replace(result, findings=findings))
        found.append(replace(grade, exercises=own))
    return found


def _lost(row: MarkRow, rubric: Rubric, points: float) -> Iterator[Mistake]:
    """Yield the deductions applied and the credits withheld. A typed score alone names none."""
    is_typed = row.score and not row.kept.items
    if row.score is None or row.outdated or row.score >= points or is_typed:
        return
    for item in (item for item in rubric.items if not item.deleted):
        if item.points < 0 and item.id in row.kept.items:
            yield Mistake(f"Marked down: {item.text}", item.text)
        elif item.points > 0 and not rubric.counts_down and item.id not in row.kept.items:
            yield Mistake(f"Did not earn: {item.text}", item.text)
