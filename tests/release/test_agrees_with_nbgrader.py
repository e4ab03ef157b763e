"""Holds our release to what nbgrader's own commands make of the same course."""

import fairmark.bridge.faster_loading  # noqa: F401  # isort: skip

import contextlib
import json
import shutil

import nbformat
import pytest
from nbgrader.apps import NbGraderAPI
from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import ExchangeFactory
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.utils import compute_checksum
from notebook_cells import cell
from release_course import AVERAGES, answer, edit, graded, manuals_course, plain_course
from traitlets.config import Config

from fairmark.authoring.known_answers import simulated
from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.bridge.exchange_notes import DUE_FILE, read_due
from fairmark.files.listing import read_folder
from fairmark.records.gradebook import Gradebook
from fairmark.services.release import build

OWN_STEPS = """
from nbgrader.preprocessors import NbGraderPreprocessor
import nbformat

class Rename(NbGraderPreprocessor):
    def preprocess_cell(self, cell, resources, index):
        cell.source = cell.source.replace("double", "twice")
        return cell, resources

class Sign(NbGraderPreprocessor):
    def preprocess(self, nb, resources):
        nb.cells.append(nbformat.v4.new_markdown_cell("Good luck"))
        del nb.cells[-1]["id"]
        return nb, resources
"""
STOCK = "LockCells ClearSolutions ClearOutput ComputeChecksums ClearHiddenTests ComputeChecksums"
CONFIGS = {
    "markers": """
c.ClearSolutions.begin_solution_delimeter = "BEGIN SOL"
c.ClearSolutions.end_solution_delimeter = "END SOL"
c.ClearSolutions.code_stub = {"python": "# Yours\\n..."}
c.ClearSolutions.text_stub = "Write here"
c.ClearHiddenTests.begin_test_delimeter = "GIN HIDDEN"
c.CourseDirectory.release_directory = "out"
""",
    "all locked": "c.LockCells.lock_all_cells = True\nc.LockCells.lock_solution_cells = False",
    "none locked": "c.LockCells.lock_grade_cells = c.LockCells.lock_readonly_cells = False",
    "own steps": "c.GenerateAssignment.preprocessors = "
    + repr(
        [
            "own_steps.Rename",
            *(f"nbgrader.preprocessors.{name}" for name in f"{STOCK} ClearMarkScheme".split()),
            "nbgrader.preprocessors.ComputeChecksums",
            "own_steps.Sign",
        ]
    ),
}


@contextlib.contextmanager
def nbgrader_api(root):
    """What the formgrader's buttons call."""
    with contextlib.chdir(root), Gradebook(load_course(root)):  # nbgrader is slow to create one
        config = Config(load_course(root).config)
        yield NbGraderAPI(CourseDirectory(config=config), config=config)


def essentials(files):
    return {
        name: [(c["source"], c["metadata"]) for c in json.loads(data)["cells"]]
        if name.endswith(".ipynb")
        else data
        for name, data in files.items()
    }


def assert_same_release(root, name):
    course = load_course(root)
    ours = build(course, name).files
    with nbgrader_api(root) as api:
        outcome = api.generate_assignment(name)
    assert outcome["success"], outcome
    theirs = essentials(read_folder(course.folder("release", name)))
    for cells in (cells for cells in theirs.values() if isinstance(cells, list)):
        for _, metadata in cells:
            for editors_own in ("collapsed", "vscode"):
                metadata.pop(editors_own, None)
    assert essentials(ours) == theirs


def test_the_manuals_course(tmp_path):
    manuals_course(tmp_path, "ps1")
    assert_same_release(tmp_path, "ps1")


def test_autotest_is_instantiated_once_for_each_content(tmp_path):
    manuals_course(tmp_path, "ps1_autotest")
    (tmp_path / "source/ps1_autotest/problem2.ipynb").unlink()
    assert_same_release(tmp_path, "ps1_autotest")
    (kept,) = (tmp_path / ".fairmark_cache").glob("*.json")
    edit(kept, "import", "import  ")
    (master,) = load_assignment(load_course(tmp_path), "ps1_autotest").masters
    assert any("import  " in c.source for c in master.cells)


@pytest.mark.parametrize("config", CONFIGS)
def test_settings_are_honoured(tmp_path, monkeypatch, config):
    scheme = "Plot.\nBEGIN MARK SCHEME\nAxes.\nEND MARK SCHEME"
    cells = [
        cell("import math"),
        cell("Read.", "markdown", "intro", locked=True),
        answer("def double(x):\n\t###BEGIN SOLUTION\n\treturn 2 * x\n\t# END SOLUTION\n"),
        graded(),
        cell("y = 1", grade_id="whole", grade=True, solution=True, points=0.5),
        cell("Because.", "markdown", "why", grade=True, solution=True, points=1),
        cell(scheme, "markdown", "plot", task=True, locked=True, points=3),
    ]
    plain_course(tmp_path, cells, CONFIGS[config], {"own_steps.py": OWN_STEPS})
    monkeypatch.syspath_prepend(tmp_path)
    assert_same_release(tmp_path, "ps1")


def test_a_personal_notebook_is_valid_and_written_as_nbformat_would(starter):
    data = simulated(load_assignment(load_course(starter), AVERAGES), "ada", base="blank")
    notebook = nbformat.reads(data.files["averages.ipynb"], 4)
    nbformat.validate(notebook)
    MetadataValidator().validate_nb(notebook)
    assert nbformat.writes(notebook).encode() + b"\n" == data.files["averages.ipynb"]
    marked = [c for c in notebook.cells if "nbgrader" in c.metadata]
    assert [c.metadata.nbgrader.checksum for c in marked] == list(map(compute_checksum, marked))


def test_the_generate_and_release_buttons_give_our_release(released):
    ours = read_folder(released / "release")
    (released / "source/1-averages/solution.py").write_text("")
    outbound = released / "course_data/exchange/course/outbound" / AVERAGES
    shutil.rmtree(outbound)
    with nbgrader_api(released) as api:
        assert api.generate_assignment(AVERAGES)["success"]
        assert api.release_assignment(AVERAGES)["success"]
    assert read_folder(released / "release") == ours
    assert read_due(outbound / DUE_FILE).year == 2099


def test_the_generate_button_fails_loudly(starter):
    edit(starter / "source/1-averages/averages.ipynb", "=== BEGIN MARK", "=== BEGIN MARC")
    with nbgrader_api(starter) as api:
        outcome = api.generate_assignment(AVERAGES)
    assert not outcome["success"]
    assert "(typical_pay)" in outcome["log"]
    assert not (starter / "release" / AVERAGES).exists()


def test_nbgraders_own_fetch_personalises(released, monkeypatch):
    monkeypatch.chdir(released)
    config = Config(load_course().config)
    coursedir = CourseDirectory(config=config, assignment_id=AVERAGES, student_id="ada")
    factory = ExchangeFactory(config=config)
    factory.FetchAssignment(coursedir=coursedir, authenticator=Authenticator()).start()
    theirs = simulated(load_assignment(load_course(), AVERAGES), "ada", base="blank").files
    assert (released / AVERAGES / "averages.ipynb").read_bytes() == theirs["averages.ipynb"]
