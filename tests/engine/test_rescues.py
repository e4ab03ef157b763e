"""Repairs, as `fairmark grade` makes and reports them."""

from checked_course import RIGHT, checked_course, scores_in, submissions_of
from engine_kit import answer, assignment_of, submission_of
from release_course import fairmark

from fairmark.engine.pool import grade_all
from fairmark.files.writing import write_files
from fairmark.model.assignment import MasterNotebook
from fairmark.model.submission import Submission

CHECKPOINT = ".ipynb_checkpoints/p-checkpoint.ipynb"


def test_a_checkpoint_rescues_a_broken_save_and_never_replaces_a_sound_one(tmp_path):
    course = checked_course(tmp_path)
    works = submissions_of(course, {"right": RIGHT, "wrong": "double = str"})
    right, wrong = (work.files["p.ipynb"] for work in works)
    for student, saved in {"empty": b"", "cut": right[:60], "sound": wrong}.items():
        files = {"p.ipynb": saved, CHECKPOINT: right}
        write_files(course.folder("submitted", "ps1", student), files)
    assert "p-checkpoint.ipynb was graded" in " ".join(fairmark(tmp_path, "grade", "ps1").split())
    assert scores_in(tmp_path) == {"empty": 2, "cut": 2, "sound": 0}


def test_a_repair_names_its_notebook_when_there_are_several():
    assignment = assignment_of(*(MasterNotebook(name, (answer(name),)) for name in ("one", "two")))
    files = dict(submission_of(assignment, "s", {"one": "x = 1", "two": "y = 2"}).files)
    files["two.ipynb"] = files["two.ipynb"].replace(b'"code"', b'"raw"')
    (note,) = next(grade_all(assignment, [Submission("s", files)])).notes
    assert note.text.startswith("In two: Cells had been changed to another type")
