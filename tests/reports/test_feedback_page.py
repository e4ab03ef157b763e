import json
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from notebook_cells import cell
from reported_course import HOSTILE, PIXEL, exercise, grade_of, hostile_grade, without_score

from fairmark.model.assignment import MasterCell, MasterNotebook, Role
from fairmark.model.result import Chart, Finding, Mistake
from fairmark.notebook.variants import parameters_of
from fairmark.reports.chart import rows_of
from fairmark.reports.feedback_page import FeedbackPages
from fairmark.reports.notebook_parts import parts_of


@pytest.fixture
def page(course, assignment):
    pages = FeedbackPages(course, assignment)
    return lambda grade: BeautifulSoup(pages.page(grade, ["sums"]), "html.parser")


def words(tag):
    return " ".join(tag.get_text().replace("\N{WORD JOINER}", "").split())


def write_graded(course, cells):
    folder = course.folder("autograded", "hw", "ada")
    folder.mkdir(parents=True)
    (folder / "sums.ipynb").write_text(json.dumps({"cells": cells}))


def score_tag(page):
    return json.loads(page.find("meta", {"name": "fairmark-score"})["content"])


def test_it_gives_the_total_and_each_exercise(page):
    shown = page(grade_of("ada", exercise("test_double", 1.5, 3), exercise("why", 2, 2)))
    assert words(shown.select_one(".total")) == "3.5 / 5"
    assert [words(row) for row in shown.select(".overview tr")] == [
        "Exercise 1 double 1.5 / 3",
        "Exercise 2 why 2 / 2",
    ]
    assert score_tag(shown) == {"score": 3.5, "max_score": 5, "status": "graded", "submitted": None}


@pytest.mark.parametrize(
    ("automatic", "total"), [(3, "3 / 5 so far"), (0, "Marking is not finished")]
)
def test_unmarked_work_is_never_a_plain_zero(page, automatic, total):
    shown = page(grade_of("ada", exercise("test_double", automatic, 3), exercise("why", None, 2)))
    assert words(shown.select_one(".total")) == total
    assert words(shown.select(".overview .score")[1]) == "To be marked (2)"


def test_failed_work_has_no_score_and_keeps_the_reason_for_the_instructor(page):
    shown = page(without_score("ada", "failed", attention=("SECRET check failed",)))
    assert "not a mark of zero" in words(shown)
    assert "SECRET" not in str(shown)
    assert score_tag(shown)["score"] is None


def test_lateness_repairs_and_comments_are_told_as_text(page):
    shown = page(hostile_grade("ada"))
    assert "2 days late" in words(shown)
    assert "penalty of 0.25" in words(shown)
    assert shown.select_one(".overview li").string == HOSTILE
    assert "<script>" in words(shown.select_one(".remark.quoted"))
    assert not shown.select("script, #live, [onerror], img[src]")


def test_a_question_shows_the_students_numbers_and_their_option_in_words(page, assignment):
    question = next(c for c in assignment.masters[0].cells if c.question)
    options = question.metadata["fairmark"]["question"]["options"]
    letter = next(option["letter"] for option in options if "odd" in option["text"])
    number = parameters_of(assignment.variants, "0123abcd")["n"]
    answer = exercise("parity", 0, answer=f'parity = " {letter.upper()}"')
    shown = page(grade_of("ada", answer, variant="0123abcd"))
    assert f"twice {number}?" in words(shown.select_one(".prompt"))
    assert words(shown.select_one(".answer")) == f"({letter}) An odd number like {number}"


def test_a_mistake_is_explained_once_and_advice_to_the_teacher_is_left_out(page):
    mistake = Mistake("slip", "Think of $2x$.", reteach="SECRET")
    findings = tuple(Finding(title, False, (mistake,)) for title in ("One.", "Two."))
    shown = page(grade_of("ada", exercise("test_double", 0, 3, findings=findings)))
    assert [words(advice) for advice in shown.select(".advice")] == ["Think of 2x."]
    assert "SECRET" not in str(shown)


def test_a_changed_mark_and_a_comment_on_the_answer_cell_are_shown(page):
    changed = replace(exercise("test_double", 0, 3), score=2)
    shown = page(grade_of("ada", changed, comments={("sums", "double"): "Nearly."}))
    assert "changed this mark from 0 to 2" in words(shown)
    assert words(shown.select_one(".remark")) == "Nearly."


def test_answers_under_one_title_share_a_row(page):
    shown = page(grade_of("ada", exercise("test_double", 3, 3), exercise("parity", 0)))
    assert [words(row) for row in shown.select(".overview tr")] == ["Exercise 1 3 / 4"]
    assert [words(part) for part in shown.select(".part h3")] == ["double", "parity"]


def test_an_exercise_dropped_since_grading_still_accounts_for_its_points(page):
    shown = page(grade_of("ada", exercise("dropped", 1)))
    assert words(shown.select_one(".overview tr")) == "dropped 1 / 1"


