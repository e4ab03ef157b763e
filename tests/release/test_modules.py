"""Solution markers in a module: students get its stub, and their own version is graded."""

import json
import shutil
import zipfile

import pytest
from release_course import answer, edit, fairmark, graded, plain_course
from served_course import Served

from fairmark.authoring.known_answers import simulated
from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.engine.pool import grade_all
from fairmark.files.listing import read_folder
from fairmark.model.errors import FairmarkError
from fairmark.model.submission import Submission
from fairmark.notebook.read_graded import answer_cells, graded_cells
from fairmark.services.release import build
from fairmark.student.unanswered import unanswered
from notebook_cells import cell

MODULE = '''"""Averages."""

def mean(values):
    ### BEGIN SOLUTION
    return sum(values) / len(values)  # sesame
    ### END SOLUTION

class Tally:
    def __init__(self):
        self.total = 0

    def add(self, x):
        ### BEGIN SOLUTION
        self.total += abs(x)
        ### END SOLUTION
'''
CHECKS = """from fairmark.checks import Exercise

mean = Exercise("mean", visible=[([1, 3],)], hidden=[([2, 4, 8],)])

@mean.mistake("You did not divide.")
def total(values):
    return sum(values)
"""
STUB = "# YOUR CODE HERE\n    raise NotImplementedError()"
CELLS = [
    cell("from stats import mean, Tally"),
    answer(),
    graded(),
    cell("Complete `mean`.", "markdown"),
    cell("", grade_id="mean", grade=True, locked=True, points=3),
    cell("t = Tally(); t.add(2); assert t.total == 2", grade_id="tally", grade=True, points=1),
    cell("Keep stats.py tidy.", "markdown", "style", task=True, locked=True, points=1),
]
CONFIG = 'c.CourseDirectory.course_id = "c"\nc.Exchange.root = "exchange"'


def module_course(root, module=MODULE):
    files = {"source/ps1/stats.py": module, "grader_tests/ps1/test_stats.py": CHECKS}
    return plain_course(root, CELLS, CONFIG, files)


def with_mean(stub):
    return stub.replace(STUB, "return sum(values) * len(values) ** -1", 1)


@pytest.fixture(scope="module")
def proved(tmp_path_factory):
    root = tmp_path_factory.mktemp("modules") / "course"
    module_course(root)
    return root, fairmark(root, "release", "ps1", "--known-answers", "--mutants")


@pytest.fixture
def root(proved, tmp_path):
    return shutil.copytree(proved[0], tmp_path / "course")


def test_students_get_the_stub_of_a_proved_and_mutated_solution(proved):
    root, said = proved
    assert "Proved: the solution earns all 6 automatic points, the blank none." in said
    assert "1 known answer" in said
    assert "stats.py, line 14, keeps 1 of 1:\n    - self.total += abs(x)\n" in said
    assert "Keeping all of their marks: 1. Keeping more than half: 0." in said
    assert STUB in (root / "release/ps1/stats.py").read_text()
    handed_out = [*read_folder(root / "release").values(), *read_folder(root / "exchange").values()]
    assert not any(b"sesame" in data or b"abs(x)" in data for data in handed_out)


def test_a_wrong_solution_is_refused(tmp_path):
    module_course(tmp_path, MODULE.replace("+=", "-="))
    assert "The solution earns 0 of 1 on tally" in fairmark(tmp_path, "release", "ps1", fails=True)


@pytest.mark.parametrize(
    ("old", "new"),
    [("        ### BEGIN SOLUTION", "        ### BEGIN SOLUTON"), ("        ### END", "# ENED")],
)
def test_a_mistyped_marker_is_refused(tmp_path, old, new):
    with pytest.raises(FairmarkError, match=r"stats\.py: .*SOLUTION"):
        build(module_course(tmp_path, MODULE.replace(old, new)), "ps1")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1"])
def test_a_module_saved_on_windows_keeps_its_text(tmp_path, encoding):
    course = module_course(tmp_path)
    text = "# coding: latin-1\n" * (encoding == "latin-1") + MODULE.replace("Averages", "Écarts")
    (tmp_path / "source/ps1/stats.py").write_text(text, encoding, newline="\r\n")
    stub = build(course, "ps1").files["stats.py"].decode(encoding)
    assert (STUB in stub, "Écarts" in stub, "sesame" in stub) == (True, True, False)


