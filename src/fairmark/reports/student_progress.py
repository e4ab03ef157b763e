"""Works out which concepts the class has mastered, and who is falling behind."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from fairmark.model.grade import Grade
from fairmark.model.wording import natural_order
from fairmark.reports.score_statistics import marked, share, share_of, shares_of

# By assignment, then by notebook and grade id.
Concepts = Mapping[str, Mapping[tuple[str, str], Sequence[str]]]

OVERALL = "overall"
_MASTERED = 0.8
_LOW = 0.5
_GAP = 0.1  # below the class's median: an assignment that is hard for all singles out no one
_DROP = 0.25


@dataclass(frozen=True)
class Mastery:
    concept: str
    assignment: str  # or OVERALL
    earned: float  # the mean share of the concept's points
    students: int
    mastered: int


@dataclass(frozen=True)
class Behind:
    student: str
    name: str
    earned: float | None  # of the points marked so far
    missing: tuple[str, ...]
    reasons: tuple[str, ...]
    weakest_concepts: tuple[str, ...]


def mastery(grades: Sequence[Grade], concepts: Concepts) -> Iterator[Mastery]:
    marks: dict[tuple[str, str], dict[str, list[tuple[float, float]]]]
    marks = defaultdict(lambda: defaultdict(list))
    for grade in grades:
        for concept, mark in _concept_marks(grade, concepts):
            for assignment in (grade.assignment, OVERALL):
                marks[concept, assignment][grade.student.id].append(mark)
    for (concept, assignment), students in marks.items():
        shares = [share(own) or 0 for own in students.values()]
        mastered = sum(round(earned, 9) >= _MASTERED for earned in shares)
        yield Mastery(concept, assignment, statistics.fmean(shares), len(shares), mastered)


def falling_behind(
    classes: Mapping[str, Sequence[Grade]], concepts: Concepts, now: datetime
) -> list[Behind]:
    """Return who is behind. `classes` holds each assignment's grades, in the order set."""
    medians = {name: _median(grades) for name, grades in classes.items()}
    closed = {name for name, grades in classes.items() if _most_handed_in(grades)}
    records = defaultdict(list)
    for grades in classes.values():
        for grade in grades:
            records[grade.student.id].append(grade)
    rows = []
    for own in records.values():
        missing = [grade.assignment for grade in own if _is_overdue(grade, closed, now)]
        if reasons := tuple(_reasons(own, missing, medians)):
            rows.append(_behind(own, missing, reasons, concepts))
    return sorted(
        rows, key=lambda row: (-len(row.reasons), row.earned or 0, natural_order(row.student))
    )


def _behind(
    own: Sequence[Grade], missing: Sequence[str], reasons: tuple[str, ...], concepts: Concepts
) -> Behind:
    student = own[0].student
    overall = [row for row in mastery(own, concepts) if row.assignment == OVERALL]
    weakest = sorted((row for row in overall if row.earned < _LOW), key=lambda row: row.earned)
    return Behind(
        student=student.id,
        name=student.full_name,
        earned=share([mark for grade in own for mark in marked(grade).values()]),
        missing=tuple(missing),
        reasons=reasons,
        weakest_concepts=tuple(row.concept for row in weakest[:3]),
    )


def _reasons(
    own: Sequence[Grade], missing: Sequence[str], medians: Mapping[str, float]
) -> Iterator[str]:
    if missing:
        yield f"Has not handed in {', '.join(missing)}."
    shares = {g.assignment: earned for g in own if (earned := share_of(g)) is not None}
    leads = [earned - medians[name] for name, earned in shares.items()]
    if shares and statistics.fmean(shares.values()) < _LOW and statistics.fmean(leads) < -_GAP:
        yield "Earns under half of the points, and well below the class."
    if len(leads) > 1 and leads[-1] < -_GAP and statistics.fmean(leads[:-1]) - leads[-1] >= _DROP:
        latest, earned = shares.popitem()
        yield f"Fell from {statistics.fmean(shares.values()):.0%} to {earned:.0%} on {latest}."


def _is_overdue(grade: Grade, closed: set[str], now: datetime) -> bool:
    is_due = grade.due < now if grade.due else grade.assignment in closed
    return grade.status == "missing" and is_due and not grade.is_excused


def _most_handed_in(grades: Sequence[Grade]) -> bool:
    return 2 * sum(grade.status != "missing" for grade in grades) > len(grades)


def _median(grades: Sequence[Grade]) -> float:
    return statistics.median(shares_of(grades) or [0])


def _concept_marks(grade: Grade, concepts: Concepts) -> Iterator[tuple[str, tuple[float, float]]]:
    tagged = concepts.get(grade.assignment, {})
    for name, (score, maximum) in marked(grade).items():
        result = grade.exercises[name].result
        for concept in tagged.get((result.notebook, result.id), ()) if maximum else ():
            yield concept, (score, maximum)
