"""The course server keeps what it gives a receipt for, and grades it at once."""

import base64

import pytest
from checked_course import FILES, HALF_RIGHT, RIGHT, processes_using, scores_in, wait_until
from notebook_cells import cell
from release_course import answer, edit, fairmark, graded, plain_course, release_unproved
from served_course import Served, submit_code

HANGS = "import time\ntime.sleep(1000)"
CONFIG = """
c.Fairmark.early_looks = {"ps1": 2}
c.Fairmark.cell_seconds = 500
c.Fairmark.late_percent_per_day = 50
"""
QUESTION = "```question\nname: total\ntype: number\nprompt: Add 3 and 4.\nanswer: 7\n```"


def released(root, config=CONFIG):
    exercise = cell(answer()["source"], grade_id="double", solution=True, grade=True, points=2)
    plain_course(root, [exercise, graded(), cell(QUESTION, "markdown")], config, FILES)
    release_unproved(root, "ps1", "--due", "2100-01-01")
    return root


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served(released(tmp_path_factory.mktemp("arrival") / "course")) as served:
        yield served


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """Submit waits for its verdict however slow this machine is."""
    monkeypatch.setattr("fairmark.services.submit._PAUSES", [0.3] * 10 + [1] * 180)


def score(served, student):
    return scores_in(served.root)[student]


def test_a_student_hears_of_visible_checks_and_of_nothing_hidden(served):
    home = served.join("ada")
    assert "Visible checks that fail: test_double." in submit_code(home, "double = abs")
    assert "fails test_double" in fairmark(home, "fetch")
    # Right for the visible test alone, so the cell's hidden part and both hidden checks fail.
    assert "No visible check fails." in submit_code(home, "def double(x): return 2")
    assert score(served, "ada") == 0
    link = served.invite("ada")
    (offer,) = served.post("assignments/list", link).json()
    assert (offer["verdict"]["hidden"], offer["has_feedback"]) == (None, False)
    assert served.post("assignments/feedback", link, {"name": "ps1"}).json()["pages"] == {}


def test_early_looks_are_counted_and_tell_of_no_question_and_no_value(served):
    home = served.join("bea")
    first = submit_code(home, HALF_RIGHT, "--look", total="7")
    assert "passes  double: Doubles a positive number." in first
    assert "fails   double: Doubles a negative number." in first
    assert "total" not in first
    assert "-6" not in first.partition("visible")[2]
    assert "with --look: 1." in fairmark(home, "submit", "ps1", "--look")  # the same work is free
    assert "with --look: 0." in submit_code(home, RIGHT, "--look")
    third = submit_code(home, f"{RIGHT}\n# again", "--look", fails=True)
    assert "Submitted ps1" in third
    assert "no early look left" in third
    config = served.root / "nbgrader_config.py"
    before = config.read_text()
    config.write_text(f"{before}\nc.Fairmark.early_looks = {{}}\n")
    try:
        assert "ps1 has no early looks" in fairmark(home, "submit", "ps1", "--look", fails=True)
    finally:
        config.write_text(before)


def test_a_retried_submit_counts_once_and_nothing_sent_can_date_the_work(served):
    link = served.invite("cat")
    files = served.post("assignments/fetch", link, {"name": "ps1"}).json()["files"]
    forged = {"timestamp.txt": b"2001-01-01 00:00:00 UTC", "sub/nbgrader_config.py": b"exit()"}
    files |= {name: base64.b64encode(data).decode() for name, data in forged.items()}
    replies = [
        served.post("assignments/submit", link, {"name": "ps1", "files": files}) for _ in "12"
    ]
    (when,) = {reply.json()["submitted"] for reply in replies}
    (attempt,) = served.graded("ps1", "cat")
    assert attempt.submitted.isoformat().replace("+00:00", "Z") == when
    assert not list(served.root.rglob("sub/nbgrader_config.py"))


def test_a_mended_check_is_used_at_once_and_grade_finds_nothing_left_to_do(served):
    home = served.join("dan")
    submit_code(home, RIGHT)
    served.graded("ps1", "dan")
    assert score(served, "dan") == 4
    checks = served.root / "grader_tests/ps1/test_double.py"
    before = checks.read_text()
    edit(checks, "NEGATIVE), -6)", "NEGATIVE), -6)\n    assert student.double('a') == 'aa'")
    try:
        submit_code(home, "def double(x): return 2.0 * x")
        served.graded("ps1", "dan", attempts=2)
        assert score(served, "dan") == 3
        grades = fairmark(served.root, "grades", "ps1", "--json")
        (served.root / "autograded/dan/ps1/p.ipynb").write_text("untouched")
        fairmark(served.root, "grade", "ps1", "--student", "dan")
        assert fairmark(served.root, "grades", "ps1", "--json") == grades
        assert (served.root / "autograded/dan/ps1/p.ipynb").read_text() == "untouched"
    finally:
        checks.write_text(before)


def test_hanging_code_holds_up_nobody_and_a_kill_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("fairmark.services.submit._PAUSES", ())
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    with Served(released(tmp_path / "course")) as served:
        eve, fay = served.join("eve"), served.join("fay")
        for number in range(4):
            submit_code(eve, f"{HANGS}\n# {number}")
        submit_code(fay, RIGHT)
        served.graded("ps1", "fay")
        fairmark(served.root, "grade", "ps1", "--student", "fay")  # it does not wait for eve either

        submit_code(fay, HALF_RIGHT)
        served.kill()
        assert "did not answer" in fairmark(fay, "submit", "ps1", fails=True)
        wait_until(lambda: not processes_using(temporary))
        served.start()
        assert "They count once" in fairmark(fay, "submit", "ps1")
        assert [attempt.score for attempt in served.graded("ps1", "fay", attempts=2)] == [4, 3]
    wait_until(lambda: not processes_using(temporary))
    # Stopping is no verdict on the code that was running.
    assert [attempt.result for attempt in served.graded("ps1", "eve", attempts=0)] == []


def test_on_postgresql_late_work_is_charged_and_is_graded_without_the_server(
    tmp_path, postgres_url
):
    root = released(tmp_path / "course", f"{CONFIG}c.CourseDirectory.db_url = {postgres_url!r}")
    release_unproved(root, "ps1", "--due", "2001-01-01")
    with Served(root) as served:
        gus, hal = served.join("gus"), served.join("hal")
        extended = fairmark(root, "extend", "ps1", "hal", "--until", "2100-01-01")
        assert "tell them yourself" not in extended
        assert "It was due" in submit_code(gus, RIGHT)
        (root / "source/ps1/p.ipynb").rename(aside := root / "p.ipynb")
        (root / "source/ps1/p.ipynb").write_text("half saved")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("fairmark.services.submit._PAUSES", ())
            assert "It was due" not in submit_code(hal, RIGHT)
        wait_until(lambda: "hal's ps1 is kept, and waits" in served.log.read_text())
    aside.replace(root / "source/ps1/p.ipynb")
    fairmark(root, "grade", "ps1")
    assert scores_in(root) == {"gus": 0, "hal": 4}
