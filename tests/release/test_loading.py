import os
import subprocess
import sys

import pytest
from release_course import AVERAGES, TESTED, answer, edit, graded, plain_course

from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.model.errors import FairmarkError
from fairmark.services.release import build
from notebook_cells import cell

BESIDE = {
    "data/week 1.csv": "1",
    "handout.pdf": "%PDF",
    "helpers.py": "import deeper",
    "deeper.py": "",
    "survey_answers.csv": "yes",
    "expected.txt": "14",
    "solution.py": "",
    "make_data.py": "",
    "Answer Key.docx": "",
    "draft.txt": "### BEGIN SOLUTION",
    "old/p.ipynb": "{}",
    "helpers.py~": "",
    ".env": "TOKEN=1",
}


@pytest.fixture
def cluttered(tmp_path):
    cells = [
        cell("import os, helpers\nopen('survey_answers.csv')  # not .env, nor solution.py"),
        cell("We will post solution.py next week.", "markdown"),
        answer(),
        graded(TESTED.replace("14", "int(open('expected.txt').read())")),
    ]
    course = plain_course(tmp_path, cells, files={f"source/ps1/{n}": t for n, t in BESIDE.items()})
    (tmp_path / "source/ps1/link.txt").symlink_to(tmp_path / "nbgrader_config.py")
    return course


def test_only_what_students_need_is_released(cluttered):
    built = build(cluttered, "ps1")
    needed = {"data/week 1.csv", "handout.pdf", "helpers.py", "deeper.py", "survey_answers.csv"}
    assert built.files.keys() == needed | {"p.ipynb"}
    assert built.beside.withheld.keys() == BESIDE.keys() - needed | {"link.txt"}
    assert built.assignment.files.keys() == needed | {"expected.txt"}


def test_listed_files_are_handed_out_from_anywhere(tmp_path):
    config = 'c.Fairmark.files = {"ps1": ["source/ps1/lib/keys.py", "shared/a.csv", "shared/more"]}'
    files = dict.fromkeys(["source/ps1/lib/keys.py", "shared/a.csv", "shared/more/b.csv"], "")
    built = build(plain_course(tmp_path, config=config, files=files), "ps1")
    assert list(built.files) == ["a.csv", "lib/keys.py", "more/b.csv", "p.ipynb"]
    assert not built.beside.withheld


def test_a_key_that_is_a_drawn_vector_asks_for_a_vector(tmp_path):
    asked = "```question\nname: here\ntype: number\nprompt: Copy <<start>>.\nanswer: start\n```"
    draw = "def draw_start(rng):\n    return {'start': [rng.integer(1, 9), 0]}"
    files = {"grader_tests/ps1/variants.py": draw}
    course = plain_course(tmp_path, [cell(asked, "markdown")], files=files)
    reply = load_assignment(course, "ps1").masters[0].cells[-1]
    assert reply.metadata["fairmark"]["question"]["vector"]
    assert reply.released.startswith("# Give 2 numbers in order")


def test_a_listed_file_must_exist(tmp_path):
    course = plain_course(tmp_path, config='c.Fairmark.files = {"ps1": ["gone.csv"]}')
    with pytest.raises(FairmarkError, match=r"lists gone\.csv for ps1"):
        load_assignment(course, "ps1")


def test_files_that_students_edit_are_starters(tmp_path):
    config = 'c.Autograde.exclude_overwriting = {"ps1": ["solution.py"]}'
    course = plain_course(tmp_path, config=config, files={"source/ps1/solution.py": "# to do"})
    assignment = load_assignment(course, "ps1")
    assert (assignment.starter_files, assignment.files) == ({"solution.py": b"# to do"}, {})


def test_the_course_is_secret_and_its_data_folders_readable(tmp_path):
    config = (
        'c.Fairmark.data_folders = ["data"]\nc.Exchange.root = "../exchange"\n'
        'c.CourseDirectory.submitted_directory = "../in"\n'
        'c.CourseDirectory.db_url = "sqlite:///../marks.db"'
    )
    course = plain_course(tmp_path / "course", config=config, files={"data/a": ""})
    confinement = load_assignment(course, "ps1").confinement
    assert confinement.readable == (course.root / "data",)
    assert {tmp_path / n for n in ("course", "exchange", "in", "marks.db")} < {*confinement.secret}


@pytest.fixture
def fingerprint(starter):
    for name in ("grader_tests/shared.py", "grader_tests/other/test_other.py", "data/big.bin"):
        (starter / name).parent.mkdir(exist_ok=True)
        (starter / name).write_text('TABLE = "course_data/table.csv"\n')
    (starter / "course_data/table.csv").write_text("1")
    (starter / "source/other").mkdir()
    (starter / "source/other/o.ipynb").write_text('{"cells": []}')
    with (starter / "nbgrader_config.py").open("a") as config:
        config.write('c.Fairmark.data_folders = ["data"]\nc.Fairmark.memory_mb = 1000\n')
    return lambda: load_assignment(load_course(starter), AVERAGES).fingerprint


@pytest.mark.parametrize(
    ("path", "old", "new", "matters"),
    [
        ("source/1-averages/averages.ipynb", '"points": 4', '"points": 5', True),
        ("source/1-averages/averages.ipynb", "(low + high) / 2", "(low + high) / 3", True),
        ("grader_tests/1-averages/test_averages.py", "as it came", "as given", True),
        ("grader_tests/1-averages/test_averages.py", "[8, 1, 3]", "[8, 2, 3]", True),
        ("grader_tests/1-averages/variants.py", "(8, 15)", "(8, 16)", True),
        ("grader_tests/shared.py", "TABLE", "FILE", True),
        ("course_data/table.csv", "1", "2", True),
        ("data/big.bin", "TABLE", "OTHER TABLE", True),
        ("nbgrader_config.py", "= 1000", "= 2000", True),
        ("data/big.bin", "TABLE", "TABLE", False),
        ("source/1-averages/averages.ipynb", '"outputs": []', '"outputs": [{}]', False),
        ("grader_tests/1-averages/answers.py", "total", "running", False),
        ("grader_tests/other/test_other.py", "TABLE", "FILE", False),
        ("course_data/practice/1-averages.yaml", "Averages", "Means", False),
        ("nbgrader_config.py", '"UTC"', '"Europe/Paris"', False),
    ],
)
def test_the_fingerprint_follows_what_decides_marks(starter, fingerprint, path, old, new, matters):
    before = fingerprint()
    edit(starter / path, old, new)
    os.utime(starter / path, (1, 1))
    assert (fingerprint() != before) == matters


def test_grading_loads_the_question_parser_and_variants_only_on_demand():
    script = "import sys, fairmark.services.grade.grade_class; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {
        "fairmark.questions.from_yaml.parse_question",
        "fairmark.authoring.variant_table",
    }


def test_loading_imports_nothing_slow(released):
    script = (
        "import sys\nfrom fairmark.bridge.config import load_course\n"
        "from fairmark.authoring.loading import load_assignment\n"
        f"load_assignment(load_course(), {AVERAGES!r})\n"
        "print(*{'nbgrader', 'nbformat', 'alembic', 'pandas', 'pytest'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=released).strip() == b""
