"""Counts the named mistakes of a class."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fairmark.model.grade import Grade
from fairmark.model.result import Mistake


@dataclass(frozen=True)
class CommonMistake:
    assignment: str
    mistake: str
    students: int
    share: float  # of those who were graded
    exercises: tuple[str, ...]  # where it is commonest first
    reteach: str
    explanation: str  # as the example's author reads it
    example: str  # an answer to the first of the exercises
    example_student: str


@dataclass(frozen=True)
class _Sighting:
    student: str
    exercise: str
    answer: str
    mistake: Mistake
    others: int  # further mistakes in the same answer


def common_mistakes(assignment: str, grades: Sequence[Grade]) -> Iterator[CommonMistake]:
    """Yield each named mistake. A student who repeats one in several exercises counts once."""
    graded = [grade for grade in grades if grade.score is not None]
    sightings = defaultdict(list)
    for grade in graded:
        for sighting in _sightings(grade):
            sightings[sighting.mistake.id].append(sighting)
    for name, seen in sightings.items():
        exercises = tuple(e for e, _ in Counter(s.exercise for s in seen).most_common())
        example = _typical([s for s in seen if s.exercise == exercises[0]])
        students = len({s.student for s in seen})
        advice = next((s.mistake.reteach for s in (example, *seen) if s.mistake.reteach), "")
        yield CommonMistake(
            assignment=assignment,
            mistake=name,
            students=students,
            share=students / len(graded),
            exercises=exercises,
            reteach=advice or example.mistake.explanation,
            explanation=example.mistake.explanation,
            example=example.answer,
            example_student=example.student,
        )


def _sightings(grade: Grade) -> Iterator[_Sighting]:
    for name, exercise in grade.exercises.items():
        mistakes = exercise.result.mistakes
        is_overruled = (
            (exercise.score or 0) >= exercise.result.max_score > (exercise.result.score or 0)
        )
        for mistake in () if is_overruled else mistakes:
            yield _Sighting(
                grade.student.id, name, exercise.result.answer, mistake, len(mistakes) - 1
            )


def _typical(seen: Sequence[_Sighting]) -> _Sighting:
    """Return the answer that shows the mistake most plainly."""
    counts = Counter(sighting.answer for sighting in seen)
    return min(seen, key=lambda s: (s.others, -counts[s.answer], len(s.answer), s.student))
