"""A course that is open for as long as the server runs, and follows changes to its settings."""

import logging
import threading
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from fairmark.bridge.config import load_course
from fairmark.model.course import CONFIG_FILE, Course
from fairmark.model.course_messages import Person
from fairmark.model.errors import FairmarkError
from fairmark.model.marking import QuestionKey
from fairmark.records.compute_grades.lateness_and_attempts import Policy
from fairmark.records.gradebook import Gradebook
from fairmark.records.sign_in_links import enrol, holder_of
from fairmark.services.collect.student_accounts import is_student_id
from fairmark.services.served_feedback import start_serving
from fairmark.services.serving.grading_queue import GradingQueue
from fairmark.services.serving.published_releases import file_stamp
from fairmark.services.timed_quiz import Sitting

_log = logging.getLogger(__name__)


class ServedCourse:
    """The course that the server serves, shared by all requests from any thread."""

    def __init__(self, course: Course, jobs: int | None, scheduler: str | None) -> None:
        self._course, self._stamp = course, file_stamp(course.root / CONFIG_FILE)
        self._turns: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self._students: dict[str, Person] = {}  # by the name that they sign in under elsewhere
        self.open_to_markers: set[QuestionKey] = set()  # all that the Marking page has listed
        self.gradebook = Gradebook(course)
        start_serving(course)
        self.queue = GradingQueue(self.course, self.gradebook, jobs, scheduler)

    def close(self) -> None:
        self.queue.close()
        self.gradebook.close()

    def course(self) -> Course:
        """Return the course by its present settings, or by the last that could be read."""
        stamp = file_stamp(self._course.root / CONFIG_FILE)
        if stamp and stamp != self._stamp:
            self._stamp = stamp
            try:
                self._course = load_course(self._course.root)
            except FairmarkError as error:
                _log.error("%s Until then the server keeps the settings that it had.", error)
        return self._course

    def holder_of(self, token: str) -> Person | None:
        person = holder_of(self.gradebook, token)
        return person and self._unless_withdrawn(person)

    def student_named(self, name: str) -> Person:
        """Return the student whom JupyterHub vouches for, after adding them to the gradebook."""
        if not is_student_id(name):
            raise FairmarkError(
                f"{name!r} can't be a student's id. Ask your instructor for a link."
            )
        if name not in self._students:
            self._students[name] = Person(enrol(self.gradebook, name), "student")
        return self._unless_withdrawn(self._students[name])

    def _unless_withdrawn(self, person: Person) -> Person:
        if person.role == "student" and person.id in self.gradebook.withdrawn():
            raise FairmarkError("You are withdrawn from this course. Ask your instructor.")
        return person

    def turn_of(self, student: str) -> threading.Lock:
        """Return the lock under which one student's requests change things one at a time."""
        return self._turns[student]


@dataclass(frozen=True)
class Caller:
    """Someone who has signed in, and the course that they reach."""

    person: Person
    served: ServedCourse
    course: Course  # by its settings when the request came
    arrived: datetime  # when the last of their request came, by the server's clock

    @property
    def who(self) -> str:
        return self.person.id

    def policy(self, assignment: str) -> Policy:
        return Policy(self.course, self.served.gradebook, assignment, self.who)

    def sitting(self, assignment: str) -> Sitting:
        return Sitting(self.course, self.served.gradebook, assignment, self.who)