def test_working_under_a_title_is_shown_with_that_exercise(page, course, assignment):
    (why,) = (part for part in parts_of(assignment.masters[0]) if part.name == "why")
    title = cell("Exercise 2", "markdown") | {"id": why.prompt[0].id}
    working = cell("my own cell") | {"outputs": [{"data": {"image/png": PIXEL}}]}
    write_graded(course, [cell("mine", "code", "double", solution=True), title, working])
    shown = page(grade_of("ada", exercise("test_double", 3, 3), exercise("why", 2, 2)))
    assert [len(shown.select(f"#part-{n} figure")) for n in (1, 2)] == [0, 1]


def test_a_title_that_is_partly_marked_does_not_wait_for_all_its_points(page):
    shown = page(grade_of("ada", exercise("test_double", 0, 3), exercise("parity", None)))
    assert words(shown.select_one(".overview .score")) == "0 / 4 so far"


def test_only_cells_that_the_student_has_seen_give_figures(page, course):
    def drawing(data, source, name=None, **flags):
        return cell(source, "code", name, **flags) | {"outputs": [{"data": data}]}

    svg = "data:image/svg+xml;base64,AAAA"
    cells = [
        drawing({"image/png": PIXEL}, "mine", "double", solution=True),
        drawing({"image/png": "SECRET"}, "a hidden test", "test_double", grade=True),
        drawing({"image/png": "SECRET"}, "a test since renamed", "old", grade=True),
        drawing({"text/html": f'<img src="{svg}">'}, "my own cell"),
        drawing({"text/html": HOSTILE}, "my own cell"),
    ]
    write_graded(course, cells)
    shown = page(grade_of("ada", exercise("test_double", 3, 3)))
    assert [i["src"] for i in shown.find_all("img")] == [f"data:image/png;base64,{PIXEL}", svg]


def test_a_task_shows_the_cells_that_the_student_added_with_their_pasted_pictures(
    course, assignment
):
    task = MasterCell("task", "markdown", Role.TASK, "Sketch it. SECRET", "Sketch it.", "task", 1)
    own = {"metadata": {"fairmark": {"own": True}}}
    pasted = {"attachments": {"a.png": {"image/png": PIXEL}}}
    cells = [
        cell(task.source, "markdown", "task", task=True),
        cell("Mine ![a](attachment:a.png)", "markdown") | own | pasted,
        cell("x = 1") | own,
        cell("The next lesson.", "markdown"),
    ]
    write_graded(course, cells)
    pages = FeedbackPages(course, replace(assignment, masters=(MasterNotebook("sums", (task,)),)))
    shown = BeautifulSoup(pages.page(grade_of("ada", exercise("task", 1)), ["sums"]), "html.parser")
    assert [words(answer) for answer in shown.select(".answer")] == ["Mine", "x = 1"]
    assert shown.img["src"].endswith(PIXEL)
    assert "SECRET" not in str(shown)


def test_parts_pair_prompts_answers_and_tests():
    def framed(text, role, points=None):
        kind = "markdown" if role in (Role.PLAIN, Role.TASK) else "code"
        return MasterCell(text, kind, role, "SECRET", text, text, points)

    cells = [
        *(framed(text, Role.PLAIN) for text in ("lesson", "## Part A (2 points)", "details")),
        framed("answer", Role.ANSWER),
        framed("try it", Role.PLAIN),
        *(framed(name, Role.TEST, 1) for name in ("first", "second")),
        *(framed(text, Role.PLAIN) for text in ("lesson", "prompt")),
        framed("cell-1f", Role.ANSWER, 2),
        framed("## task", Role.TASK, 1),
    ]
    parts = parts_of(MasterNotebook("notebook", tuple(cells)))
    assert [([c.id for c in p.prompt], p.label, p.name, p.exercise_ids) for p in parts] == [
        (["## Part A (2 points)", "details"], "Part A", "answer", ["first", "second"]),
        (["prompt"], "Part A", "", ["cell-1f"]),
        (["## task"], "", "## task", ["## task"]),
    ]


@pytest.mark.parametrize(
    "found", [(0, 0), (-3, 2), (float("nan"), float("inf")), (1e308, -1e308), (5e-324, 0)]
)
def test_bars_stay_inside_the_chart(found):
    rows = rows_of(Chart("", ("a", "b"), found, (0, 0)))
    bars = [bar for row in rows for bar in (row.found, row.wanted)]
    assert len(bars) == 4
    assert all(0 <= bar.start <= bar.start + bar.length <= 100 for bar in bars)


def test_a_blank_answer_is_said_to_be_blank_once(page):
    findings = (Finding("Answered", False, evidence="This is not answered yet."),)
    blank = exercise("test_double", 0, 3, findings=findings, answered=False)
    text = words(page(grade_of("ada", blank)))
    assert "No answer." in text
    assert "not answered yet" not in text
