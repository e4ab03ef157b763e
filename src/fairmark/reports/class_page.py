"""Renders the class report as one page, with what to teach again at its top."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from markupsafe import Markup

from fairmark.model.course import Course
from fairmark.model.grade import Grade
from fairmark.model.times import show_when
from fairmark.reports.analysis import Analysis, ClassWork, SimilarPair, analyse
from fairmark.reports.fill_templates import render
from fairmark.reports.highlight_code import highlighted
from fairmark.reports.mistakes import CommonMistake
from fairmark.reports.notebook_as_received import StudentCopies
from fairmark.reports.notebook_parts import Part
from fairmark.reports.quote_answers import quote_answer
from fairmark.reports.similar_code import matching_lines
from fairmark.reports.student_progress import OVERALL

_LESSONS = 5
_PAIRS = 20
_LINES = 200


@dataclass(frozen=True)
class _Lesson:
    mistake: CommonMistake
    prompt: Markup
    example: Markup


@dataclass(frozen=True)
class _Listing:
    student: str
    lines: Sequence[Markup]
    matching: set[int]


def class_page(course: Course, work: ClassWork) -> str:
    analysis = analyse(work)
    return render(
        "report.html",
        course=course.id,
        chosen=work.chosen,
        warnings=work.warnings,
        written=show_when(datetime.now(UTC), course),
        analysis=analysis,
        lessons=[_lesson(work, mistake) for mistake in analysis.mistakes[:_LESSONS]],
        pairs=[(pair, list(_side_by_side(work, pair))) for pair in _to_show(analysis)],
        columns=[
            name for name in work.grades if any(m.assignment == name for m in analysis.mastery)
        ],
        mastery={(row.concept, row.assignment): row for row in analysis.mastery},
        concepts=[row for row in analysis.mastery if row.assignment == OVERALL],
    )


def _lesson(work: ClassWork, mistake: CommonMistake) -> _Lesson:
    grade = _grade(work, mistake.assignment, mistake.example_student)
    result = grade.exercises[mistake.exercises[0]].result
    copy = StudentCopies(work.assignments[mistake.assignment]).of(grade, result.notebook)
    part = copy.part(result.id) or Part([])
    return _Lesson(mistake, copy.prompt(part), quote_answer(copy, part, result))


def _to_show(analysis: Analysis) -> list[SimilarPair]:
    """Return pairs that bring in someone new, so that one large group can't crowd out others."""
    seen: set[tuple[str, str]] = set()
    shown = []
    for pair in analysis.similar:
        both = {(pair.assignment, pair.student), (pair.assignment, pair.other)}
        if not both <= seen:
            shown.append(pair)
        seen |= both
    return shown[:_PAIRS]


def _side_by_side(work: ClassWork, pair: SimilarPair) -> Iterator[tuple[str, list[_Listing]]]:
    first, second = (_grade(work, pair.assignment, who) for who in (pair.student, pair.other))
    copies = StudentCopies(work.assignments[pair.assignment])
    for name in pair.exercises:
        result = first.exercises[name].result
        part = copies.of(first, result.notebook).part(result.id) or Part([])
        starter = "\n".join(cell.released for cell in part.answers)
        left, right = (grade.exercises[name].result.answer.rstrip() for grade in (first, second))
        sides = (pair.student, left, right), (pair.other, right, left)
        yield name, [_listing(who, own, other, starter) for who, own, other in sides]


def _listing(student: str, source: str, other: str, starter: str) -> _Listing:
    lines = highlighted(source).split("\n")[:_LINES]
    return _Listing(student, lines, matching_lines(source, other, starter))


def _grade(work: ClassWork, assignment: str, student: str) -> Grade:
    return next(grade for grade in work.grades[assignment] if grade.student.id == student)
