"""What a prompt shows reaches students, and answers never do."""

import contextlib
import io
import json
import sqlite3
import zipfile

import pytest
from release_course import SOLVED, TESTED, answer, fairmark, graded, plain_course

from fairmark.services.release import build
from notebook_cells import cell


def zipped(name, text):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        writer.writestr(name, text * 9)
    return archive.getvalue()


def empty_database():
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.execute("create table notes (text)")
        return database.serialize()


SECRETS = {
    "source/ps1/model.py": SOLVED.encode(),
    "shared/quiet.py": SOLVED.lower().encode(),
    "source/ps1/wide.txt": SOLVED.encode("utf-16"),
    "source/ps1/mistyped.py": SOLVED.replace("BEGIN SOLUTION", "BEGIN SOLUTON").encode(),
    "source/ps1/backup.zip": zipped("old/model.py", SOLVED),
    "shared/unmarked.ipynb": json.dumps({"cells": [answer("double = abs")]}).encode(),
    "shared/exported.md": b"```question\nprompt: Why?\nanswer: 7\n```",
    "shared/copied_checks.py": b"@pytest.mark.exercise('double')\ndef test(student): ...",
    "grader_tests/wanted.csv": b"14",
    "submitted/ada/ps0/work.py": b"double = abs",
    "gradebook.db": empty_database(),
}


@pytest.mark.parametrize("route", ["file", "folder", "link"])
def test_no_route_releases_a_secret(tmp_path, route):
    links = {f"file{n}{name[name.rindex('.') :]}": name for n, name in enumerate(SECRETS)}
    listed = {"file": list(SECRETS), "folder": ["."], "link": []}[route]
    prompt = cell(" ".join(f"[file]({link})" for link in links), "markdown")
    config = f"c.Fairmark.files = {{'ps1': {listed}}}"
    course = plain_course(tmp_path, [prompt, answer(), graded()], config)
    for link, name in links.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(SECRETS[name])
        (tmp_path / "source/ps1" / link).symlink_to(tmp_path / name)
    released = build(course, "ps1").files.values()
    assert [name for name, data in SECRETS.items() if data in released] == []
    assert not any(b"return 2 * x" in data for data in released)


def test_no_message_advises_handing_out_a_solution(tmp_path):
    cells = [cell("import model"), answer(), graded()]
    plain_course(tmp_path, cells, files={"source/ps1/model.py": TESTED})
    said = fairmark(tmp_path, "release", "ps1", fails=True)
    assert "Withheld model.py: it holds a solution" in said
    assert "c.Fairmark.files" not in said


def test_a_listed_folder_and_a_model_answer_give_nothing_away(tmp_path):
    model = "BEGIN SOLUTION\n![](plot.png)\nEND SOLUTION"
    written = cell(model, "markdown", "why", grade=True, solution=True, points=1)
    files = dict.fromkeys(["source/ps1/plot.png", "kit/a.csv", "kit/solution.py", "kit/.env"], "")
    course = plain_course(tmp_path, [written], "c.Fairmark.files = {'ps1': ['kit']}", files)
    assert list(build(course, "ps1").files) == ["kit/a.csv", "p.ipynb"]


def test_a_module_that_only_the_solution_imports_stays_behind(tmp_path):
    files = {"source/ps1/reference.py": "double = lambda x: 2 * x"}
    plain_course(tmp_path, [answer("from reference import double"), graded()], files=files)
    assert "only your solutions import it" in fairmark(tmp_path, "release", "ps1")
    assert not (tmp_path / "release/ps1/reference.py").exists()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("![](solution_plot.png)", "solution_plot.png"),
        ('![x](./figures/key%20idea.png "A title")', "figures/key idea.png"),
        ("<IMG width=9 SRC='hidden_layers.svg'>", "hidden_layers.svg"),
        ("See the [rubric][1].\n\n[1]: rubric.pdf#page=2", "rubric.pdf"),
        ("![](.assets/a.png)", ".assets/a.png"),
        ("[Read first](extra/primer.ipynb)", "extra/primer.ipynb"),
        ("![](common/logo.png)", "common/logo.png"),
    ],
)
def test_what_a_prompt_shows_or_links_is_released(tmp_path, text, name):
    course = plain_course(tmp_path, [cell(text, "markdown")], files={"common/other.png": ""})
    (tmp_path / "source/ps1/common").symlink_to(tmp_path / "common")
    (tmp_path / "source/ps1" / name).parent.mkdir(exist_ok=True)
    (tmp_path / "source/ps1" / name).write_text("{}")
    assert build(course, "ps1").files.keys() == {"p.ipynb", name}


@pytest.mark.parametrize(
    "code",
    ["sys.path.append('lib')\nimport tools", "import_module('lib.tools')", "!pytest -q lib"],
)
def test_a_module_that_students_run_is_released(tmp_path, code):
    course = plain_course(tmp_path, [cell(code)], files={"source/ps1/lib/tools.py": ""})
    assert "lib/tools.py" in build(course, "ps1").files
