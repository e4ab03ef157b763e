"""The class report, as a page and as `fairmark.report()`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fairmark.authoring.loading import assignment_names, load_assignment
from fairmark.model.assignment import Assignment
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import Grade
from fairmark.model.wording import natural_order
from fairmark.records.compute_grades.assignment_grades import read_grades
from fairmark.reports.analysis import ClassWork, SimilarPair, analyse
from fairmark.reports.class_page import class_page
from fairmark.reports.fill_templates import save
from fairmark.reports.mistakes import CommonMistake
from fairmark.reports.score_statistics import Band, ExerciseStatistics, ScoreSummary
from fairmark.reports.student_progress import Behind, Mastery
from fairmark.services.marking.rubric_mistakes import with_lost_items
from fairmark.services.open_course import open_course

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class ClassReport:
    mistakes: "pd.DataFrame"
    summary: "pd.DataFrame"
    distribution: "pd.DataFrame"
    exercises: "pd.DataFrame"
    mastery: "pd.DataFrame"
    behind: "pd.DataFrame"
    similar: "pd.DataFrame"

    def __repr__(self) -> str:
        sizes = (f".{name} ({len(table)} rows)" for name, table in vars(self).items())
        return f"<ClassReport with the DataFrames {', '.join(sizes)}>"


def write_report(course: Course, assignment: str | None) -> tuple[Path, list[str]]:
    """Write the page on one assignment, or on all. Return its path and any warnings."""
    work = read_class(course, assignment)
    folder = course.root / course.settings.reports_directory
    path = folder / f"{assignment or 'all-assignments'}.html"
    save(path, class_page(course, work).encode())
    nothing = f"Nothing is graded yet. Run `fairmark grade {assignment or 'ASSIGNMENT'}`."
    return path, [*([] if work.reported else [nothing]), *work.warnings]


def report(assignment: str | None = None, course: str | Path | None = None) -> ClassReport:
    """Return the tables of one assignment, or of all, for the course in `course` or here."""
    analysis = analyse(read_class(open_course(Path(course) if course else None), assignment))
    return ClassReport(
        mistakes=_table(analysis.mistakes, CommonMistake),
        summary=_table(analysis.summaries, ScoreSummary),
        distribution=_table(analysis.distribution, Band),
        exercises=_table(analysis.exercises, ExerciseStatistics),
        mastery=_table(analysis.mastery, Mastery),
        behind=_table(analysis.behind, Behind),
        similar=_table(analysis.similar, SimilarPair),
    )


def read_class(course: Course, chosen: str | None = None) -> ClassWork:
    """Read every assignment that someone has handed in, with its grades."""
    assignments = {chosen: load_assignment(course, chosen)} if chosen else {}
    grades, warnings = defaultdict(list), []
    for grade in read_grades(course):
        grades[grade.assignment].append(grade)
    begun = [name for name, own in grades.items() if any(g.status != "missing" for g in own)]
    for name in {*begun} & {*assignment_names(course)} - {chosen}:
        try:
            assignments[name] = load_assignment(course, name)
        except FairmarkError as error:  # its marks are in the gradebook all the same
            warnings.append(f"{name} is reported by its marks alone, until you mend it: {error}")
    begun.sort(key=lambda name: (_when_set(grades[name]), natural_order(name)))
    return ClassWork(
        {name: with_lost_items(course, name, grades[name]) for name in begun},
        {name: assignments.get(name, Assignment(name, ())) for name in begun},
        chosen,
        sorted(warnings),
    )


def _when_set(grades: Sequence[Grade]) -> datetime:
    """Return the class's deadline or, without one, when the middle student handed in."""
    if deadlines := [grade.due for grade in grades if grade.due]:
        return min(deadlines)
    times = sorted(grade.submitted for grade in grades if grade.submitted)
    return times[len(times) // 2] if times else datetime.min.replace(tzinfo=UTC)


def _table(rows: Sequence[Any], kind: type) -> "pd.DataFrame":
    """Return the rows as a DataFrame, with its columns even if empty, and NaN for None."""
    import pandas as pd  # `fairmark report` does without it

    columns = fields(kind)
    table = pd.DataFrame([vars(row) for row in rows], columns=[field.name for field in columns])
    return table.astype({field.name: float for field in columns if field.type == float | None})
