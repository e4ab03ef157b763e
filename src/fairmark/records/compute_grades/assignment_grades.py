"""Reads grades: the engine's results, people's marks and the course's rules, put together now."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from fairmark.files.listing import ANY, matching
from fairmark.model.attempt import Attempt, CellKey, NbgraderSubmission, Scores, StudentRecord
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import AttemptGrade, ExerciseGrade, Grade, GradeBrief, Status, Student
from fairmark.model.result import ExerciseResult, Result
from fairmark.model.wording import natural_order
from fairmark.records.compute_grades import needs_attention
from fairmark.records.compute_grades.lateness_and_attempts import Policy, refuse_contradiction
from fairmark.records.gradebook import Gradebook
from fairmark.records.nbgrader_tables.outdated_marks import is_outdated

_DIGITS = 6  # enough for any weight, and rids sums of their binary dust
_UNMARKED = Scores()


def read_grades(course: Course, assignment: str | None = None) -> list[Grade]:
    """Return each student's grade for every released or graded assignment, or the one named."""
    with Gradebook(course, read_only=True) as gradebook:
        students = gradebook.enrolled()
        names = gradebook.assignments()
        if assignment:
            refuse_unknown_assignment(course, assignment, names)
            names = [assignment]
        readers = [GradeReader(course, gradebook, n) for n in names]
        for reader in readers:
            refuse_contradiction(course, reader.policy.outline.name, reader.policy.outline.due)
        return [grade for reader in readers for grade in reader.grades(students)]


def refuse_unknown_assignment(course: Course, name: str, registered: Sequence[str]) -> None:
    names = sorted({*registered, *matching(course.folder("source", ANY))}, key=natural_order)
    if name not in names:
        known = f"The course has: {', '.join(names)}." if names else "This course has none yet."
        raise FairmarkError(f"There is no assignment {name}. {known}")


