"""nbgrader's own routes to a grade give ours, or leave none that we report."""

import json

import pytest
from gradebook_course import RIGHT, SEAM

pytestmark = pytest.mark.filterwarnings("ignore:Object of type")  # from nbgrader's add_submission

# The notebook's own test passes for any true value; only this check tells 1 from True.
HIDDEN = """
import pytest

@pytest.mark.exercise("b")
def test_is_a_boolean(student):
    assert student.b is True
"""


@pytest.fixture
def checked(room):
    room.write("grader_tests/ps1", {"test_b.py": HIDDEN})
    room.set_due("2030-01-01")  # registers the assignment, as a release does
    room.place("ada", a=RIGHT, b="1")
    return room


def their_scores(room):
    with room.nbgrader() as theirs:
        rows = theirs.find_submission_notebook("p", "ps1", "ada").grades
        return {row.name: row.auto_score for row in rows}


@pytest.fixture
def press_autograde(checked, monkeypatch):
    """Makes the call that the formgrader's button makes."""
    import fairmark.bridge.faster_loading  # noqa: F401, I001
    from nbgrader.apps.api import NbGraderAPI
    from nbgrader.coursedir import CourseDirectory

    def press():
        config = checked.course.config
        api = NbGraderAPI(CourseDirectory(config=config, root=str(checked.root)), config=config)
        return api, api.autograde("ps1", "ada")

    monkeypatch.chdir(checked.root)
    checked.configure(SEAM)
    return press


def test_the_button_gives_our_grade(checked, press_autograde):
    api, outcome = press_autograde()
    assert outcome["success"], outcome
    assert their_scores(checked) == {"a": 1, "b": 0, "essay": 0}
    assert api.get_autograded_students("ps1") == {"ada"}
    assert (checked.grades()["ada"].score, checked.grades()["ada"].attention) == (1, ())


def test_the_button_fails_loudly_when_we_do(checked, press_autograde):
    checked.write("grader_tests/ps1", {"test_b.py": "import nothing_of_the_kind"})
    _, outcome = press_autograde()
    assert not outcome["success"]
    assert "nothing_of_the_kind" in outcome["log"]
    assert set(their_scores(checked).values()) == {None}
    assert checked.grades()["ada"].status == "failed"


def test_the_command_gives_our_grade_even_when_told_not_to_execute(checked):
    checked.configure(SEAM)
    done = checked.run("nbgrader", "autograde", "ps1", "--no-execute")
    assert done.returncode == 0, done.stderr
    assert their_scores(checked) == {"a": 1, "b": 0, "essay": 0}


def test_without_our_lines_in_the_config_nbgrader_stops(checked):
    done = checked.run("nbgrader", "autograde", "ps1")
    assert done.returncode != 0
    assert "use-fairmark-grade" in done.stderr
    assert checked.grades()["ada"].score is None


def test_scores_slipped_in_past_a_failing_config_are_never_reported(checked):
    config = checked.root / "nbgrader_config.py"
    sound = config.read_text() + SEAM
    config.write_text("import nothing_of_the_kind\n" + sound)
    checked.run("nbgrader", "autograde", "ps1", "--no-execute")
    config.write_text(sound)
    assert their_scores(checked)["b"] == 2
    assert (checked.grades()["ada"].status, checked.grades()["ada"].score) == ("failed", None)
    assert checked.run("fairmark", "grade", "ps1").returncode == 0
    assert their_scores(checked)["b"] == 0
    assert json.loads(checked.run("fairmark", "grades", "--json").stdout)[0]["score"] == 1
