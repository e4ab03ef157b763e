"""Reads every assignment's grades, and adds them up for `fairmark grades --final`."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property, partial

from fairmark.files.listing import ANY, matching
from fairmark.model.course import Course
from fairmark.model.final_grade import FinalEntry, FinalGrade
from fairmark.model.grade import Grade, Student
from fairmark.model.wording import natural_order
from fairmark.records.compute_grades.assignment_grades import GradeReader
from fairmark.records.compute_grades.final_grades import entry_of, final_grade, spelt_out
from fairmark.records.compute_grades.lateness_and_attempts import refuse_contradiction
from fairmark.records.gradebook import Gradebook
from fairmark.services.collect.find_work import Inbox


@dataclass(frozen=True)
class Finals:
    grades: Sequence[FinalGrade]
    left_out: Sequence[str]  # assignments that are in no category


class ClassGrades:
    """The grades on one assignment, of the class or of `only` one, read when first wanted."""

    def __init__(
        self, course: Course, gradebook: Gradebook, name: str, only: Student | None = None
    ) -> None:
        self._course, self._gradebook, self._only, self.name = course, gradebook, only, name
        self._reader = GradeReader(course, gradebook, name, only.id if only else None)
        self.policy = self._reader.policy

    @cached_property
    def grades(self) -> list[Grade]:
        students = [self._only] if self._only else self._gradebook.enrolled()
        return list(self._reader.grades(students))

    @cached_property
    def inbox(self) -> Inbox:
        return Inbox(self._course, self.name).match_to_roster(self._gradebook)

    @cached_property
    def uncollected(self) -> set[str]:
        """The students with work that the gradebook does not know of."""
        senders = self.inbox.students()
        return {
            grade.student.id
            for grade in self.grades
            if (members := senders.intersection(self.policy.members(grade.student.id)))
            and self._has_more(grade, members)
        }

    def _has_more(self, grade: Grade, members: Collection[str]) -> bool:
        inbox = self.inbox
        sent = sum(len(inbox.in_exchange.get(m, ())) + len(inbox.received.of(m)) for m in members)
        is_placed = grade.status == "missing" and any(m in inbox.in_submitted for m in members)
        is_known = grade.score is not None and not grade.attempts  # nbgrader graded it
        return not is_known and (is_placed or sent > len(grade.attempts))


def final_grades(course: Course) -> Finals:
    """Return every enrolled student's final grade, as of now. Nothing is written."""
    with Gradebook(course, read_only=True) as gradebook:
        return add_up(course, gradebook, partial(ClassGrades, course, gradebook))


def add_up(course: Course, gradebook: Gradebook, read: Callable[[str], ClassGrades]) -> Finals:
    """Return the final grades, from what `read` gives for each assignment that counts."""
    now, students, names = datetime.now(UTC), gradebook.enrolled(), gradebook.assignments()
    known = sorted({*names, *matching(course.folder("source", ANY))}, key=natural_order)
    categories = spelt_out(course.settings.categories, known)
    listed = {name for category in categories.values() for name in category.assignments}
    left_out = [name for name in names if categories and name not in listed]
    outlines = (gradebook.outline(name) for name in names if name not in left_out)
    counting = [outline for outline in outlines if outline and outline.max_score]
    entries: dict[str, list[FinalEntry]] = {student.id: [] for student in students}
    free_days = dict.fromkeys(entries, course.settings.free_late_days)
    for outline in sorted(counting, key=lambda outline: outline.due or now):
        refuse_contradiction(course, outline.name, outline.due)
        work = read(outline.name)
        for grade in work.grades:
            if (who := grade.student.id) not in entries:  # enrolled while we read
                continue
            entry, spent = entry_of(work.policy, grade, free_days[who], now)
            is_waiting = who in work.uncollected and not grade.is_excused
            entries[who].append(_unsettled(entry, grade) if is_waiting else entry)
            free_days[who] -= spent
    return Finals([final_grade(s, entries[s.id], categories) for s in students], left_out)


def _unsettled(entry: FinalEntry, grade: Grade) -> FinalEntry:
    entry = replace(entry, unsettled="has work that `fairmark grade` has not taken")
    return replace(entry, score=None, remarks=("no score",)) if grade.score is None else entry
