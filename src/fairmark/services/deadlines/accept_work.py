"""`fairmark accept`: counts work that came after the close, or beyond the attempts allowed."""

from dataclasses import replace

from fairmark.model.attempt import Update
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import Grade, Student
from fairmark.records.compute_grades.assignment_grades import GradeReader
from fairmark.records.compute_grades.lateness_and_attempts import Policy
from fairmark.records.gradebook import Gradebook
from fairmark.services.collect.attempt_archive import Archive
from fairmark.services.grade.grade_class import grade


def accept(
    course: Course, name: str, student: str, number: int | None = None, *, cancel: bool = False
) -> tuple[Grade, Grade]:
    """Accept an attempt, by default the last one left out. Return the grade before and after.

    It then competes with the student's other attempts, and any late penalty applies.
    """
    grade(course, name, student=student)  # collects it
    before = _grade_of(course, name, student)
    with Archive(course, name).locked(), Gradebook(course) as gradebook:
        policy = Policy(course, gradebook, name)
        record = policy.record(student)
        named = [attempt for attempt in record.attempts if number in (None, attempt.number)]
        left_out = [attempt for attempt in named if attempt.number in policy.barred(record)]
        chosen = [attempt for attempt in named if attempt.accepted] if cancel else left_out[-1:]
        changed = tuple(replace(attempt, accepted=not cancel) for attempt in chosen)
        if not changed:
            which = "No attempt" if number is None else f"No attempt {number}"
            raise FairmarkError(
                f"{which} of {student} on {name} is {'accepted' if cancel else 'left out'}. "
                f"`fairmark grades {name} --attempts` lists them."
            )
        gradebook.store(name, [Update(record.student, changed, record.shown)])
    grade(course, name, student=student)  # brings nbgrader's tables and folders into line
    return before, _grade_of(course, name, student)


def _grade_of(course: Course, name: str, student: str) -> Grade:
    with Gradebook(course, read_only=True) as gradebook:
        return GradeReader(course, gradebook, name, student).grade(Student(student))
