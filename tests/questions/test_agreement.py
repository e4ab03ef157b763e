"""The input box, `check`, Submit and the grader say the same of the same cell."""

import re
import sqlite3
from contextlib import closing

import msgspec
import nbformat
import pytest
from lab_course import ASSIGNMENT, NOTEBOOK, fairmark, write_course, write_student
from marking_course import Marker

from fairmark.model.marking import QuestionKey
from fairmark.services.answer_inputs import PublicSpec, input_state, unfinished
from fairmark.services.check_notebook import check_notebook
from fairmark.services.grades.tables import list_grades
from fairmark.services.open_course import open_course
from fairmark.student.unanswered import unanswered

SEVEN, PAIR = {"type": "number", "answer": "7"}, {"type": "number", "answer": "[-4, 4]"}
NAMED = PAIR | {"labels": ["low", "high"]}
SQUARE = {"type": "formula", "variables": ["s"], "answer": "s^2"}
EITHER = {"type": "several", "options": [{"text": t, "right": True} for t in ("Up", "Down")]}

# The question, the cell (Q is its name), the state of the box, how it is read, and the score.
CASES = [
    (SEVEN, 'Q = "14/2"', "complete", "7", 1),
    (SEVEN, 'Q = "9"', "complete", "9", 0),
    (SEVEN, "Q = 2^3 - 1", "complete", "7", 1),
    (SEVEN, "Q = sqrt(49)", "complete", "7", 1),
    (SEVEN, "Q = “7”", "complete", "7", 1),
    (SEVEN, 'Q = ""', "blank", None, 0),
    (SEVEN, 'Q = "the answer cannot be 7"', "unreadable", None, None),
    (SEVEN, "Q = 7, 0", "unreadable", None, None),
    (SEVEN, 'Q = ""\n7', "unreadable", None, None),
    (SEVEN, "Q = 7\nis wrong", "unreadable", None, None),
    (SEVEN, "Q = 0.5*4\nQ += 0.5*10", "computed", "7", 1),
    (SEVEN, "Q = 7\nQ += 2", "computed", "9", 0),
    (SEVEN, "e = 3.5\nQ = 2*e", "computed", "7", 1),
    (SEVEN, "Q = 2*e", "computed", "7", 1),
    (SEVEN, "_, Q = divmod(17, 10)", "computed", "7", 1),
    (SEVEN, "Q = 7 + undefined", "computed", None, None),
    (SEVEN, "Q = [7]*int('2')", "computed", None, None),
    (SEVEN, "import fractions\nQ = fractions.Fraction(14, 2)", "computed", "7", 1),
    (SEVEN, "class N:\n    __float__ = lambda _: 7.0\nQ = N()", "computed", None, None),
    (PAIR, "r = 4 + 2 - 4\nQ = 2*(-2, 2)", "complete", "(-4, 4)", 1),
    (PAIR, "Q = r*(-2, 2)", "computed", None, None),
    (PAIR, "Q = [-4]\nQ.append(4)", "computed", "(-4, 4)", 1),
    (NAMED, 'Q = "high = 4, low = -4"', "complete", "(-4, 4)", 1),
    (NAMED, 'Q = "-4; "', "unreadable", None, None),
    (SQUARE, "Q = s**2", "complete", "s^2", 1),
    (EITHER, "Q = a, b", "complete", "(a), (b)", 1),
    (EITHER, "a = 'ab'\nQ = a", "computed", "(a), (b)", 1),
]
NAMES = [f"q{number}" for number in range(len(CASES))]


@pytest.fixture(scope="module")
def handed_in(tmp_path_factory):
    home = tmp_path_factory.mktemp("agreement")
    cases = dict(zip(NAMES, CASES, strict=True))
    course = write_course(home, [{"name": n, "prompt": "What?"} | c[0] for n, c in cases.items()])
    fairmark(course, "release", ASSIGNMENT)
    folder = write_student(home)
    fairmark(folder, "fetch", ASSIGNMENT)
    notebook = nbformat.read(folder / NOTEBOOK, 4)
    cells = {cell.id: cell for cell in notebook.cells}
    for name, (_, source, *_) in cases.items():
        cells[name].source = source.replace("Q", name)
    nbformat.write(notebook, folder / NOTEBOOK)
    receipt = fairmark(folder, "submit", ASSIGNMENT)
    for student, answer in {"bob": cells["q6"].source, "cy": "q6 = 7"}.items():
        other = nbformat.read(folder / NOTEBOOK, 4)
        next(c for c in other.cells if c.id == "q6").source = answer
        (course / "submitted" / student / ASSIGNMENT).mkdir(parents=True)
        nbformat.write(other, course / "submitted" / student / NOTEBOOK)
    fairmark(course, "grade", ASSIGNMENT)
    return course, folder / NOTEBOOK, cells, receipt


def test_all_four_agree(handed_in):
    course, path, cells, receipt = handed_in
    checks = {v.name: v.problem for v in check_notebook(path, 60).verdicts}
    checked = dict(re.findall(r"(?m)^. (q\d+): (.*)", checks["check_all"]))
    grade, *_ = list_grades(open_course(course), ASSIGNMENT)
    lacking, blank = list(unfinished(path)), unanswered(path)

    for name, (_, _, state, shown, score) in zip(NAMES, CASES, strict=True):
        spec = msgspec.convert(cells[name].metadata.fairmark.question, PublicSpec)
        box = input_state(spec, cells[name].source)
        assert box.state == state, name
        assert box.note.startswith("Read as") == (state == "complete" and not spec.options)
        assert (name in lacking, name in blank) == (state == "unreadable", state == "blank")
        assert (f"answer to {name} is" in receipt) == (state == "unreadable")
        result = grade.exercises[name].result
        assert (result.score, result.manual) == (score, score is None), name
        if shown:
            for said in (checked[name], result.findings[0].evidence):
                assert said.startswith(f"Your answer was read as {shown}."), name
            assert box.note in ("", f"Read as {shown}") or state == "computed"
        elif score is None:
            for said in (checked[name], result.findings[0].evidence):
                assert said.startswith("Your answer could not be read."), name
    assert grade.status == "needs_marking"


def test_an_unreadable_answer_waits_for_a_marker_with_its_like(handed_in):
    course = handed_in[0]
    marker = Marker(course, ASSIGNMENT, QuestionKey(ASSIGNMENT, ASSIGNMENT, "q6"))
    alike = marker.find("cannot")
    assert [answer.auto for answer in alike] == [None, None]
    view = marker.view(*alike)
    assert "<li>7</li>" in view.model
    assert "could not be read" in view.answer
    assert _in_nbgraders_table(course, "q6") == [(None, None, 1), (None, None, 1), (1, None, 0)]

    marker.mark(alike, fixed=0)
    grades = list_grades(open_course(course), ASSIGNMENT)
    assert [grade.exercises["q6"].score for grade in grades] == [0, 0, 1]
    assert _in_nbgraders_table(course, "q6") == [(None, 0, 0), (None, 0, 0), (1, None, 0)]


def _in_nbgraders_table(course, name):
    query = """select auto_score, manual_score, needs_manual_grade from grade
        join base_cell on base_cell.id = cell_id where name = ? order by auto_score"""
    with closing(sqlite3.connect(course / "gradebook.db")) as database:
        return database.execute(query, [name]).fetchall()
