"""Final grades, against a term that was worked out on paper.

Homework is 60% with the lowest dropped, and the exam 40%. A late day costs 10%, and two are free.

ada  hw1 8/10. hw2 10/10 three days late, two of them free: 9/10. hw3 14/20 a day late: 12.6/20.
     hw4 missing, dropped. Homework (80 + 90 + 63) / 3. Exam 45/50. 46.6 + 36 = 82.6
bob  hw1 excused. hw2 5/10, dropped. hw3 20/20, hw4 7/10: 85. Exam missing. 51 + 0 = 51
cy   60 on all homework. An extension on the exam still runs, so homework is all there is: 60
di   100 on all homework. Exam 30/50 with an answer to mark. 60 + 24 = 84, provisional
"""

import csv
import json
from datetime import UTC, datetime, timedelta

import pytest
from gradebook_course import RIGHT, Classroom, notebook
from hypothesis import given, settings
from hypothesis import strategies as st
from release_course import fairmark

from fairmark.authoring.loading import load_assignment
from fairmark.model.course import Category
from fairmark.model.final_grade import FinalEntry
from fairmark.model.grade import Mark, Student
from fairmark.records.compute_grades.final_grades import final_grade
from fairmark.records.gradebook import Gradebook
from fairmark.services.grade.grade_class import grade

POINTS = {"hw1": 10, "hw2": 10, "hw3": 20, "hw4": 10, "exam": 20}  # for the essay
MARKS = {
    "ada": {"hw1": 8, "hw2": 10, "hw3": 14, "exam": 15},
    "bob": {"hw1": 1, "hw2": 5, "hw3": 20, "hw4": 7},
    "cy": {"hw1": 6, "hw2": 6, "hw3": 12, "hw4": 6},
    "di": {"hw1": 10, "hw2": 10, "hw3": 20, "hw4": 10, "exam": None},
}
DAYS_LATE = {("ada", "hw2"): 3, ("ada", "hw3"): 1}
CATEGORIES = {
    "Homework": {"weight": 60, "assignments": ["hw*"], "drop_lowest": 1},
    "Exam": {"weight": 40, "assignments": ["exam"]},
}


@pytest.fixture(scope="module")
def graded_term(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("term"))
    room.configure("c.Fairmark.late_percent_per_day = 10", "c.Fairmark.free_late_days = 2")
    room.enrol(*MARKS)
    for week, (name, points) in enumerate(POINTS.items()):
        due = datetime(2025, 1, 6, tzinfo=UTC) + timedelta(weeks=week)
        cells = {"essay": points} | ({"a": 30} if name == "exam" else {})
        work = {"p.ipynb": notebook(cells, {"a": RIGHT, "essay": "Because."})}
        room.write(f"source/{name}", work)
        marks = {who: own[name] for who, own in MARKS.items() if name in own}
        for who in marks:
            when = due + timedelta(days=DAYS_LATE.get((who, name), 0), hours=-1)
            room.write(f"submitted/{who}/{name}", work | {"timestamp.txt": when.isoformat()})
        grade(room.course, name, engine=room.engine)
        with Gradebook(room.course) as gradebook:
            gradebook.register(load_assignment(room.course, name), due)
            gradebook.set_marks(name, (Mark(who, "p", "essay", marks[who]) for who in marks))
    fairmark(room.root, "excuse", "hw1", "bob")
    fairmark(room.root, "extend", "exam", "cy", "--until", "2099-01-01")
    return room


@pytest.fixture
def term(graded_term):
    config = graded_term.root / "nbgrader_config.py"
    before = config.read_text()
    graded_term.configure(f"c.Fairmark.categories = {CATEGORIES!r}")
    yield graded_term
    config.write_text(before)


def finals(room):
    listed = json.loads(fairmark(room.root, "grades", "--final", "--json"))
    return {each["student"]: (each["total"], each["provisional"]) for each in listed}


def test_weights_drops_free_days_and_excuses(term):
    assert finals(term) == {
        "ada": (82.6, False),
        "bob": (51, False),
        "cy": (60, False),
        "di": (84, True),
    }