class GradeReader:
    """Reads one assignment's grades, of the class or, sooner, of `only` one student."""

    def __init__(
        self, course: Course, gradebook: Gradebook, name: str, only: str | None = None
    ) -> None:
        self._course, self._gradebook = course, gradebook
        self.policy = Policy(course, gradebook, name, only)
        self._outline = self.policy.outline
        self._excused = gradebook.excused(name)
        self._max_score = round(self._outline.max_score, _DIGITS)
        counts = Counter(cell for _, cell in self._outline.points)
        self._shared_ids = {cell for cell, count in counts.items() if count > 1}

    def grades(self, students: Sequence[Student]) -> Iterator[Grade]:
        return map(self._grade, students, self.policy.records(student.id for student in students))

    def grade(self, student: Student) -> Grade:
        return self._grade(student, self.policy.record(student.id))

    def holders(self) -> list[Student]:
        """Return a student for each piece of work that counts for someone who is enrolled."""
        wanted = {self.policy.holder(student.id) for student in self._gradebook.enrolled()}
        return [student for student in self._gradebook.students() if student.id in wanted]

    def sync_penalties(self, students: Sequence[str]) -> list[GradeBrief]:
        """Put nbgrader's copy of each penalty right, and return the grades in brief."""
        name, penalties, briefs = self._outline.name, {}, []
        for student, record in zip(students, self.policy.records(students), strict=True):
            grade = self._grade(Student(student), record)
            if record.attempts and record.entry and record.entry.penalty != grade.penalty:
                penalties[record.student] = grade.penalty
            has_fault = any(a.result and a.result.is_fault for a in record.attempts)
            brief = GradeBrief(student, grade.status, grade.score, grade.attention, has_fault)
            briefs.append(brief)
        self._gradebook.store_penalties(name, penalties)
        return briefs

    def last_briefs(self, students: Sequence[str]) -> Iterator[GradeBrief]:
        """Yield the grades as they were before any upload that is yet to be graded."""
        for record in self._gradebook.records(self._outline.name, students):
            if graded := tuple(attempt for attempt in record.attempts if attempt.result):
                grade = self._grade(Student(record.student), replace(record, attempts=graded))
                yield GradeBrief(record.student, grade.status, grade.score, grade.attention)

    def _grade(self, student: Student, record: StudentRecord) -> Grade:
        policy, name, holder, entry = self.policy, self._outline.name, record.student, record.entry
        counted = policy.counted(record)
        submitted, result, notes, concerns = self._work(record, counted)
        scores, comments = (entry.scores, entry.comments) if entry and result else ({}, {})
        found = result.exercises if result else ()
        exercises = {self._key(e): _marked(e, scores, comments) for e in found}
        notebooks, lateness = (
            notebook_scores(exercises.values()),
            policy.lateness(holder, submitted),
        )
        penalty = policy.penalty(holder, lateness, notebooks) if result else 0
        concerns += needs_attention.about_marks(exercises)
        if barred := list(needs_attention.not_counted(self._course, policy, record)):
            notes += barred
            concerns.append(f"{' '.join(barred)} {needs_attention.how_to_accept(name, student.id)}")
        return Grade(
            student,
            name,
            _status(record, counted, exercises if result else None),
            round(sum(notebooks) - penalty, _DIGITS) if result else None,
            self._max_score,
            exercises,
            attention=(*concerns, record.refusal) if record.refusal else tuple(concerns),
            notes=tuple(notes),
            submitted=submitted,
            due=policy.due(holder),
            days_late=policy.days_late(holder, submitted),
            penalty=round(penalty, _DIGITS),
            variant=result.variant if result else None,
            editions=result.editions if result else {},
            comments={k: text for k, text in comments.items() if k not in self._outline.points},
            attempts=tuple(self._attempt_grade(holder, a, a is counted) for a in record.attempts),
            closes=policy.closes(holder),
            group=policy.group(student.id),
            is_excused=student.id in self._excused,
        )

    def _work(
        self, record: StudentRecord, counted: Attempt | None
    ) -> tuple[datetime | None, Result | None, list[str], list[str]]:
        """Return the time and any usable result of the work that counts, its notes and concerns."""
        if record.entry and not record.attempts:
            result = self._by_nbgrader(record.student, record.entry)
            return record.entry.timestamp, result, [], [] if result else [needs_attention.NOT_OURS]
        doubts = list(needs_attention.about_clock(self._course, self.policy, record))
        if counted is None:
            return None, None, [], doubts
        result, admitted = counted.result, self.policy.admitted(record)
        notes = (*counted.notes, *(result.notes if result else ()))
        problem = needs_attention.why_no_score(counted, self._outline)
        concerns = [
            *problem,
            *(note.text for note in notes if note.attention),
            *needs_attention.about_other_attempts(self.policy, admitted, counted),
            *doubts,
            *needs_attention.about_feedback(counted, self._outline),
            *(() if problem else needs_attention.about_staleness(record, counted, self._outline)),
        ]
        told = [*(note.text for note in notes), *needs_attention.passed_over(admitted, counted)]
        return counted.submitted, None if problem else result, told, concerns

    def _attempt_grade(self, holder: str, attempt: Attempt, counts: bool) -> AttemptGrade:
        days, score = self.policy.days_late(holder, attempt.submitted), attempt.score
        score = score and round(score, _DIGITS)
        digest, sender = attempt.digest, attempt.sender or holder
        return AttemptGrade(attempt.number, attempt.submitted, score, days, counts, digest, sender)

    def _key(self, exercise: ExerciseResult) -> str:
        is_shared = exercise.id in self._shared_ids
        return f"{exercise.notebook}/{exercise.id}" if is_shared else exercise.id

    def _by_nbgrader(self, student: str, entry: NbgraderSubmission) -> Result | None:
        """Return what nbgrader graded earlier, unless it passed over any hidden checks."""
        scores = [entry.scores.get(key, _UNMARKED) for key in self._outline.points]
        is_empty = all(s.auto is None and s.manual is None for s in scores)
        if is_empty or self._course.checks(self._outline.name).is_dir():
            return None
        exercises = (
            ExerciseResult(*key, s.auto, points, manual=s.auto is None)
            for (key, points), s in zip(self._outline.points.items(), scores, strict=True)
        )
        return Result(student, exercises=tuple(exercises))


def _status(
    record: StudentRecord, counted: Attempt | None, exercises: Mapping[str, ExerciseGrade] | None
) -> Status:
    if exercises is not None:
        return "needs_marking" if any(e.score is None for e in exercises.values()) else "graded"
    if counted or (record.entry and not record.attempts):
        return "failed"
    return "refused" if record.attempts or record.refusal else "missing"


def notebook_scores(exercises: Iterable[ExerciseGrade]) -> list[float]:
    """Return each notebook's score so far, which is what a late penalty is taken from."""
    scores: dict[str, float] = defaultdict(float)
    for exercise in exercises:
        scores[exercise.result.notebook] += exercise.score or 0
    return list(scores.values())


def _marked(
    result: ExerciseResult, scores: Mapping[CellKey, Scores], comments: Mapping[CellKey, str]
) -> ExerciseGrade:
    """Lay any manual mark over the automatic score that we recorded, not nbgrader's copy."""
    key = result.notebook, result.id
    row = scores.get(key, _UNMARKED)
    base = result.score if row.manual is None else row.manual
    outdated = is_outdated(row, result.max_score)
    score = None if base is None or outdated else round(base + (row.extra or 0), _DIGITS)
    return ExerciseGrade(result, score, comments.get(key, ""), row.manual, row.extra or 0, outdated)