def test_what_only_a_solution_imports_and_an_unused_draft_are_withheld(tmp_path):
    course = module_course(
        tmp_path, MODULE.replace("    return sum", "    import fast; return sum")
    )
    for name, text in {"fast.py": "", "draft.py": MODULE}.items():
        (tmp_path / "source/ps1" / name).write_text(text)
    assert build(course, "ps1").beside.withheld.keys() == {"fast.py", "draft.py"}


def test_each_student_is_graded_on_their_own_module_alone(root):
    assignment = load_assignment(load_course(root), "ps1")
    stub = assignment.starter_files["stats.py"].decode()
    blank = simulated(assignment, "s", base="blank").files
    looking = "import pathlib\nprint([p.read_bytes() for p in pathlib.Path().rglob('stats*')])"
    work = {
        "wrong": blank | {"stats.py": stub.replace(STUB, "return sum(values)", 1).encode()},
        "looking": simulated(assignment, "s", {"double": looking}, "blank").files,
        "no module": {"p.ipynb": blank["p.ipynb"]},
        "only the module": {"stats.py": with_mean(stub).encode()},
    }
    submissions = [Submission(name, files) for name, files in work.items()]
    results = {result.student: result for result in grade_all(assignment, submissions, jobs=1)}
    scores = {name: tuple(e.score for e in r.exercises[:3]) for name, r in results.items()}
    assert scores == dict.fromkeys(work, (0, 0, 0)) | {"only the module": (0, 3, 0)}
    double, mean, tally, _ = results["wrong"].exercises
    assert [e.answered for e in (double, mean, tally)] == [False, True, False]
    assert [mistake.explanation for mistake in mean.mistakes] == ["You did not divide."]
    assert mean.answer.startswith('# stats.py\n"""Averages.')
    _, shown = answer_cells(graded_cells(results["wrong"].notebooks["p"]), "style", is_task=True)
    assert shown.text == mean.answer
    seen = results["looking"].notebooks["p"]
    assert (b"Averages" in seen, b"sesame" in seen) == (True, False)
    assert "stats.py was not handed in." in [note.text for note in results["no module"].notes]


def test_a_module_goes_through_the_course_server_and_outlives_an_update(root):
    with Served(root) as served:
        home = served.join("ada")
        fairmark(home, "fetch", "ps1")
        module, notebook = home / "ps1/stats.py", home / "ps1/p.ipynb"
        assert unanswered(notebook) == ["double", "Tally.add in stats.py", "mean in stats.py"]
        module.write_text(mine := with_mean(module.read_text()))
        edit(root / "source/ps1/stats.py", "Averages", "Means")
        fairmark(root, "release", "ps1")
        assert "Kept your stats.py" in fairmark(home, "fetch", "ps1")
        assert module.read_text() == mine
        assert "double, Tally.add in stats.py" in fairmark(home, "submit", "ps1")
        [attempt] = served.graded("ps1", "ada")
    assert [e.score for e in attempt.result.exercises[:3]] == [0, 3, 0]


def test_a_module_that_canvas_renamed_is_graded_and_quoted_in_feedback(root):
    given = read_folder(root / "release/ps1")
    (root / "list.csv").write_text("Student,ID,SIS User ID,SIS Login ID\nAda Byron,11,ada,ada\n")
    fairmark(root, "roster", "list.csv")
    with zipfile.ZipFile(root / "all.zip", "w") as download:
        download.writestr("byronada_11_501_p.ipynb", given["p.ipynb"])
        download.writestr("byronada_11_502_stats-1.py", with_mean(given["stats.py"].decode()))
    fairmark(root, "grade", "ps1", "--from", "all.zip")
    cells = json.loads((root / "autograded/ada/ps1/p.ipynb").read_text())["cells"]
    assert "mean: 3 out of 3" in json.dumps(cells)
    fairmark(root, "feedback", "ps1")
    page = (root / "feedback/ada/ps1/p.html").read_text()
    assert (page.count("Averages"), "sesame" in page) == (2, False)  # for mean, and for the task
