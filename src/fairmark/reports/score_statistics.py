"""Works out how a class scored on each assignment and each exercise."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from fairmark.model.grade import ExerciseGrade, Grade

_BANDS = 10
_FEWEST_TO_CORRELATE = 5


@dataclass(frozen=True)
class ScoreSummary:
    """An assignment's scores, as shares of the points marked so far, before late penalties."""

    assignment: str
    max_score: float
    graded: int
    needs_marking: int
    missing: int
    failed: int
    refused: int
    mean: float | None
    median: float | None


@dataclass(frozen=True)
class Band:
    assignment: str
    from_percent: int
    to_percent: int  # left out, but for 100
    students: int


@dataclass(frozen=True)
class ExerciseStatistics:
    assignment: str
    exercise: str
    concept: str
    max_score: float
    marked: int
    unmarked: int
    unanswered: int
    difficulty: float | None  # the share of its points that the class lost
    discrimination: float | None  # its correlation with the rest of the assignment


def marked(grade: Grade) -> dict[str, tuple[float, float]]:
    """Return the score and the maximum of each exercise that has its mark."""
    if grade.score is None:
        return {}
    exercises = grade.exercises.items()
    return {name: (e.score, e.result.max_score) for name, e in exercises if e.score is not None}


def share(marks: Sequence[tuple[float, float]]) -> float | None:
    possible = sum(maximum for _, maximum in marks)
    return sum(score for score, _ in marks) / possible if possible else None


def share_of(grade: Grade) -> float | None:
    return share(list(marked(grade).values()))


def summary(assignment: str, grades: Sequence[Grade]) -> ScoreSummary:
    statuses, shares = Counter(grade.status for grade in grades), shares_of(grades)
    return ScoreSummary(
        assignment=assignment,
        max_score=max(grade.max_score for grade in grades),
        graded=statuses["graded"],
        needs_marking=statuses["needs_marking"],
        missing=statuses["missing"],
        failed=statuses["failed"],
        refused=statuses["refused"],
        mean=statistics.fmean(shares) if shares else None,
        median=statistics.median(shares) if shares else None,
    )


def distribution(assignment: str, grades: Sequence[Grade]) -> list[Band]:
    # Rounded first, so that 0.7 computed as 0.6999… is not a band too low.
    bands = Counter(min(max(int(round(s * _BANDS, 9)), 0), _BANDS - 1) for s in shares_of(grades))
    width = 100 // _BANDS
    return [Band(assignment, n * width, (n + 1) * width, bands[n]) for n in range(_BANDS)]


def items(
    assignment: str, grades: Sequence[Grade], concepts: Mapping[tuple[str, str], Sequence[str]]
) -> Iterator[ExerciseStatistics]:
    """Yield each exercise's statistics. `concepts` is by notebook and grade id."""
    columns: dict[str, list[tuple[ExerciseGrade, tuple[float, float]]]] = defaultdict(list)
    for grade in (grade for grade in grades if grade.score is not None):
        marks = marked(grade).values()
        total = sum(score for score, _ in marks), sum(maximum for _, maximum in marks)
        for name, exercise in grade.exercises.items():
            columns[name].append((exercise, total))
    for name, column in columns.items():
        result = column[0][0].result
        earned = share([(e.score, result.max_score) for e, _ in column if e.score is not None])
        unmarked = sum(exercise.score is None for exercise, _ in column)
        yield ExerciseStatistics(
            assignment=assignment,
            exercise=name,
            concept=", ".join(concepts.get((result.notebook, result.id), ())),
            max_score=result.max_score,
            marked=len(column) - unmarked,
            unmarked=unmarked,
            unanswered=sum(not exercise.result.answered for exercise, _ in column),
            difficulty=None if earned is None else max(0, 1 - earned),
            discrimination=_discrimination(column),
        )


def _discrimination(column: Sequence[tuple[ExerciseGrade, tuple[float, float]]]) -> float | None:
    """Return the corrected item-total correlation, unless undefined or resting on too few."""
    pairs = [
        (round(e.score, 9), round((score - e.score) / (maximum - e.result.max_score), 9))
        for e, (score, maximum) in column
        if e.score is not None and maximum - e.result.max_score > 1e-9
    ]
    own, rest = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    if len(pairs) < _FEWEST_TO_CORRELATE or len(set(own)) == 1 or len(set(rest)) == 1:
        return None
    return statistics.correlation(own, rest)


def shares_of(grades: Sequence[Grade]) -> list[float]:
    return [earned for earned in map(share_of, grades) if earned is not None]
