"""A newcomer's mistakes: each is caught, and answered with its cause and the next step."""

import pytest
from release_course import AVERAGES, answer, edit, fairmark, graded, plain_course
from notebook_cells import cell

NOTEBOOK = f"source/{AVERAGES}/averages.ipynb"
CHECKS = f"grader_tests/{AVERAGES}/test_averages.py"


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        (f"{AVERAGES}/test_averages.py", f"{AVERAGES}/hidden.py", "Name it test_hidden.py"),
        (AVERAGES, "1_Averages", f"Name that folder {AVERAGES}"),
    ],
)
def test_checks_that_would_never_run_stop_the_release(starter, old, new, advice):
    (starter / "grader_tests" / old).rename(starter / "grader_tests" / new)
    assert advice in fairmark(starter, "release", AVERAGES, fails=True)


def test_a_notebook_outside_an_assignments_folder(starter):
    (starter / "source/hw.ipynb").write_text("{}")
    assert "needs a notebook in source/hw/" in fairmark(starter, "release", "hw", fails=True)


def test_a_notebook_without_points_is_not_called_proved(tmp_path):
    plain_course(tmp_path, [cell("x = 1")])
    said = fairmark(tmp_path, "release", "ps1")
    assert "No cell carries points" in said
    assert "Proved" not in said


@pytest.mark.parametrize(
    ("path", "old", "new", "advice"),
    [
        (NOTEBOOK, "```question", "```yaml", "students would read this question's key"),
        (NOTEBOOK, "<<waits>>", "<<wiats>>", "These are drawn: small, large, low, high, waits."),
        (NOTEBOOK, '"parameters"', '"numbers"', "needs waits, assign that in a cell tagged"),
        (NOTEBOOK, 'check(\\"spread', 'check(\\"sprad', "There is no check of this name"),
        (CHECKS, '"abs(wait - mean)"', '"abs(w - mean)"', "does not hold 'abs(w - mean)'"),
        (CHECKS, "spread.mistake(TOTAL", "sprad.mistake(TOTAL", "name 'sprad' is not defined"),
        (f"grader_tests/{AVERAGES}/variants.py", "integer(8", "integers(8", "only choice, integer"),
    ],
)
def test_a_mistake_that_students_would_meet_stops_the_release(starter, path, old, new, advice):
    edit(starter / path, old, new)
    assert advice in fairmark(starter, "release", AVERAGES, fails=True)
    assert not (starter / "release").exists()


def test_a_missing_file_stops_the_release_unless_it_is_meant_to(tmp_path):
    plain_course(tmp_path, [cell("open('runs.csv')"), answer(), graded()])
    said = fairmark(tmp_path, "release", "ps1", fails=True)
    assert "raises FileNotFoundError" in said
    assert "tag it raises-exception" in said
    plain_course(tmp_path, [cell("1 / 0", tags=["raises-exception"]), answer(), graded()])
    said = fairmark(tmp_path, "release", "ps1", "--known-answers")
    assert "Proved" in said
    assert "There are no known answers to code" in said


def test_cells_that_raise_and_cost_no_point_are_released(tmp_path):
    cells = [cell("name = input('Name? ')"), cell("import google.colab"), cell("undefined")]
    plain_course(tmp_path, [*cells, answer(), graded()])
    said = fairmark(tmp_path, "release", "ps1")
    assert "Not proved, since a cell raises" in said
    assert "raises StdinNotImplementedError" in said


def test_a_missing_library_is_not_buried_under_what_follows_from_it(starter):
    edit(
        starter / NOTEBOOK,
        "from fairmark import check",
        "import chempy; from fairmark import check",
    )
    said = fairmark(starter, "release", AVERAGES, fails=True)
    assert "'chempy'). Install it" in said
    assert "NameError" not in said


def test_an_autograded_answer_that_hidden_checks_name(tmp_path):
    check = '@pytest.mark.exercise("double")\ndef test_doubles(student): ...'
    plain_course(tmp_path, [answer()], files={"grader_tests/ps1/test_p.py": check})
    assert '"Manually graded answer"' in fairmark(tmp_path, "release", "ps1", fails=True)


def test_a_solution_that_raises_is_refused_with_its_error(starter):
    edit(starter / NOTEBOOK, "mean = sum(waits)", "import chempy; mean = sum(waits)")
    said = fairmark(starter, "release", AVERAGES, fails=True)
    assert "does not define" in said
    assert "chempy" in said


@pytest.mark.parametrize(
    ("name", "advice"),
    [(f"{AVERAGES}.yml", f"Name it {AVERAGES}.yaml"), ("quiz.yaml", "its quiz has no questions")],
)
def test_a_misnamed_practice_bank(starter, name, advice):
    practice = starter / "course_data/practice"
    (practice / f"{AVERAGES}.yaml").rename(practice / name)
    assert advice in fairmark(starter, "release", AVERAGES, fails=True)


def test_release_points_out_what_harms_no_student(starter):
    edit(starter / NOTEBOOK, "- 1: Chooses", "- 3: Chooses")
    edit(starter / NOTEBOOK, "concept:mean", "Concepts:mean")
    said = fairmark(starter, "release", AVERAGES, "--no-publish")
    assert "typical_pay adds up to 4, but the cell is worth 2" in said
    assert "does nothing. Write concept:mean." in said


@pytest.mark.parametrize(("typed", "meant"), [("relase", "release"), ("collect", "grade")])
def test_an_unknown_command_is_answered_with_the_one_meant(tmp_path, typed, meant):
    assert f"`fairmark {meant}`" in fairmark(tmp_path, typed, "ps1", fails=True)


def test_a_student_may_name_the_notebook_or_its_folder(released):
    fairmark(released, "fetch", AVERAGES)
    submitted = f"Submitted {AVERAGES}"
    assert submitted in fairmark(released, "submit", f"{AVERAGES}/averages.ipynb")
    assert submitted in fairmark(released / AVERAGES, "submit", ".")
    assert "Passed 0 of 4 checks" in fairmark(released, "check", AVERAGES, fails=True)
    assert "holds no notebook" in fairmark(released, "check", fails=True)


def test_a_mistyped_course_id_is_named(released):
    edit(released / "nbgrader_config.py", '"course"', '"coarse"')
    said = fairmark(released, "fetch")
    assert "for the course coarse" in said
    assert "course_id" in said


def test_a_report_before_any_grading_says_so(released):
    assert f"Run `fairmark grade {AVERAGES}`" in fairmark(released, "report", AVERAGES)


@pytest.mark.parametrize("kind", ["text", '"number"', "formula  # in x"])
def test_a_question_outside_its_block_stops_the_release(tmp_path, kind):
    plain_course(tmp_path, [cell(f"name: q\ntype: {kind}\nprompt: Which?\nanswer: 7", "markdown")])
    assert "would read this question's key" in fairmark(tmp_path, "release", "ps1", fails=True)
