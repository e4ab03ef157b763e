"""A small course with hidden checks, for tests that run the real commands on the real engine."""

import os
import subprocess
import sys
import time

import psutil
from notebook_cells import cell
from release_course import answer, plain_course

from fairmark.authoring.known_answers import simulated
from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.files.writing import write_files
from fairmark.records.compute_grades.assignment_grades import read_grades

RIGHT = "def double(x):\n    return 2 * x"
HALF_RIGHT = "def double(x):\n    return 2 * abs(x)"
# Between them, the checks use each way of reaching the rest of the course.
FILES = {
    "grader_tests/shared_cases.py": "NEGATIVE = -3\n",
    "course_data/wanted.txt": "14",
    "grader_tests/ps1/answers.py": "# %% double: wrong\ndouble = abs\n",
    "grader_tests/ps1/test_double.py": """
from pathlib import Path
import pytest
from shared_cases import NEGATIVE
from fairmark.checks import expect

@pytest.mark.exercise("double")
def test_positive(student):
    "Doubles a positive number."
    wanted = (Path(__file__).parents[2] / "course_data" / "wanted.txt").read_text()
    assert wanted == Path("course_data/wanted.txt").read_text()
    expect(student.double(7), int(wanted))

@pytest.mark.exercise("double")
def test_negative(student):
    "Doubles a negative number."
    expect(student.double(NEGATIVE), -6)
""",
}


def checked_course(root, config="", setup="pass"):
    """Its assignment ps1 has one exercise, worth 2."""
    exercise = cell(answer()["source"], grade_id="double", solution=True, grade=True, points=2)
    return plain_course(root, [cell(setup), exercise], config, FILES)


def submissions_of(course, answers):
    assignment = load_assignment(course, "ps1")
    return [simulated(assignment, student, {"double": text}) for student, text in answers.items()]


def hand_in(course, answers):
    for work in submissions_of(course, answers):
        write_files(course.folder("submitted", "ps1", work.student), work.files)


def mixed_class(size, before=""):
    """Each student's answer, and each one's score."""
    answers = {f"s{n:02}": f"{before}\n{HALF_RIGHT if n % 3 else RIGHT}" for n in range(size)}
    return answers, {f"s{n:02}": 1 if n % 3 else 2 for n in range(size)}


def scores_in(root):
    return {grade.student.id: grade.score for grade in read_grades(load_course(root), "ps1")}


def start_grading(root, *options, **environment):
    """`fairmark grade`, in a process group of its own."""
    return subprocess.Popen(
        [sys.executable, "-m", "fairmark", "grade", "ps1", *options],
        cwd=root,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def finished(process, *, status=0):
    """What it printed."""
    try:
        output = process.communicate(timeout=180)[0]
    finally:
        process.kill()
    assert process.returncode == status, output
    assert "Traceback" not in output, output
    return output


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def processes_using(folder):
    """Those whose TMPDIR is `folder` or lies in it, as a grader's and its workers' does."""
    everyone = psutil.process_iter(["environ"])
    return [
        p for p in everyone if (p.info["environ"] or {}).get("TMPDIR", "").startswith(str(folder))
    ]
