"""Lists the small faults of a solution that its checks let through."""

from collections.abc import Iterator

from fairmark.authoring.grade_mutants import grade_mutants
from fairmark.authoring.source_notebooks import style_of
from fairmark.model.assignment import Assignment
from fairmark.model.course import Course
from fairmark.model.wording import counted


def mutant_lines(course: Course, assignment: Assignment) -> Iterator[str]:
    """Grade the mutants, and yield a report for the author."""
    report = grade_mutants(assignment, style_of(course).markers)
    unnoticed = [survivor for survivor in report.survivors if survivor.is_unnoticed]
    cheap = [survivor for survivor in report.survivors if not survivor.is_unnoticed]
    sampled = f" of {report.possible} possible" if report.graded < report.possible else ""
    yield (
        f"Graded {counted(report.graded, 'mutant')}{sampled}. Keeping all of their marks: "
        f"{len(unnoticed)}. Keeping more than half: {len(cheap)}."
    )
    for survivor in (*unnoticed, *cheap):
        mutation, marks = survivor.mutation, f"{survivor.score:.3g} of {survivor.max_score:g}"
        yield f"  {survivor.place}, line {mutation.line}, keeps {marks}:"
        yield f"    - {mutation.before}"
        yield f"    + {mutation.after}"
    if unnoticed:
        yield "Where a change makes the code wrong, add a check or an input that shows it."
    if report.untested:
        yield f"No automatic mark rests on the solution in: {'; '.join(report.untested)}."
