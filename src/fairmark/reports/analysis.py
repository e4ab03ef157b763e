"""Works out every table of the class report."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from fairmark.model.assignment import CONCEPT_TAG, Assignment, MasterCell
from fairmark.model.grade import Grade
from fairmark.model.wording import natural_order
from fairmark.questions.from_yaml.parse_question import parse_question
from fairmark.reports import score_statistics, student_progress
from fairmark.reports.mistakes import CommonMistake, common_mistakes
from fairmark.reports.notebook_parts import parts_of
from fairmark.reports.similar_code import Answers, similar_pairs


@dataclass(frozen=True)
class ClassWork:
    grades: Mapping[str, Sequence[Grade]]  # by assignment, in the order they were set
    assignments: Mapping[str, Assignment]
    chosen: str | None = None  # mastery and who is behind still draw on every assignment
    warnings: Sequence[str] = ()

    @property
    def reported(self) -> dict[str, Sequence[Grade]]:
        return {name: own for name, own in self.grades.items() if self.chosen in (None, name)}


@dataclass(frozen=True)
class SimilarPair:
    assignment: str
    student: str
    other: str
    exercises: tuple[str, ...]
    shared: float  # of their rare code in those exercises


@dataclass(frozen=True)
class Analysis:
    mistakes: Sequence[CommonMistake]
    summaries: Sequence[score_statistics.ScoreSummary]
    distribution: Sequence[score_statistics.Band]
    exercises: Sequence[score_statistics.ExerciseStatistics]
    mastery: Sequence[student_progress.Mastery]
    behind: Sequence[student_progress.Behind]
    similar: Sequence[SimilarPair]


def analyse(work: ClassWork) -> Analysis:
    concepts = {name: _concepts(assignment) for name, assignment in work.assignments.items()}
    reported = work.reported.items()
    mistakes = [row for name, own in reported for row in common_mistakes(name, own)]
    return Analysis(
        mistakes=sorted(
            mistakes, key=lambda row: (-row.students, natural_order(row.assignment), row.mistake)
        ),
        summaries=[score_statistics.summary(name, own) for name, own in reported],
        distribution=[
            band for name, own in reported for band in score_statistics.distribution(name, own)
        ],
        exercises=[
            row
            for name, own in reported
            for row in score_statistics.items(name, own, concepts[name])
        ],
        mastery=list(
            student_progress.mastery([g for own in work.grades.values() for g in own], concepts)
        ),
        behind=student_progress.falling_behind(work.grades, concepts, datetime.now(UTC)),
        similar=[
            SimilarPair(name, *match.students, match.exercises, match.shared)
            for name, own in reported
            for match in similar_pairs(code_answers(work.assignments[name], own))
        ],
    )


def code_answers(assignment: Assignment, grades: Sequence[Grade]) -> dict[str, Answers]:
    """Return the code that the class wrote, under the first exercise that scores it."""
    starters = dict(_starters(assignment))
    answers: dict[str, Answers] = {}
    texts: dict[str, dict[str, str]] = defaultdict(dict)
    for grade in {grade.holder: grade for grade in grades}.values():  # a group's work counts once
        for name, exercise in grade.exercises.items():
            starter = starters.get((exercise.result.notebook, exercise.result.id))
            if starter is not None and exercise.result.answered:
                texts[name][grade.student.id] = exercise.result.answer
                answers[name] = answers.get(name) or Answers(starter, texts[name])
    return answers


def _starters(assignment: Assignment) -> Iterator[tuple[tuple[str, str | None], str]]:
    for master in assignment.masters:
        for part in parts_of(master):
            if code := [c.released for c in part.answers if c.kind == "code" and not c.question]:
                yield (master.name, part.exercises[0].grade_id), "\n".join(code)


def _concepts(assignment: Assignment) -> dict[tuple[str, str], list[str]]:
    return {
        (master.name, cell.grade_id or ""): list(
            dict.fromkeys(name for tagged in (*part.answers, cell) for name in _tagged(tagged))
        )
        for master in assignment.masters
        for part in parts_of(master)
        for cell in part.exercises
    }


def _tagged(cell: MasterCell) -> Iterator[str]:
    yield from (tag.removeprefix(CONCEPT_TAG) for tag in cell.tags if tag.startswith(CONCEPT_TAG))
    if cell.question and (concept := parse_question(cell.question, cell.id).concept):
        yield concept
