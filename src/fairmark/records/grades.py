"""Reads grades: the engine's results, people's marks and the course's rules, put together now."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from fairmark.files.listing import ANY, matching
from fairmark.model.attempt import (
    Attempt,
    CellKey,
    NbgraderSubmission,
    Scores,
    StudentRecord,
)
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import AttemptGrade, ExerciseGrade, Grade, GradeBrief, Student
from fairmark.model.result import ExerciseResult, Result
from fairmark.model.wording import natural_order
from fairmark.records import attention
from fairmark.records.gradebook import Gradebook
from fairmark.records.nbgrader_tables.outdated_marks import is_outdated
from fairmark.records.policy import read_policy, refuse_contradiction

_DIGITS = 6  # enough for any weight, and rids sums of their binary dust
_UNMARKED = Scores()


def read_grades(course: Course, assignment: str | None = None) -> list[Grade]:
    """Returns each student's grade for every released or graded assignment, or the one named."""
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
    def __init__(
        self, course: Course, gradebook: Gradebook, name: str, only: str | None = None
    ) -> None:
        self._course, self._gradebook = course, gradebook
        self.policy = read_policy(course, gradebook, name, only)
        self._outline = self.policy.outline
        self._excused = gradebook.excused(name)
        self._max_score = round(self._outline.max_score, _DIGITS)
        counts = Counter(cell for _, cell in self._outline.points)
        self._shared_ids = {cell for cell, count in counts.items() if count > 1}

    def grades(self, students: Sequence[Student]) -> Iterator[Grade]:
        return map(self._grade, students, self._records(student.id for student in students))

    def holders(self) -> list[Student]:
        """Returns a student for each piece of work that counts for someone who is enrolled."""
        wanted = {self.policy.holder(student.id) for student in self._gradebook.enrolled()}
        return [student for student in self._gradebook.students() if student.id in wanted]

    def _records(self, students: Iterable[str]) -> Iterator[StudentRecord]:
        return self._gradebook.records(self._outline.name, list(map(self.policy.holder, students)))

    def sync_penalties(self, students: Sequence[str]) -> list[GradeBrief]:
        """Puts nbgrader's copy of each penalty right, and returns the grades in brief."""
        name, penalties, briefs = self._outline.name, {}, []
        for student, record in zip(students, self._records(students), strict=True):
            grade = self._grade(Student(student), record)
            if record.attempts and record.entry and record.entry.penalty != grade.penalty:
                penalties[record.student] = grade.penalty
            has_fault = any(a.result and a.result.is_fault for a in record.attempts)
            briefs.append(
                GradeBrief(student, grade.status, grade.score, grade.attention, has_fault)
            )
        self._gradebook.store_penalties(name, penalties)
        return briefs

    def last_briefs(self, students: Sequence[str]) -> Iterator[GradeBrief]:
        """Yields the grades as they were before any upload that is yet to be graded."""
        for record in self._gradebook.records(self._outline.name, students):
            if graded := tuple(attempt for attempt in record.attempts if attempt.result):
                grade = self._grade(Student(record.student), replace(record, attempts=graded))
                yield GradeBrief(record.student, grade.status, grade.score, grade.attention)

    def _grade(self, student: Student, record: StudentRecord) -> Grade:
        grade = self._of_accepted_work(student, record)
        if barred := tuple(attention.not_counted(self._course, self.policy, record)):
            remedy = attention.how_to_accept(grade.assignment, student.id)
            concerns = (*grade.attention, f"{' '.join(barred)} {remedy}")
            grade = replace(grade, notes=(*grade.notes, *barred), attention=concerns)
        if not record.refusal:
            return grade
        status = "refused" if grade.status == "missing" else grade.status
        return replace(grade, status=status, attention=(*grade.attention, record.refusal))

    def _of_accepted_work(self, student: Student, record: StudentRecord) -> Grade:
        grade = Grade(
            student,
            self._outline.name,
            "missing",
            None,
            self._max_score,
            due=self.policy.due(record),
            closes=self.policy.closes(record),
            group=self.policy.group(student.id),
            is_excused=student.id in self._excused,
        )
        attempt = self.policy.counted(record)
        if attempt:
            return self._of_attempt(grade, record, attempt)
        if record.attempts:
            listed = tuple(self._attempt_grade(record, a, False) for a in record.attempts)
            doubts = tuple(attention.about_clock(self._course, self.policy, record))
            return replace(grade, status="refused", attempts=listed, attention=doubts)
        if record.entry is None:
            return grade
        grade = self._dated(grade, record, record.entry)
        result = self._by_nbgrader(student.id, record.entry)
        if result is None:
            return replace(grade, status="failed", attention=(attention.NOT_OURS,))
        return self._scored(grade, record, result)

    def _of_attempt(self, grade: Grade, record: StudentRecord, attempt: Attempt) -> Grade:
        result, admitted = attempt.result, self.policy.admitted(record)
        notes = (*attempt.notes, *(result.notes if result else ()))
        problem = attention.why_no_score(attempt, self._outline)
        concerns = (
            *attention.about_other_attempts(self.policy, admitted, attempt),
            *attention.about_clock(self._course, self.policy, record),
            *attention.about_feedback(attempt, self._outline),
        )
        stale = () if problem else attention.about_staleness(record, attempt, self._outline)
        grade = replace(
            self._dated(grade, record, attempt),
            attention=(*problem, *(n.text for n in notes if n.attention), *concerns, *stale),
            notes=(*(n.text for n in notes), *attention.passed_over(admitted, attempt)),
            attempts=tuple(self._attempt_grade(record, a, a is attempt) for a in record.attempts),
        )
        if problem or result is None:
            return replace(grade, status="failed")
        return self._scored(grade, record, result)

    def _dated(
        self, grade: Grade, record: StudentRecord, work: Attempt | NbgraderSubmission
    ) -> Grade:
        when = work.submitted if isinstance(work, Attempt) else work.timestamp
        return replace(grade, submitted=when, days_late=self.policy.days_late(record, when))

    def _attempt_grade(self, record: StudentRecord, attempt: Attempt, counts: bool) -> AttemptGrade:
        days = self.policy.days_late(record, attempt.submitted)
        score = attempt.score and round(attempt.score, _DIGITS)
        digest, sender = attempt.digest, attempt.sender or record.student
        return AttemptGrade(attempt.number, attempt.submitted, score, days, counts, digest, sender)

    def _scored(self, grade: Grade, record: StudentRecord, result: Result) -> Grade:
        scores = record.entry.scores if record.entry else {}
        comments = dict(record.entry.comments) if record.entry else {}
        exercises = {self._key(e): _marked(e, scores, comments) for e in result.exercises}
        notebooks = notebook_scores(exercises.values())
        lateness = self.policy.lateness(record, grade.submitted)
        penalty = self.policy.penalty(record.student, lateness, notebooks)
        is_marked = all(exercise.score is not None for exercise in exercises.values())
        return replace(
            grade,
            status="graded" if is_marked else "needs_marking",
            score=round(sum(notebooks) - penalty, _DIGITS),
            exercises=exercises,
            attention=(*grade.attention, *attention.about_marks(exercises)),
            penalty=round(penalty, _DIGITS),
            variant=result.variant,
            editions=result.editions,
            comments={k: text for k, text in comments.items() if k not in self._outline.points},
        )

    def _key(self, exercise: ExerciseResult) -> str:
        is_shared = exercise.id in self._shared_ids
        return f"{exercise.notebook}/{exercise.id}" if is_shared else exercise.id

    def _by_nbgrader(self, student: str, entry: NbgraderSubmission) -> Result | None:
        """Returns what nbgrader graded earlier, unless it passed over any hidden checks."""
        scores = [entry.scores.get(key, _UNMARKED) for key in self._outline.points]
        is_empty = all(s.auto is None and s.manual is None for s in scores)
        if is_empty or self._course.checks(self._outline.name).is_dir():
            return None
        exercises = (
            ExerciseResult(*key, s.auto, points, manual=s.auto is None)
            for (key, points), s in zip(self._outline.points.items(), scores, strict=True)
        )
        return Result(student, exercises=tuple(exercises))


def notebook_scores(exercises: Iterable[ExerciseGrade]) -> list[float]:
    """Returns each notebook's score so far, which is what a late penalty is taken from."""
    scores: dict[str, float] = defaultdict(float)
    for exercise in exercises:
        scores[exercise.result.notebook] += exercise.score or 0
    return list(scores.values())


def _marked(
    result: ExerciseResult, scores: Mapping[CellKey, Scores], comments: Mapping[CellKey, str]
) -> ExerciseGrade:
    """Lays any manual mark over the automatic score that we recorded, not nbgrader's copy."""
    key = result.notebook, result.id
    row = scores.get(key, _UNMARKED)
    base = result.score if row.manual is None else row.manual
    outdated = is_outdated(row, result.max_score)
    score = None if base is None or outdated else round(base + (row.extra or 0), _DIGITS)
    return ExerciseGrade(result, score, comments.get(key, ""), row.manual, row.extra or 0, outdated)
