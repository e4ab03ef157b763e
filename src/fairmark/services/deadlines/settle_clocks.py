"""`fairmark settle`: records which clock to trust where the two disagree about an attempt."""

from dataclasses import dataclass

from fairmark.model.attempt import Clock, StudentRecord, Update
from fairmark.model.course import Course
from fairmark.model.grade import Grade, RunSummary
from fairmark.records.compute_grades.assignment_grades import read_grades
from fairmark.records.compute_grades.lateness_and_attempts import Policy
from fairmark.records.gradebook import Gradebook
from fairmark.services.collect.attempt_archive import Archive
from fairmark.services.grade.grade_class import grade
from fairmark.services.roster.lookup import unknown_student


@dataclass(frozen=True)
class Settled:
    grades: list[tuple[Grade, Grade]]  # before and after
    run: RunSummary | None = None


def settle(course: Course, name: str, clock: Clock, student: str | None = None) -> Settled:
    """Settle every time that is in doubt, or all of one student's, even if settled before."""
    before = {each.student.id: each for each in read_grades(course, name)}
    if student is not None and student not in before:
        raise unknown_student(student, before, f"`fairmark grades {name}` lists the ids.")
    with Archive(course, name).locked(), Gradebook(course) as gradebook:
        policy = Policy(course, gradebook, name)
        holders = dict.fromkeys(map(policy.holder, [student] if student else before))
        records = gradebook.records(name, list(holders))
        chosen = (record for record in records if student or policy.in_doubt(record))
        updates = [update for record in chosen if (update := _dated_by(clock, record)).attempts]
        gradebook.store(name, updates)
    if not updates:
        return Settled([])
    run = grade(course, name, student=student)  # brings nbgrader's tables and folders into line
    after = {each.student.id: each for each in read_grades(course, name)}
    settled = {update.student for update in updates}
    return Settled([(before[who], new) for who, new in after.items() if new.holder in settled], run)


def _dated_by(clock: Clock, record: StudentRecord) -> Update:
    attempts = tuple(attempt.dated_by(clock) for attempt in record.attempts if attempt.claimed)
    return Update(record.student, attempts, record.shown)
