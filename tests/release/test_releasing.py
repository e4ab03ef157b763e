import stat
from pathlib import Path

import pytest
from release_course import AVERAGES, answer, edit, fairmark, graded, plain_course

from fairmark.bridge.config import load_course
from fairmark.files.listing import read_folder
from fairmark.files.writing import replace_folder
from fairmark.model.errors import FairmarkError
from fairmark.services.release import build
from notebook_cells import cell

NOTEBOOK = "source/1-averages/averages.ipynb"
CHECKS = "grader_tests/1-averages/test_averages.py"


def published(root):
    return read_folder(root / "release"), read_folder(root / "course_data/exchange")


def test_releasing_again_changes_nothing_and_keeps_the_due_date(released):
    before = published(released)
    printed = fairmark(released, "release", AVERAGES, "--known-answers")
    assert published(released) == before
    assert "the solution earns all 8 automatic points on 3 variants" in printed
    assert "Marked by a person: typical_pay (2)" in printed
    assert "Graded as expected: 8 known answers" in printed
    assert "mark scheme" not in printed
    assert "Due Sat 2099-03-14 23:59 UTC" in printed


def test_nothing_secret_is_published(released):
    everything = b"".join(read_folder(released / "course_data/exchange").values()).decode()
    secrets = ["small*low", "sorted(values)\\n", "ordered", "Chooses the median", "owner's pay"]
    secrets += ["median_follows_extremes", "right: true", "7, -2, 30", "BEGIN"]
    assert [secret for secret in secrets if secret in everything] == []


def test_the_exchange_needs_no_setting_up(released_once):
    exchange = released_once / "course_data/exchange"
    assert stat.S_IMODE(exchange.stat().st_mode) == 0o1777
    assert not (exchange / "course/inbound").stat().st_mode & (stat.S_IROTH | stat.S_IRGRP)


@pytest.mark.parametrize(
    ("path", "old", "new", "words"),
    [
        (
            NOTEBOOK,
            "ordered = sorted(values)",
            "ordered = sorted(values); values.sort()",
            "has a solution that changes values",
        ),
        (CHECKS, 'Exercise("spread")', 'Exercise("sprad")', "sprad"),
    ],
)
def test_a_failed_proof_leaves_the_earlier_release(released, path, old, new, words):
    before = published(released)
    edit(released / path, old, new)
    assert words in fairmark(released, "release", AVERAGES, fails=True)
    assert published(released) == before


def test_a_solution_that_loses_points_is_refused_with_what_was_withheld(tmp_path):
    cells = [answer("import solution\ndouble = solution.double"), graded()]
    plain_course(tmp_path, cells, files={"source/ps1/solution.py": "double = lambda x: 2 * x"})
    printed = fairmark(tmp_path, "release", "ps1", fails=True)
    assert "test_double fails here on your own solution" in printed
    assert "Withheld solution.py" in printed


def test_a_blank_that_earns_points_is_refused(tmp_path):
    plain_course(tmp_path, [answer(), graded("assert callable(double)")])
    printed = fairmark(tmp_path, "release", "ps1", fails=True)
    assert "The blank notebook earns 2 of 2 on test_double" in printed
    assert not (tmp_path / "release").exists()


def test_known_answers_that_are_graded_otherwise_are_each_named(starter):
    answers = starter / "grader_tests/1-averages/answers.py"
    edit(answers, "spread: right", "spread: wrong")
    with answers.open("a") as file:
        file.write("\n# %% median: unsorted\nmedian = lambda v: sorted(v)[len(v) // 2]\n")
        file.write("\n# %% spread: right\nspread = 0\n")
    printed = fairmark(starter, "release", AVERAGES, "--known-answers", fails=True)
    assert "grading should name unsorted, and names one_middle" in printed
    assert "a wrong answer to spread loses no points" in printed
    assert "a right answer earns 0 of 2 on spread" in printed


def test_a_right_answer_that_fails_a_visible_check_is_named(tmp_path):
    unfair = "assert double.__name__ == 'double'"
    check = cell(unfair, grade_id="check_double", tags=["skip-grading"], grade=True, points=0)
    files = {"grader_tests/ps1/answers.py": "# %% double: right\ndouble = lambda x: x + x"}
    solved = cell(answer()["source"], grade_id="double", solution=True, grade=True, points=2)
    files["grader_tests/ps1/test_it.py"] = (
        "from fairmark.checks import Exercise\ndouble = Exercise('double', hidden=[3])"
    )
    plain_course(tmp_path, [solved, check], files=files)
    printed = fairmark(tmp_path, "release", "ps1", "--known-answers", fails=True)
    assert "this answer to double also fails check_double" in printed


def test_a_graded_question_may_not_be_in_the_bank(starter):
    with (starter / "course_data/practice/1-averages.yaml").open("a") as bank:
        bank.write(
            "  - name: again\n    type: choice\n    prompt: The longest of nine waits turns out to "
            "be an hour longer than was recorded. What changes?\n    options:\n"
            "      - {text: Only the mean, right: true}\n"
            "      - {text: Nothing, mistake: none, explanation: Something does.}\n"
        )
    with pytest.raises(FairmarkError, match="cell outlier: it is also in course_data/practice"):
        build(load_course(starter), AVERAGES)


def test_a_plain_course_is_built_and_told_what_was_left_out(tmp_path):
    plain_course(tmp_path, files={"source/ps1/solution.py": "", "release/ps1/stale.txt": ""})
    printed = fairmark(tmp_path, "release", "ps1")
    assert list(read_folder(tmp_path / "release")) == ["ps1/p.ipynb"]
    assert "Withheld solution.py" in printed
    assert "c.Fairmark.files" in printed
    assert "in an exchange, since the course has no c.CourseDirectory.course_id" in printed


def test_an_unusable_exchange_is_reported_after_the_build(tmp_path):
    config = 'c.CourseDirectory.course_id = "c"\nc.Exchange.root = "nbgrader_config.py/exchange"'
    plain_course(tmp_path, config=config)
    assert "ps1 is built, but not published" in fairmark(tmp_path, "release", "ps1", fails=True)
    assert (tmp_path / "release/ps1/p.ipynb").is_file()


def test_the_source_is_never_replaced_by_its_release(tmp_path):
    plain_course(tmp_path, config='c.CourseDirectory.release_directory = "source"')
    assert "holds the source" in fairmark(tmp_path, "release", "ps1", fails=True)


def test_an_ambiguous_due_date_stops_everything(starter):
    fairmark(starter, "release", AVERAGES, "--due", "03/04/2030", fails=True)
    assert not (starter / "release").exists()


def test_a_swap_that_fails_half_way_is_undone(tmp_path, monkeypatch):
    replace_folder(tmp_path / "A", {"a": b"old"})
    rename = Path.rename

    def failing(path, target):
        if path.name == "new":
            raise OSError(28, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(FairmarkError, match="No space left"):
        replace_folder(tmp_path / "A", {"a": b"new"})
    assert read_folder(tmp_path) == {"A/a": b"old"}
