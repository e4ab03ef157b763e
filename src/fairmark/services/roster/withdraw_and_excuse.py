"""Withdraws a student from the course, or excuses them from an assignment. Nothing is deleted."""

from collections.abc import Sequence

from fairmark.model.course import Course
from fairmark.records.compute_grades.assignment_grades import refuse_unknown_assignment
from fairmark.records.gradebook import Gradebook
from fairmark.services.roster.lookup import unknown_student


def withdraw(course: Course, students: Sequence[str], *, cancel: bool = False) -> None:
    """Take students out of every list, and off the course server."""
    with Gradebook(course) as gradebook:
        _refuse_unknown(gradebook, students)
        for student in students:
            gradebook.set_withdrawn(student, not cancel)


def withdrawn(course: Course) -> list[str]:
    with Gradebook(course, read_only=True) as gradebook:
        ids = gradebook.withdrawn()
        return [student.id for student in gradebook.students() if student.id in ids]


def excuse(course: Course, name: str, students: Sequence[str], *, cancel: bool = False) -> None:
    """Leave an assignment out of these students' final grades, whatever they hand in."""
    with Gradebook(course) as gradebook:
        refuse_unknown_assignment(course, name, gradebook.assignments())
        _refuse_unknown(gradebook, students)
        for student in students:
            gradebook.set_excused(name, student, not cancel)


def _refuse_unknown(gradebook: Gradebook, students: Sequence[str]) -> None:
    known = {student.id for student in gradebook.students()}
    for student in students:
        if student not in known:
            raise unknown_student(student, known, "Nothing has changed.")