def test_without_categories_the_total_is_by_points(graded_term):
    assert finals(graded_term)["ada"] == (74.6, False)  # (8 + 9 + 12.6 + 0 + 45) / 100
    assert finals(graded_term)["bob"] == (35.56, False)  # (5 + 20 + 7 + 0) / 90


def test_the_listing_and_the_export_say_how_each_total_was_reached(term, tmp_path):
    shown = fairmark(term.root, "grades", "--final")
    for words in ("hw2 9/10 (2 free late days, 1 late day)", "hw4 0/10 (missing, dropped)"):
        assert words in shown
    assert "di  84%  provisional: exam has answers to mark" in shown
    fairmark(term.root, "grades", "--final", "--output", tmp_path / "final.csv")
    with (tmp_path / "final.csv").open(encoding="utf-8-sig") as file:
        bob = list(csv.DictReader(file))[1]
    assert (bob["total"], bob["Homework (60%)"], bob["Exam (40%)"]) == ("51", "85", "0")
    assert "hw1 (excused)" in bob["how"]


def test_missing_work_is_a_zero_nowhere_else(term):
    grades = json.loads(fairmark(term.root, "grades", "hw4", "--json"))
    assert (grades[0]["status"], grades[0]["score"]) == ("missing", None)


def test_failed_and_uncollected_work_is_no_zero_and_makes_the_total_provisional(room):
    room.set_due("2025-01-15")
    room.enrol("ada", "bob", "cy")
    room.place("ada", files={"p.ipynb": "{"})
    room.grade()
    room.hand_in("bob")
    assert finals(room) == {"ada": (None, True), "bob": (None, True), "cy": (0, False)}


def test_a_withdrawn_student_leaves_the_lists_and_comes_back_whole(term):
    before = finals(term)
    assert "Did you mean ada" in fairmark(term.root, "withdraw", "adda", fails=True)
    assert "Withdrawn: ada." in fairmark(term.root, "withdraw", "ada")
    assert "ada" not in fairmark(term.root, "grades") + fairmark(term.root, "grades", "--final")
    term.write(".", {"list.csv": "id,hw1\nada,\nbob,\n"})
    assert "Still withdrawn" in fairmark(term.root, "roster", "list.csv")
    fairmark(term.root, "grades", "--into", "list.csv", "--output", "filled.csv")
    assert (term.root / "filled.csv").read_text() == "id,hw1\nada,\nbob,\n"
    fairmark(term.root, "withdraw", "ada", "--cancel")
    assert finals(term) == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"weight": 50}, "must be 100, not 110"),
        ({"assignments": ["exam", "hw4"]}, "hw4 is in both Homework and Exam"),
        ({"assignments": ["exma"]}, "'exma', which is no assignment"),
        ({"drop_lowest": 1}, "drops 1 of its 1"),
        ({"drop": 1}, "not a setting"),
    ],
)
def test_contradictory_categories_are_refused_with_the_cause(term, change, cause):
    term.configure(f"c.Fairmark.categories['Exam'].update({change!r})")
    assert cause in fairmark(term.root, "grades", "--final", fails=True)


_SCORES = st.lists(st.tuples(st.integers(0, 10), st.integers(10, 50)), min_size=1, max_size=7)


def total_of(scores, drop):
    """Returns the total when the assignments go into two categories by turns."""
    entries = [FinalEntry(f"{'ab'[n % 2]}{n}", *pair) for n, pair in enumerate(scores)]
    categories = {
        kind: Category(weight, tuple(f"{kind}{n}" for n in range(len(scores))), drop)
        for kind, weight in (("a", 70), ("b", 30))
    }
    return final_grade(Student("ada"), entries, categories).total


@settings(derandomize=True, max_examples=150, deadline=None)
@given(_SCORES, st.integers(0, 4), st.integers(0, 6))
def test_a_further_point_or_drop_never_lowers_a_total(scores, drop, place):
    raised = [(got + (n == place), most) for n, (got, most) in enumerate(scores)]
    total, percents = total_of(scores, drop), [100 * got / most for got, most in scores]
    assert total <= min(total_of(raised, drop), total_of(scores, drop + 1))
    assert round(min(percents), 2) <= total <= round(max(percents), 2)
