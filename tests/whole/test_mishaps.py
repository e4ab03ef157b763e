"""The real `fairmark grade` and engine: killed, out of disk, and run twice at once."""

import contextlib
import glob
import os
import random
import shutil
import signal
import time

import pytest
from checked_course import (
    RIGHT,
    checked_course,
    finished,
    hand_in,
    mixed_class,
    processes_using,
    scores_in,
    start_grading,
    wait_until,
)
from private_mounts import mount, small_disk, with_private_mounts

from fairmark.model.errors import FAULT_STATUS
from fairmark.records.compute_grades.assignment_grades import read_grades
from fairmark.records.gradebook import Gradebook

# Each submission leaves a file and a process, so that a kill finds some.
BUSY = """
import subprocess, time
open("notes.txt", "w").close()
subprocess.Popen(["sleep", "300"])
time.sleep(0.1)
"""


@pytest.fixture
def course(tmp_path):
    return checked_course(tmp_path / "course")


@pytest.fixture
def temporary(tmp_path):
    (tmp_path / "tmp").mkdir()
    return tmp_path / "tmp"


def assert_whole(course, wanted):
    """Each student has their true score or none, in our tables and in nbgrader's."""
    assert all(score in (None, wanted[s]) for s, score in scores_in(course.root).items())
    with Gradebook(course) as gradebook:
        for record in gradebook.records("ps1", sorted(wanted)):
            if record.entry:
                assert [s.auto for s in record.entry.scores.values()] == [wanted[record.student]]


def assert_finishes(course, wanted, temporary):
    finished(start_grading(course.root, "--jobs", "2", TMPDIR=temporary))
    grades = read_grades(course, "ps1")
    assert {g.student.id: g.score for g in grades} == wanted
    assert {(g.attention, len(g.attempts)) for g in grades} == {((), 1)}
    assert all((course.folder("autograded", "ps1", s) / "p.ipynb").is_file() for s in wanted)
    assert (processes_using(temporary), os.listdir(temporary)) == ([], [])


@pytest.mark.parametrize("kill", [os.kill, os.killpg], ids=["process", "group"])
def test_killed_at_several_moments(course, temporary, kill):
    answers, wanted = mixed_class(40, BUSY)
    hand_in(course, answers | {"withdrawn": "import time\ntime.sleep(300)"})  # so no run ends first
    chance = random.Random(kill.__name__)
    moments = {
        "the graders are starting": lambda: any(temporary.glob("fairmark-*")),
        "student code is running": lambda: glob.glob(f"{temporary}/**/notes.txt", recursive=True),
        "some grades are stored": lambda: len(scores_in(course.root)) > 2,
    }
    for moment, has_come in moments.items():
        with start_grading(course.root, "--jobs", "2", TMPDIR=temporary) as grading:
            with contextlib.ExitStack() as stack:
                stack.callback(kill, grading.pid, signal.SIGKILL)
                wait_until(has_come)
                time.sleep(chance.uniform(0, 0.2))
            assert grading.wait() == -signal.SIGKILL, moment
        wait_until(lambda: not processes_using(temporary))
        assert_whole(course, wanted)
        if (
            moment != "the graders are starting"
        ):  # a folder that no process had yet waits for a sweep
            assert os.listdir(temporary) == [], moment
    shutil.rmtree(course.folder("submitted", "ps1", "withdrawn").parent)
    assert_finishes(course, wanted, temporary)


def test_the_folder_of_a_grader_that_could_not_tidy_up_goes_with_the_next_run(course, temporary):
    hand_in(course, {"ada": RIGHT})
    (temporary / "fairmark-grader-dead" / "work1").mkdir(parents=True)
    assert_finishes(course, {"ada": 2}, temporary)


def test_two_runs_at_once_grade_everything_once(course, temporary):
    answers, wanted = mixed_class(12, BUSY)
    hand_in(course, answers)
    runs = [start_grading(course.root, "--jobs", "1", TMPDIR=temporary) for _ in range(2)]
    output = "".join(map(finished, runs))
    assert (output.count("Graded 12 submissions"), output.count("Nothing has changed")) == (1, 1)
    assert_finishes(course, wanted, temporary)


def leave_free(disk, size):
    (filler := disk / "filler").unlink(missing_ok=True)
    filler.write_bytes(bytes(shutil.disk_usage(disk).free - size))


@with_private_mounts
def test_the_disk_of_the_course_is_full(tmp_path, temporary):
    disk = small_disk(tmp_path / "disk", "8m")
    course = checked_course(disk / "course")
    answers, wanted = mixed_class(30)
    hand_in(course, answers)
    for free in (0, 40_000, 120_000):  # at the start, among the archives, among the results
        leave_free(disk, free)
        output = finished(start_grading(course.root, "--jobs", "1", TMPDIR=temporary), status=1)
        assert "No space left" in output or "disk is full" in output
        assert (processes_using(temporary), os.listdir(temporary)) == ([], [])
        (disk / "filler").unlink()
        assert_whole(course, wanted)
    assert_finishes(course, wanted, temporary)


WRITERS = {
    "plain": "open('big', 'wb').write(bytes(6 << 20))",
    "deleted": "import tempfile\nwith tempfile.TemporaryFile() as f: f.write(bytes(6 << 20))",
    "library": "import sqlite3\nd = sqlite3.connect('d')\n"
    "d.execute('create table t as select zeroblob(6000000)')",
    "shell": "from subprocess import run\nrun('head -c 6M /dev/zero >f', shell=True, check=True)",
}


@with_private_mounts
def test_a_full_scratch_disk_fails_a_submission_and_never_costs_a_mark(course, temporary):
    answers = {name: f"{code}\n{RIGHT}" for name, code in WRITERS.items()}
    hand_in(course, answers | {"frugal": RIGHT, "with_data": RIGHT})
    (course.folder("submitted", "ps1", "with_data") / "data").write_bytes(bytes(6 << 20))
    small_disk(temporary, "4m")

    leave_free(temporary, 100_000)
    assert "too full" in finished(start_grading(course.root, TMPDIR=temporary), status=1)
    (temporary / "filler").unlink()

    finished(start_grading(course.root, "--jobs", "1", TMPDIR=temporary), status=FAULT_STATUS)
    grades = {grade.student.id: grade for grade in read_grades(course, "ps1")}
    assert grades.pop("frugal").score == 2
    for student, grade in grades.items():
        assert (grade.status, grade.score) == ("failed", None), student
        assert "too full" in grade.attention[0], student

    mount("-o", "remount,size=64m", temporary)
    assert_finishes(course, dict.fromkeys(["frugal", *grades], 2), temporary)
