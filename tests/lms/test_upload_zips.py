import pytest
from lms_course import BRIGHTSPACE, CANVAS, MOODLE, LmsCourse, packed, unpacked
from release_course import AVERAGES, edit, fairmark, release_unproved

from fairmark.authoring.known_answers import simulated
from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.notebook.variants import token_of
from fairmark.records.compute_grades.assignment_grades import read_grades


@pytest.mark.parametrize(
    ("roster", "prefix", "returned"),
    [
        (
            MOODLE,
            "Jürgen Müller_9_assignsubmission_file/",
            "Jürgen Müller_9_assignsubmission_file_/",
        ),
        (
            MOODLE,
            "Jürgen Müller_9_assignsubmission_file_",
            "Jürgen Müller_9_assignsubmission_file_/",
        ),
        (BRIGHTSPACE, *["31-5 - Jürgen Müller - Oct 10, 2025 1022 AM/"] * 2),
        (CANVAS, "ps1_jmuller_attempt_2025-01-01-10-00-00_", "jmuller/"),
    ],
    ids=["moodle", "flat moodle", "brightspace", "blackboard"],
)
def test_feedback_goes_back_in_the_shape_that_the_work_came_in(lms, roster, prefix, returned):
    lms.roster(roster)
    lms.download({f"{prefix}p.ipynb": lms.work("a")})
    lms.hand_in("ada")
    lms.grade()
    lms.fairmark("feedback", "ps1", "--zip", "back.zip")
    assert set(unpacked(lms.root / "back.zip")) == {f"{returned}p.html", "ada/p.html"}


def test_a_corrected_match_sends_nobody_another_s_feedback(lms):
    lms.roster("id,name\njd,Jane Doe\n")
    files = {"Jane Doe_7_assignsubmission_file/p.ipynb": lms.work("a")}
    lms.download(files)
    lms.roster("id,name,Moodle participant\njd2,Jane Doe,7\n")
    assert "jd was earlier given the work of jd2" in lms.download(files)
    lms.fairmark("feedback", "ps1", "--zip", "back.zip")
    assert set(unpacked(lms.root / "back.zip")) == {
        "Jane Doe_7_assignsubmission_file_/p.html",
        "jd/p.html",
    }


def test_a_class_without_an_exchange_gets_its_own_numbers(tmp_path):
    fairmark(tmp_path, "init", "course")
    root, home = tmp_path / "course", tmp_path / "home"
    (root / "canvas.csv").write_text(CANVAS, "utf-8")
    fairmark(root, "roster", "canvas.csv")
    release_unproved(root, AVERAGES, "--no-publish", "--zip", tmp_path / "a (1).zip")
    handout = unpacked(tmp_path / "a (1).zip")
    assert b"your username" in handout["READ-ME-FIRST.txt"]
    assert not any(b"BEGIN SOLUTION" in data for data in handout.values())

    notebook = home / AVERAGES / "averages.ipynb"
    notebook.parent.mkdir(parents=True)
    notebook.write_bytes(handout[f"{AVERAGES}/averages.ipynb"])  # unpacked by hand, and untouched
    fairmark(home, "fetch", "../a (1).zip", "--student", "jdoe")
    course = load_course(root)
    own = simulated(load_assignment(course, AVERAGES), "jdoe", base="blank").files[notebook.name]
    assert notebook.read_bytes() == own

    notebook.write_bytes(own + b"\n")
    assert "Nothing to update" in fairmark(home, "fetch", "../a (1).zip", "--student", "jdoe")
    (root / "all.zip").write_bytes(packed({"doe_42_1_averages-1.ipynb": notebook.read_bytes()}))
    fairmark(root, "grade", AVERAGES, "--from", "all.zip")
    [grade] = [g for g in read_grades(course, AVERAGES) if g.attempts]
    assert (grade.variant, grade.attention) == (token_of(AVERAGES, "jdoe"), ())


def test_numbers_in_a_zip_count_as_sent(tmp_path):
    fairmark(tmp_path, "init", "course")
    root = tmp_path / "course"
    release_unproved(root, AVERAGES, "--no-publish", "--zip", "a.zip")
    edit(root / "grader_tests" / AVERAGES / "variants.py", "integer(50, 65)", "integer(30, 45)")
    assert "no longer gives the numbers" in release_unproved(root, AVERAGES, fails=True)


@pytest.mark.parametrize("name", ["../up.py", "a/../../up.py", "up.py"])
def test_fetch_writes_only_an_assignment_s_folder(tmp_path, name):
    (tmp_path / "home").mkdir()
    (tmp_path / "a.zip").write_bytes(packed({name: ""}))
    assert "not the folder of one" in fairmark(tmp_path / "home", "fetch", "../a.zip", fails=True)
    assert not list(tmp_path.rglob("up.py"))


def test_the_whole_round_runs_on_postgresql(tmp_path, postgres_url, monkeypatch):
    lms = LmsCourse(tmp_path, postgres_url)
    monkeypatch.setattr("fairmark.services.grade.grade_class._local_engine", lms.engine)
    for _ in range(2):
        lms.roster(CANVAS)
        lms.download({"doejane_42_9001_p.ipynb": lms.work("b")})
    lms.fairmark("feedback", "ps1", "--zip", "back.zip")
    assert list(unpacked(tmp_path / "back.zip")) == ["doejane_42_9001_p.ipynb"]
    assert lms.into(CANVAS)[0] == CANVAS.replace("jdoe,A,,", "jdoe,A,2,").encode()
