"""Small assignments for the engine's tests, graded by real graders and workers."""

import dataclasses
import json
from textwrap import dedent

from fairmark.engine.pool import grade_all
from fairmark.model.assignment import Assignment, Confinement, MasterCell, MasterNotebook, Role
from fairmark.model.course import Limits
from fairmark.model.submission import Submission
from fairmark.notebook.write_released import notebook_bytes

STUB = "raise NotImplementedError()"


def _cell(name, role, source, released, points):
    flags = {
        "grade_id": name,
        "grade": points is not None,
        "solution": role is Role.ANSWER,
        "locked": role is Role.TEST,
        "schema_version": 3,
    }
    metadata = {"nbgrader": flags | ({} if points is None else {"points": points})}
    return MasterCell(name, "code", role, source, released, name, points, metadata=metadata)


def answer(name, solution="", points=None):
    return _cell(name, Role.ANSWER, dedent(solution).strip(), STUB, points)


def cell_test(name, visible, hidden="", points=1):
    visible = dedent(visible).strip()
    return _cell(name, Role.TEST, f"{visible}\n{hidden}".strip(), visible, points)


def assignment_of(*cells, checks=None, files=None, confinement=None, **limits):
    masters = cells if isinstance(cells[0], MasterNotebook) else (MasterNotebook("work", cells),)
    return Assignment(
        "a1",
        masters,
        files or {},
        checks=checks,
        limits=Limits(**limits),
        confinement=confinement or Confinement(),
    )


def write_checks(folder, text):
    checks = folder / "grader_tests" / "a1"
    checks.mkdir(parents=True, exist_ok=True)
    header = "import numpy as np\nimport pytest\nfrom fairmark.checks import *\n"
    (checks / "test_a1.py").write_text(header + dedent(text))
    return checks


def submission_of(assignment, student, answers, files=None):
    typed = {name: dedent(text).strip() for name, text in answers.items()}
    notebooks = {f"{f.name}.ipynb": notebook_bytes(f, typed) for f in assignment.masters}
    return Submission(student, notebooks | (files or {}))


def graded(assignment, answers_by_student, jobs=1):
    submissions = [submission_of(assignment, *each) for each in answers_by_student.items()]
    return {result.student: result for result in grade_all(assignment, submissions, jobs)}


def spawning(assignment):
    confinement = dataclasses.replace(assignment.confinement, start_method="spawn")
    return dataclasses.replace(assignment, confinement=confinement)


def scores(result):
    assert result.failure is None
    return [exercise.score for exercise in result.exercises]


def evidence(result):
    return " ".join(f.evidence for exercise in result.exercises for f in exercise.findings)


def outputs(result, notebook="work"):
    """Each cell's own outputs, by id."""
    return {
        cell["id"]: [o for o in cell["outputs"] if "fairmark" not in o.get("metadata", {})]
        for cell in json.loads(result.notebooks[notebook])["cells"]
    }
