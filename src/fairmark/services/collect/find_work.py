"""Finds where work is waiting: in the exchange, with the course server, and in submitted/."""

import os
import re
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Self

from fairmark.files.listing import ANY, matching
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.services.collect.server_hand_ins import Received
from fairmark.services.collect.student_accounts import is_student_id, students_by_account

if TYPE_CHECKING:  # grading starts its workers before SQLAlchemy loads
    from fairmark.records.gradebook import Gradebook


class Inbox:
    """The folders that hold work on one assignment, by the student whose name they bear."""

    def __init__(self, course: Course, assignment: str, only: str | None = None) -> None:
        """List the waiting work or, with `only`, that student's folder in submitted/ alone."""
        self._assignment, self.received = assignment, Received(course, assignment)
        self.in_exchange: dict[str, list[Path]] = defaultdict(list)
        self.in_submitted: dict[str, Path] = {}
        self.unusable: list[str] = []  # in words, for the instructor
        if only:
            folder = course.folder("submitted", assignment, only)
            self.in_submitted |= {only: folder} if folder.is_dir() else {}
            return
        if course.plugin_refusal:
            self.unusable.append(f"Nothing was collected. {course.plugin_refusal}")
        # nbgrader's name: STUDENT+ASSIGNMENT+TIME, and mostly +RANDOM after it.
        pattern = re.compile(rf"(.+?)\+{re.escape(assignment)}\+[^+]*(?:\+[^+]*){{0,2}}")
        for path in [] if course.plugin_refusal else _inbound(course):
            match = pattern.fullmatch(path.name)
            if match and self._is_usable(match[1], "the exchange"):
                self.in_exchange[match[1]].append(path)
        for student in matching(course.folder("submitted", assignment, ANY)):
            if self._is_usable(student, "submitted/"):
                self.in_submitted[student] = course.folder("submitted", assignment, student)

    def students(self) -> set[str]:
        return self.in_submitted.keys() | self.in_exchange.keys() | self.received.students()

    def match_to_roster(self, gradebook: "Gradebook") -> Self:
        """Move work that bears the name of a hub account to its student on the roster."""
        for name, student in students_by_account(gradebook, self._assignment).items():
            if name in self.in_exchange:
                self.in_exchange[student] += self.in_exchange.pop(name)
            if name in self.in_submitted:
                self.in_submitted.setdefault(student, self.in_submitted.pop(name))
        return self

    def _is_usable(self, student: str, where: str) -> bool:
        if not is_student_id(student):
            self.unusable.append(
                f"{student[:80]!r} has work in {where}, but can't be a student id: it begins with "
                "a dot, is too long, or is not plain text. Rename the folder, and grade again."
            )
        return is_student_id(student)


def _inbound(course: Course) -> list[Path]:
    folder = course.exchange / course.id / "inbound"
    try:
        return [folder / name for name in sorted(os.listdir(folder))] if course.id else []
    except FileNotFoundError:
        return []
    except OSError as error:
        raise FairmarkError(
            f"{folder} can't be listed: {error.strerror}. "
            "Grade as the user who released the assignment."
        ) from error
