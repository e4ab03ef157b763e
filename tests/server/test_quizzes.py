"""Questions that are drawn for each student, and quizzes against the clock."""

import json
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from edition_course import CONFIG, NAME, RIGHT, EditedCourse, answered, change
from release_course import fairmark

from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.files.listing import read_folder
from fairmark.model.errors import FairmarkError
from fairmark.notebook.question_selection import drawn, pool
from fairmark.notebook.variants import token_of
from fairmark.records.gradebook import Gradebook
from fairmark.services.timed_quiz import Sitting

MINUTE = timedelta(minutes=1)


def set_rules(course, **rules):
    config = f"{CONFIG}c.Fairmark.assignments = {{{NAME!r}: {rules!r}}}"
    (course.root / "nbgrader_config.py").write_text(config)


def asked(home):
    return list(json.loads((home / NAME / "questions.json").read_text()))


def hand_in(home):
    change(home, lambda notebook: answered(notebook, {q: RIGHT[q] for q in asked(home)}))
    fairmark(home, "submit", NAME)


@pytest.fixture
def quiz(tmp_path):
    course = EditedCourse(tmp_path)
    course.above = course.above[:1]
    course.save()
    return course


def test_each_student_is_marked_out_of_their_own_draw_through_every_edition(quiz):
    set_rules(quiz, draw=3)
    quiz.release()
    homes = {name: quiz.student(name) for name in ("ada", "bea", "cat")}
    draws = {name: asked(home) for name, home in homes.items()}
    assert len({tuple(draw) for draw in draws.values()}) > 1
    for name, home in homes.items():
        given = b"".join(read_folder(home / NAME, ()).values()).decode()
        assert {q for q, body in quiz.questions.items() if body["prompt"] in given} == {
            *draws[name]
        }
        hand_in(home)

    quiz.questions |= {f"new{n}": {"type": "number", "prompt": f"{n}?", "answer": n} for n in "12"}
    quiz.release()
    for name, grade in quiz.grades().items():
        assert (grade["score"], grade["max_score"], grade["attention"]) == (3, 3, [])
        assert sorted(grade["exercises"]) == draws[name]
    fairmark(quiz.root, "feedback", NAME, "--now")
    fairmark(quiz.root, "report", NAME)
    assert "Score: 3 of 3." in fairmark(homes["ada"], "fetch", NAME)
    page = (homes["ada"] / NAME).rglob("p.html").__next__().read_text()
    assert {q for q, body in quiz.questions.items() if body["prompt"] in page} == {*draws["ada"]}

    del quiz.questions[draws["bea"][0]]
    quiz.release()
    grade = quiz.grades()["bea"]
    assert (grade["status"], grade["score"], grade["max_score"]) == ("needs_marking", 2, 3)

    fairmark(homes["bea"], "fetch", NAME)
    fairmark(homes["bea"], "submit", NAME)
    scores = {q: found["score"] for q, found in quiz.grades()["bea"]["exercises"].items()}
    assert scores == {q: int(q in draws["bea"]) for q in asked(homes["bea"])}


def test_every_question_is_drawn_about_as_often(quiz):
    set_rules(quiz, draw=2)
    (master,) = load_assignment(load_course(quiz.root), NAME).masters
    tokens = (token_of(NAME, f"s{number}") for number in range(1000))
    counts = Counter(cell.id for token in tokens for cell in pool(drawn(master, token)))
    assert counts.total() == 2000
    assert all(350 < counts[name] < 450 for name in RIGHT)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"draw": 6}, "which has 5"),
        ({"draw": 0}, "draw must be 1 or more"),
        ({"draw": 2}, "total is worth 2"),
        ({"minutes": 0}, "minutes must be more than 0"),
        ({"minutes": 9}, "only text and questions"),
        ({"minutes": 9, "attempts": 2}, "taken once"),
        ({"extra_minutes": {"ada": 5}}, "unless `minutes` is set"),
        ({"minutes": 9, "extra_minutes": {"ada": "five"}}, "wrong value"),
    ],
)
def test_rules_that_make_no_fair_quiz_are_refused_with_the_cause(tmp_path, rules, cause):
    course = EditedCourse(tmp_path)
    course.questions["total"]["points"] = 2
    set_rules(course, **rules)
    assert cause in course.release(fails=True)


@pytest.mark.parametrize("has_close", [True, False])  # without one it closes at the deadline
def test_only_answers_given_in_a_students_own_time_count(quiz, has_close):
    start = datetime.now(UTC).replace(microsecond=0) - 60 * MINUTE
    closes = (start + 10 * MINUTE).isoformat()
    set_rules(quiz, minutes=10, closes=closes if has_close else None, extra_minutes={"bea": 5})
    quiz.release("--due", closes)
    assert not list((quiz.root.parent / "exchange").rglob("*.ipynb"))
    course = load_course(quiz.root)
    release = read_folder(course.published(NAME), ())
    with Gradebook(course) as gradebook:

        def sitting(student):
            return Sitting(course, gradebook, NAME, student)

        for student in ("ada", "bea", "cat"):
            sitting(student).start(release, start)
            sitting(student).save({"total": "6"}, start + MINUTE)
        sitting("ada").start(release, start + 9 * MINUTE)  # opening it again gives no more time
        assert not sitting("ada").save({"total": "7"}, start + 12 * MINUTE)
        assert sitting("bea").save({"total": "7"}, start + 12 * MINUTE)
        assert sitting("cat").save({"total": "14/2"}, start + 10.2 * MINUTE)
        with pytest.raises(FairmarkError, match="closed on"):
            sitting("dan").start(release, start + 11 * MINUTE)
        with pytest.raises(FairmarkError, match="your own questions"):
            sitting("cat").save({"import os; x": "1"}, start)

    grades = quiz.grades()  # with no server running, and nobody having pressed Hand in
    assert {name: grade["score"] for name, grade in grades.items()} == {
        "ada": 0,
        "bea": 1,
        "cat": 1,
    }
    assert not grades["bea"]["attention"] + grades["cat"]["attention"]
    assert not [grade for grade in grades.values() if grade.get("days_late")]
    assert "fairmark accept" in grades["ada"]["attention"][0]
    fairmark(quiz.root, "accept", NAME, "ada")
    assert quiz.grades()["ada"]["score"] == 1
