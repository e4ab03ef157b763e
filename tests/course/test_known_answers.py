"""Every known answer of every assignment is graded as it says."""

from pathlib import Path

import pytest

from fairmark.authoring.known_answers import answer_cells, known_answers
from fairmark.authoring.loading import assignment_names, load_assignment
from fairmark.authoring.proof import misjudged, prove
from fairmark.bridge.config import load_course
from fairmark.notebook.question_selection import with_every_question

COURSE = load_course(Path(__file__).parent)

pytestmark = pytest.mark.parametrize("name", assignment_names(COURSE))


def test_the_solution_earns_every_automatic_point_and_the_blank_none(name):
    assert prove(load_assignment(COURSE, name))[1] == []


def test_each_known_answer_gets_its_verdict_and_costs_no_other_exercise(name):
    faults = misjudged(load_assignment(COURSE, name))
    assert not faults, "\n".join(faults)


def test_each_automatic_exercise_has_two_right_answers_and_a_wrong_one(name):
    assignment = with_every_question(load_assignment(COURSE, name))
    known = known_answers(assignment, "anyone")
    for exercise, cell in answer_cells(assignment).items():
        verdicts = [answer.verdict for answer in known if answer.exercise == exercise]
        if cell.kind == "code" and "written" not in verdicts:
            assert verdicts.count("right") >= 2, exercise
            assert "wrong" in verdicts, exercise
