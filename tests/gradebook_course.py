"""A small course for tests of collecting and of the gradebook, with an engine that runs nothing."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from notebook_cells import cell_with_id

from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.model.grade import Mark, Student
from fairmark.model.result import ExerciseResult, Result
from fairmark.model.submission import Note
from fairmark.model.times import parse_when
from fairmark.records.compute_grades.assignment_grades import read_grades
from fairmark.records.gradebook import Gradebook
from fairmark.services.grade.grade_class import grade

ON_TIME = "2025-01-15 12:00:00.000000 UTC"
SEAM = """
c.Autograde.sanitize_preprocessors = ["fairmark.bridge.autograde.GradeWithFairmark"]
c.Autograde.autograde_preprocessors = []
"""
RIGHT, WRONG = "True", "False"


def notebook(points, answers):
    """Each exercise asks for a variable that is true; `essay` is marked by a person."""
    cells = []
    for name, worth in points.items():
        if name == "essay":
            text = answers.get(name, "YOUR ANSWER HERE")
            cells.append(
                cell_with_id(name, text, "markdown", solution=True, grade=True, points=worth)
            )
        else:
            code = f"{name} = {answers.get(name, WRONG)}"
            cells.append(cell_with_id(f"answer_{name}", code, solution=True))
            cells.append(
                cell_with_id(name, f"assert {name}", grade=True, locked=True, points=worth)
            )
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    made = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(made, indent=1).encode()


class ReadingEngine:
    """Gives an answer its points if it reads `= True`, and records what it was asked to grade."""

    def __init__(self):
        self.graded, self.starts, self.is_broken = [], 0, False

    def __call__(self, assignment, submissions, jobs):
        self.starts += 1
        return (self.result(assignment, submission) for submission in submissions)

    def result(self, assignment, submission):
        self.graded.append(submission.student)
        result = Result(submission.student, submission.key)
        if self.is_broken:
            return replace(result, failure="A hidden check crashed.")
        try:
            graded = {f.name: submission.files[f"{f.name}.ipynb"] for f in assignment.masters}
            found = [e for f in assignment.masters for e in self._exercises(f, graded[f.name])]
        except (KeyError, ValueError):
            return replace(result, failure="The notebook is unreadable.", unreadable=True)
        said = submission.files.get("note")
        notes = (Note(**json.loads(said)),) if said else ()
        return replace(result, exercises=tuple(found), notebooks=graded, notes=notes)

    def _exercises(self, master, data):
        sources = {cell["id"]: cell["source"] for cell in json.loads(data)["cells"]}
        for exercise in master.exercises:
            name, points = exercise.grade_id, exercise.points
            if name == "essay":
                text = sources.get(name, "YOUR ANSWER HERE")
                done = text != "YOUR ANSWER HERE"
                score = None if done else 0
                yield ExerciseResult(master.name, name, score, points, (), text, done, manual=True)
            else:
                code = sources.get(f"answer_{name}", "")
                score = points * (RIGHT in code)
                yield ExerciseResult(master.name, name, score, points, (), code)


class Classroom:
    """The assignment is ps1: `a` is worth 1, `b` 2 and `essay` 4."""

    def __init__(self, root, db_url=None):
        self.root, self.engine = root, ReadingEngine()
        self.inbound = root / "exchange/demo/inbound"
        self.inbound.mkdir(parents=True)
        (root / "nbgrader_config.py").write_text("c = get_config()\n")
        self.configure('c.CourseDirectory.course_id = "demo"', 'c.Exchange.root = "exchange"')
        if db_url:
            self.configure(f"c.CourseDirectory.db_url = {db_url!r}")
        self.set_exercises(a=1, b=2, essay=4)

    @property
    def course(self):
        return load_course(self.root)

    def configure(self, *lines):
        with (self.root / "nbgrader_config.py").open("a") as config:
            config.writelines(f"{line}\n" for line in lines)

    def set_exercises(self, **points):
        self.points = points
        solutions = dict.fromkeys(points, RIGHT) | {"essay": "Because."}
        self.write("source/ps1", {"p.ipynb": notebook(points, solutions)})

    def enrol(self, *students):
        with Gradebook(self.course) as gradebook:
            gradebook.save_students(map(Student, students))

    def set_due(self, when):
        with Gradebook(self.course) as gradebook:
            gradebook.register(load_assignment(self.course, "ps1"), parse_when(when, self.course))

    def write(self, folder, files):
        for name, data in files.items():
            path = self.root / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        return self.root / folder

    def place(self, student, when=ON_TIME, files=(), folder=None, **answers):
        """Puts work in submitted/, over whatever is there."""
        work = {"p.ipynb": notebook(self.points, answers), "timestamp.txt": when, **dict(files)}
        work = {name: data for name, data in work.items() if data is not None}
        return self.write(folder or f"submitted/{student}/ps1", work)

    def hand_in(self, student, when=ON_TIME, files=(), **answers):
        """Puts work in the exchange, as nbgrader's submit does. `when` is the student's clock."""
        number = f"{len(os.listdir(self.inbound)):04}"
        files = {"submission_secret.txt": f"secret{number}", **dict(files)}
        folder = self.inbound / f"{student}+ps1+{when}+{number}"
        return self.place(student, when, files, folder, **answers)

    def grade(self, **options):
        self.engine.graded.clear()
        return grade(self.course, "ps1", engine=self.engine, **options)

    def grades(self):
        return {grade.student.id: grade for grade in read_grades(self.course, "ps1")}

    def mark(self, student, exercise, score, comment=None):
        with Gradebook(self.course) as gradebook:
            gradebook.set_marks("ps1", [Mark(student, "p", exercise, score, comment)])

    def nbgrader(self):
        import fairmark.bridge.faster_loading  # noqa: F401, I001
        from nbgrader.api import Gradebook

        return Gradebook(self.course.db_url, "demo")

    def run(self, program, *arguments):
        return run_in(self.root, program, *arguments)


def run_in(folder, program, *arguments):
    """Runs `fairmark` or `nbgrader` as its user would. nbgrader needs alembic on the PATH."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    start = "import fairmark.bridge.faster_loading, nbgrader.apps.nbgraderapp as app; app.main()"
    command = ["-c", start] if program == "nbgrader" else ["-m", program]
    return subprocess.run(
        [sys.executable, *command, *arguments],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        check=False,
    )
