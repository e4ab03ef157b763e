"""`fairmark extend`: gives one student a later deadline, before or after they hand in."""

from dataclasses import dataclass
from datetime import datetime

from fairmark.model.attempt import Extension
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.grade import Grade, Student
from fairmark.model.times import show_when
from fairmark.records.compute_grades.assignment_grades import GradeReader, refuse_unknown_assignment
from fairmark.records.gradebook import Gradebook
from fairmark.services.collect.find_work import Inbox
from fairmark.services.roster.lookup import similar_ids, unknown_student
from fairmark.services.send_deadlines import addresses, send_deadlines
from fairmark.services.served_feedback import was_served


@dataclass(frozen=True)
class Extended:
    before: Grade
    after: Grade
    is_told: bool  # through the exchange or the server
    is_known: bool  # on the roster, or has fetched or handed in work


def extend(
    course: Course, name: str, student: str, extension: Extension, *, is_new: bool = False
) -> Extended:
    """Replace the student's extension; an empty one takes it away.

    An unknown id is refused if there is a roster or a similar id, unless the student `is_new`.
    """
    with Gradebook(course) as gradebook:
        refuse_unknown_assignment(course, name, gradebook.assignments())
        reader = GradeReader(course, gradebook, name, student)
        _check(course, name, reader.policy.outline.due, extension)
        students = {each.id: each for each in gradebook.students()}
        senders = Inbox(course, name).match_to_roster(gradebook).students()
        known = students.keys() | senders | addresses(course, name, gradebook).keys()
        is_extended = gradebook.extensions(name).get(student, Extension()) != Extension()
        is_unknown = student not in known and not is_extended and not is_new
        if is_unknown and (gradebook.roster() or similar_ids(student, known)):
            raise unknown_student(student, known, "If the id is right, add --new.")
        who = students.get(student, Student(student))
        before = reader.grade(who)
        gradebook.set_extension(name, student, extension)
        reader = GradeReader(course, gradebook, name, student)  # each reads the extensions once
        reader.sync_penalties([student])
        after = reader.grade(who)
    is_told = student in send_deadlines(course, name) or was_served(course)
    return Extended(before, after, is_told, student in known)


def _check(course: Course, name: str, due: datetime | None, extension: Extension) -> None:
    if due is None and extension != Extension():
        raise FairmarkError(
            f"{name} has no due date, so nobody is late. "
            f"Set one with `fairmark release {name} --due WHEN`."
        )
    if due and extension.until and extension.until < due:
        raise FairmarkError(
            f"{show_when(extension.until, course)} is before everyone's deadline, "
            f"{show_when(due, course)}. Give a later time."
        )
