"""What must hold of the course's practice questions, whatever they ask."""

import ast

import pytest
from course_material import COURSE, assignment

from fairmark.authoring.loading import assignment_names
from fairmark.questions.from_yaml.parse_question import parse_question
from fairmark.questions.from_yaml.practice_bank import read_bank, same_question
from fairmark.questions.grading import grade_answer
from fairmark.questions.implied_answers import known_answers
from fairmark.questions.parameters import is_distinct
from fairmark.student.practice_cards import Asking

FOLDER = COURSE.root / COURSE.settings.practice_directory
TOPICS = sorted(path.stem for path in FOLDER.glob("*.yaml"))
RECURRING = {"sampled_loss_for_risk", "each_v_is_the_gradient", "wrong_variable"}

each_topic = pytest.mark.parametrize("topic", TOPICS)


def practice(topic):
    return read_bank(FOLDER / f"{topic}.yaml").questions


def graded(topic):
    cells = (cell for master in assignment(topic).masters for cell in master.cells)
    return [parse_question(cell.question, topic) for cell in cells if cell.question]


def mistakes_in_checks(topic):
    files = [*COURSE.folder("source", topic).rglob("*.py"), *COURSE.checks(topic).glob("*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    calls = (n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) == "Mistake")
    return {ast.literal_eval(call.args[0]) for call in calls}


def test_all_eight_topics_have_a_bank():
    assert [n for n in assignment_names(COURSE) if not COURSE.rules(n).minutes] == TOPICS
    assert len(TOPICS) == 8


def test_there_are_seventy_questions_and_half_are_drawn():
    questions = [question for topic in TOPICS for question in practice(topic)]
    assert len(questions) >= 70
    assert 2 * sum(bool(question.draw) for question in questions) >= len(questions)


@each_topic
def test_every_practice_question_has_a_worked_solution(topic):
    assert [question.name for question in practice(topic) if not question.solution] == []


@each_topic
def test_every_named_mistake_can_be_made_in_practice(topic):
    named = {m.id for question in graded(topic) for m in question.mistakes}
    practised = {m.id for question in practice(topic) for m in question.mistakes}
    assert (named | mistakes_in_checks(topic) | RECURRING) - practised == set()


@each_topic
def test_each_recurring_mistake_can_be_made_in_the_assignment(topic):
    assert {m.id for question in graded(topic) for m in question.mistakes} >= RECURRING


@each_topic
def test_draws_differ_and_each_known_answer_gets_its_verdict(topic):
    for question in practice(topic):
        askings = [Asking(topic, question, seed) for seed in range(8 if question.draw else 1)]
        assert not question.draw or len({repr(a.parameters) for a in askings}) > 1, question.name
        for asking in askings:
            assert is_distinct(question, asking.parameters), question.name
            assert "<<" not in repr(asking.card()) + asking.solution()
            for text, slip in known_answers(question, asking.spec, asking.parameters):
                finding = grade_answer(question, asking.spec, asking.parameters, text).finding
                assert finding.passed == (slip is None), text
                assert slip is None or slip in {mistake.id for mistake in finding.mistakes}, text


@each_topic
def test_no_graded_question_is_in_any_bank(topic):
    pairs = ((g, p) for g in graded(topic) for other in TOPICS for p in practice(other))
    assert [(g.name, p.name) for g, p in pairs if same_question(g, p)] == []
