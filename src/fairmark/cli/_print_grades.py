"""Formats what `fairmark grades` and `fairmark settle` print."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from fairmark.cli._terminal import printable, section, table
from fairmark.model.course import Course
from fairmark.model.final_grade import FinalGrade
from fairmark.model.grade import Grade
from fairmark.model.times import show_when
from fairmark.model.wording import counted
from fairmark.services.collect.attempt_archive import Archive

if TYPE_CHECKING:
    from fairmark.services.grades.read_term import Finals


def overview(grades: Sequence[Grade]) -> str:
    if not grades:
        return "There are no grades yet. Run `fairmark grade ASSIGNMENT` once work is handed in."
    header = ["Assignment", "Student", "Name", "Group", "Score", "Status"]
    header += ["Late", "Attempts", "Attention"]
    rows = [
        [
            grade.assignment,
            grade.student.id,
            grade.student.full_name,
            grade.group.name if grade.group else "",
            score_text(grade),
            "excused" if grade.is_excused else grade.status.replace("_", " "),
            _lateness(grade),
            str(len(grade.attempts)) if len(grade.attempts) > 1 else "",
            "yes" if grade.attention else "",
        ]
        for grade in grades
    ]
    concerns = [f"{g.assignment}, {g.student.id}: {text}" for g in grades for text in g.attention]
    return "\n".join([table(header, rows), *section("Needs attention", concerns)])


def attempts(course: Course, grades: Sequence[Grade]) -> str:
    header = ["Assignment", "Student", "Attempt", "Handed in"]
    header += ["Late", "Automatic", "Counts", "Files"]
    rows = [
        [
            grade.assignment,
            grade.student.id,
            str(attempt.number),
            _when(course, attempt.submitted),
            counted(attempt.days_late, "day") if attempt.days_late else "",
            "no score" if attempt.score is None else f"{attempt.score:g}",
            "yes" if attempt.counts else "no",
            _short(Archive(course, grade.assignment).path(attempt.digest)),
        ]
        for grade in grades
        for attempt in grade.attempts
    ]
    return table(header, rows) if rows else "No attempts have been collected yet."


def settled(course: Course, grades: Sequence[tuple[Grade, Grade]]) -> str:
    if not grades:
        return "No time is in doubt."
    header = ["Student", "Handed in", "Late", "Score before", "Score now"]
    rows = [
        [new.student.id, _when(course, new.submitted), _lateness(new), *map(score_text, (old, new))]
        for old, new in grades
    ]
    return f"Settled the times of {counted(len(rows), 'student')}.\n{table(header, rows)}"


def written(grades: "Sequence[Grade] | Finals", path: Path) -> str:
    if isinstance(grades, Sequence):
        what = counted(len(grades), "grade")
        unsettled = Counter(g.status.replace("_", " ") for g in grades if g.status != "graded")
    else:
        what = counted(len(grades.grades), "final grade")
        unsettled = Counter("provisional" for final in grades.grades if final.unsettled)
    rest = ", ".join(f"{count} {status}" for status, count in unsettled.items())
    return f"Wrote {what} to {path}" + (f" ({rest})." if rest else ".")


def final_lines(finals: Sequence[FinalGrade]) -> Iterator[str]:
    if not finals:
        yield "There are no students yet. Run `fairmark roster FILE`."
    for final in finals:
        total = "no total yet" if final.total is None else f"{final.total:g}%"
        doubt = f"provisional: {'; '.join(final.unsettled)}" if final.unsettled else ""
        parts = (final.student.id, final.student.full_name, total, doubt)
        yield "  ".join(map(printable, filter(None, parts)))
        yield from (f"  {step}" for step in final.steps())


def score_text(grade: Grade) -> str:
    """Return a score as text. A plus says that more may come, so unmarked work is never just 0."""
    more = "+" if grade.status == "needs_marking" else ""
    score = "-" if grade.score is None else f"{round(grade.score, 2):g}{more}"
    return f"{score} / {grade.max_score:g}"


def _when(course: Course, when: datetime | None) -> str:
    return show_when(when, course) if when else "unknown"


def _lateness(grade: Grade) -> str:
    cost = f" (-{round(grade.penalty, 2):g})" if grade.penalty else ""
    return counted(grade.days_late, "day") + cost if grade.days_late else ""


def _short(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
