"""From a real submission to nbgrader's own `fetch_feedback`."""

import contextlib
import os
import shutil
import stat
import subprocess
import sys
from copy import deepcopy
from datetime import UTC, datetime, timedelta

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from reported_course import PIXEL, write_course

import fairmark
import fairmark.bridge.faster_loading
from fairmark.authoring.known_answers import simulated
from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.cli import main
from fairmark.model.grade import Mark
from fairmark.records.gradebook import Gradebook
from fairmark.services.feedback import return_feedback
from fairmark.services.grade.grade_class import grade

DRAWS = f"""from IPython.display import display
display({{"image/png": "{PIXEL}"}}, raw=True)
def double(x):
    return 3 * x"""
NAMES = {"ada": {}, "bob": {"sums.ipynb": "sums (final) é.ipynb"}}


def nbgrader_exchange(course, action, student):
    from nbgrader.auth import Authenticator
    from nbgrader.coursedir import CourseDirectory
    from nbgrader.exchange import default

    home = course.root / "students" / student
    directory = CourseDirectory(course_id=course.id, assignment_id="hw", student_id=student)
    step = getattr(default, action)(coursedir=directory, authenticator=Authenticator())
    step.root, step.cache = str(course.exchange), str(home / "cache")
    step.assignment_dir = str(home)
    step.start()
    return home / "hw"


def work_of(course, student, folder):
    answers = {name: DRAWS.replace("double", name) for name in ("double", "tables")}
    answers["why"] = f"Because {student} says so."
    folder.mkdir(parents=True)
    for name, data in simulated(load_assignment(course, "hw"), student, answers).files.items():
        (folder / NAMES.get(student, {}).get(name, name)).write_bytes(data)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = load_course(write_course(tmp_path_factory.mktemp("course"), ("sums", "tables")))
    (course.exchange / course.id / "inbound").mkdir(parents=True)
    work_of(course, "eve", course.folder("submitted", "hw", "eve"))
    shutil.copytree(course.folder("submitted", "hw", "eve"), course.exchange / "maths/outbound/hw")
    for student in NAMES:
        work_of(course, student, course.root / "students" / student / "hw")
        nbgrader_exchange(course, "ExchangeSubmit", student)
    grade(course, "hw", jobs=1)
    return course


@pytest.fixture
def course(graded):
    """The graded class, with no feedback yet."""
    folders = [graded.root / "feedback", graded.exchange / "maths/feedback"]
    for folder in (*folders, *graded.root.glob("students/*/hw/feedback")):
        shutil.rmtree(folder, ignore_errors=True)
    return graded


def fetched(course, student):
    folder = nbgrader_exchange(course, "ExchangeFetchFeedback", student)
    return {path.name: path.read_text() for path in folder.glob("feedback/*/*.html")}


def run(course, *arguments):
    with contextlib.chdir(course.root):
        return CliRunner().invoke(main, arguments, catch_exceptions=False)


def run_nbgrader(course, *arguments):
    command = [sys.executable, "-c", "import fairmark.bridge.faster_loading, nbgrader.__main__"]
    return subprocess.run([*command, *arguments], cwd=course.root, capture_output=True, text=True)


def test_nbgrader_fetches_each_students_own_pages_whatever_they_named_them(course):
    done = return_feedback(course, "hw")
    assert (done.returned, done.kept) == (["ada", "bob"], ["eve"])
    sums, tables = (path.read_text() for path in done.pages["bob"])
    assert fetched(course, "bob") == {"sums (final) é.html": sums, "tables.html": tables}
    assert "Because bob says so." in sums
    assert "Because ada says so." in fetched(course, "ada")["sums.html"]


def test_a_page_shows_the_students_figure_and_nothing_hidden(course):
    for path in return_feedback(course, "hw", ["ada"]).pages["ada"]:
        page = BeautifulSoup(path.read_text(), "html.parser")
        assert [image["src"] for image in page.find_all("img")] == [
            f"data:image/png;base64,{PIXEL}"
        ]
        assert "return 3 * x" in page.get_text()
        assert "SECRET" not in str(page)
        assert "1234" not in str(page)


@pytest.mark.parametrize("umask", [0, 0o077])
def test_only_the_secret_opens_a_page(course, umask):
    before = os.umask(umask)
    try:
        return_feedback(course, "hw")
    finally:
        os.umask(before)
    outbox = course.exchange / "maths/feedback"
    assert stat.S_IMODE(outbox.stat().st_mode) == 0o711
    assert [stat.S_IMODE(page.stat().st_mode) for page in outbox.iterdir()] == [0o644] * 8


