"""Takes a simulated class through a copy of a course, by the services that the commands use."""

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from fairmark.authoring.loading import assignment_names, load_assignment
from fairmark.authoring.proof import why_unconfinable
from fairmark.bridge.config import load_course
from fairmark.engine.sandbox.machine import cores
from fairmark.files.listing import read_folder
from fairmark.files.writing import write_files
from fairmark.model.assignment import Assignment
from fairmark.model.course import Course
from fairmark.model.grade import Grade
from fairmark.model.wording import counted
from fairmark.records.compute_grades.assignment_grades import read_grades
from fairmark.records.gradebook import Gradebook
from fairmark.services.demo import students as simulation
from fairmark.services.demo.folder import add_settings, copy_course, enrol
from fairmark.services.demo.students import Quirk, Simulated
from fairmark.services.enrolment import enrolment_at
from fairmark.services.enrolment.interface import Enrolment
from fairmark.services.feedback import return_feedback
from fairmark.services.fetch import fetch
from fairmark.services.grade.grade_class import grade
from fairmark.services.init import STARTER
from fairmark.services.publish import publish
from fairmark.services.release import Released, release
from fairmark.services.report import write_report
from fairmark.services.roster.import_roster import import_roster
from fairmark.services.served_feedback import start_serving
from fairmark.services.submit import submit
from fairmark.services.timed_quiz import Sitting

_ROSTER = "course_data/roster.csv"


@dataclass(frozen=True)
class Demo:
    """What the demo left to look at. The feedback and the folder are the first student's."""

    root: Path
    assignments: Sequence[str]
    students: Sequence[str]
    quirks: Mapping[Quirk, Sequence[str]]
    grades: Sequence[Grade]
    report: Path
    feedback: Path
    student_folder: Path


def run_demo(start: Path, folder: Path, size: int, say: Callable[[str], None]) -> Demo:
    """Copy the course around `start`, or else the starter course, to `folder` and teach it."""
    course, students = _copy(start, folder.resolve(), say), simulation.simulated_class(size)
    accounts = {student: enrolment_at(enrol(course, student.id)) for student in students}
    listed = [student for student in students if student.quirk is not Quirk.UNLISTED]
    write_files(course.root, {_ROSTER: simulation.class_list(listed)})
    import_roster(course, course.root / _ROSTER)
    start_serving(course)  # so that a student's link shows all their feedback
    say(f"{counted(size, 'simulated student')}, in a copy of the course in {folder}")
    names = assignment_names(course)
    _Term(course, names, accounts).teach(say)
    return Demo(
        root=course.root,
        assignments=names,
        students=[student.id for student in students],
        quirks={q: ids for q in Quirk if (ids := [s.id for s in students if s.quirk is q])},
        grades=read_grades(course),
        report=write_report(course, None)[0],
        feedback=min(course.folder("feedback", names[0], students[0].id).glob("*.html")),
        student_folder=accounts[students[0]].home,
    )


def _copy(start: Path, folder: Path, say: Callable[[str], None]) -> Course:
    course = load_course(start)
    copy_course(course if assignment_names(course) else load_course(STARTER), folder)
    if why := why_unconfinable():
        say(f"{why}\nThe demo goes on unconfined: it runs only the course's own answers.")
        add_settings(folder, {"Fairmark.unconfined": True})
    return load_course(folder)


@dataclass(frozen=True)
class _Term:
    """Teaches each assignment. The first has late and damaged work; the last is half unmarked."""

    course: Course
    names: Sequence[str]
    accounts: Mapping[Simulated, Enrolment]

    def teach(self, say: Callable[[str], None]) -> None:
        """Release and grade in threads, which mostly wait for graders, to keep each core busy."""
        pool, share = ThreadPoolExecutor(cores()), max(1, cores() // len(self.names))
        try:
            graded = {}
            for name, released in zip(self.names, pool.map(self._release, self.names), strict=True):
                publish(self.course, released)
                assignment = load_assignment(self.course, name)
                if self.course.rules(name).minutes:
                    self._give_quiz(assignment)
                else:
                    self._give_homework(assignment, released)
                say(f"  {name}: released, and handed in")
                jobs = None if name == self.names[-1] else share
                graded[name] = assignment, pool.submit(grade, self.course, name, jobs=jobs)
            for name, (assignment, grading) in graded.items():
                grading.result()
                self._return(assignment)
                say(f"  {name}: graded, and returned")
        finally:
            pool.shutdown(cancel_futures=True)

    def _release(self, name: str) -> Released:
        due = _now() + timedelta(weeks=1 + self.names.index(name))
        return release(self.course, name, due, with_pictures=False)

    def _give_homework(self, assignment: Assignment, released: Released) -> None:
        name = assignment.name
        is_first, is_last = name == self.names[0], name == self.names[-1]
        late = [s for s in self.accounts if s.quirk is Quirk.LATE and is_first]
        for student, account in self.accounts.items():
            fetch(account, name)
            if student not in late and not (student.quirk is Quirk.MISSING and is_last):
                self._hand_in(student, assignment, student.quirk is Quirk.DAMAGED and is_first)
        for student in late:
            self._let_deadline_pass(released)
            self._hand_in(student, assignment)

    def _give_quiz(self, assignment: Assignment) -> None:
        """Take each student through a sitting, as the course server would."""
        course, name, now = self.course, assignment.name, datetime.now(UTC)
        release = read_folder(course.published(name), course.ignore)
        with Gradebook(course, read_only=True) as gradebook:
            for student in self.accounts:
                sitting = Sitting(course, gradebook, name, student.id)
                sitting.start(release, now)
                sitting.save(simulation.quiz_answers(student, assignment, sitting.masters), now)
                sitting.finish(now)

    def _hand_in(self, student: Simulated, assignment: Assignment, damage: bool = False) -> None:
        work = dict(simulation.work_of(student, assignment))
        if damage:
            work |= {n: simulation.damaged(nb) for n, nb in work.items() if n.endswith(".ipynb")}
        write_files(self.accounts[student].home / assignment.name, work)
        submit(self.accounts[student], assignment.name)

    def _let_deadline_pass(self, released: Released) -> None:
        """Move the deadline, since the exchange dates each submission itself."""
        closing, assignment = _now() + timedelta(seconds=1), released.build.assignment
        due = closing - self.course.rules(assignment.name).grace
        with Gradebook(self.course) as gradebook:
            gradebook.register(assignment, due)
        publish(self.course, replace(released, due=due))
        time.sleep(max(0, closing.timestamp() + 0.1 - time.time()))

    def _return(self, assignment: Assignment) -> None:
        name = assignment.name
        how_many = round(len(self.accounts) * (0.5 if name == self.names[-1] else 0.9))
        grades = read_grades(self.course, name)[:how_many]
        marks = [mark for one in grades for mark in simulation.simulated_marks(assignment, one)]
        with Gradebook(self.course) as gradebook:
            gradebook.set_marks(name, marks)
        return_feedback(self.course, name, now=True)  # the term passes in seconds
        if not self.course.rules(name).minutes:
            fetch(next(iter(self.accounts.values())), name)


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