def test_a_new_mark_replaces_the_returned_page(course):
    return_feedback(course, "hw", ["ada"])
    with Gradebook(course) as gradebook:
        gradebook.set_marks("hw", [Mark("ada", "sums", "why", 2, "Well argued.")])
    return_feedback(course, "hw", ["ada"])
    assert "Well argued." in fetched(course, "ada")["sums.html"]
    assert fetched(course, "bob") == {}


def test_without_an_exchange_it_says_where_the_pages_are(course, tmp_path):
    copy = load_course(shutil.copytree(course.root, tmp_path / "copy"))
    shutil.rmtree(copy.exchange)
    result = run(copy, "feedback", "hw")
    assert f"3 students in {copy.root}/feedback/STUDENT/hw" in result.output
    assert "pass their pages on yourself: ada, bob, eve." in result.output
    assert not copy.exchange.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["feedback", "hw", "--student", "zoe"], "No work of zoe on hw is graded"),
        (["feedback", "hx"], "There is no assignment hx"),
        (["report", "hx"], "There is no assignment hx"),
    ],
)
def test_a_wrong_name_gets_a_message(course, arguments, message):
    result = run(course, *arguments)
    assert (result.exit_code, message in result.output) == (1, True)


def test_nbgraders_own_commands_give_our_pages(course):
    for command in ("generate_feedback", "release_feedback"):
        result = run_nbgrader(course, command, "hw", "--student", "bob")
        assert result.returncode == 0, result.stderr
    by_nbgrader = fetched(course, "bob")
    return_feedback(course, "hw", ["bob"])
    assert len(by_nbgrader) == 2
    assert by_nbgrader == fetched(course, "bob")


def test_the_formgraders_button_gives_our_page(course):
    from nbgrader.apps.api import NbGraderAPI

    with contextlib.chdir(course.root):
        result = NbGraderAPI(config=deepcopy(course.config)).generate_feedback("hw", "ada")
    assert result["success"], result
    assert "fairmark-score" in (course.folder("feedback", "hw", "ada") / "sums.html").read_text()


def test_nbgraders_buttons_are_held_too(course, tmp_path):
    from nbgrader.apps.api import NbGraderAPI

    copy = load_course(shutil.copytree(course.root, tmp_path / "copy"))
    with contextlib.chdir(copy.root):
        api = NbGraderAPI(config=deepcopy(copy.config))
        assert api.generate_feedback("hw")["success"]
        with Gradebook(copy) as gradebook:
            gradebook.register(load_assignment(copy, "hw"), datetime.now(UTC) + timedelta(days=1))
        for result in (api.release_feedback("hw"), api.generate_feedback("hw", "ada")):
            assert not result["success"]
            assert "fairmark feedback hw --now" in result["log"]
    assert not list(copy.exchange.rglob("*.html"))


def test_nbgrader_fails_loudly_on_work_that_we_did_not_grade(course, tmp_path):
    copy = load_course(shutil.copytree(course.root, tmp_path / "copy"))
    shutil.copytree(copy.root / "autograded/ada", copy.root / "autograded/zoe")
    result = run_nbgrader(copy, "generate_feedback", "hw", "--student", "zoe")
    assert result.returncode != 0
    assert "No work of zoe" in result.stderr
    assert not list(copy.root.glob("feedback/zoe/**/*.html"))


def test_feedback_does_not_pay_for_importing_nbgrader(course):
    script = (
        "import sys; from fairmark.cli import main; main(['feedback', 'hw'], standalone_mode=False)"
    )
    command = [sys.executable, "-c", f"{script}; print(*sys.modules)"]
    modules = subprocess.check_output(command, cwd=course.root, text=True).split()
    assert "fairmark.reports.feedback_page" in modules
    assert not {"nbgrader", "nbformat", "pandas"} & set(modules)


def test_the_report_is_a_page_and_tables(course):
    result = run(course, "report", "hw")
    path = course.root / "course_data/reports/hw.html"
    assert str(path) in result.output
    assert "Mastery by concept" in path.read_text()
    tables = fairmark.report("hw", course=course.root)
    assert tables.exercises.set_index("exercise").difficulty["test_double"] == 1
    assert tables.exercises.discrimination.isna().all()
    assert tables.distribution.students.sum() == 3
    assert list(tables.similar.columns) == ["assignment", "student", "other", "exercises", "shared"]


def test_a_course_with_nothing_graded_has_empty_tables(tmp_path):
    tables = fairmark.report(course=write_course(tmp_path))
    assert [len(table) for table in vars(tables).values()] == [0] * 7
