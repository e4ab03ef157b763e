"""A downloaded notebook runs where there is only ipykernel, numpy, pandas and matplotlib."""

import json
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from fairmark.files.listing import read_folder
from fairmark.model.course import MB, Limits
from fairmark.notebook.edition_files import personal_files
from fairmark.notebook.read_submitted import read_document
from fairmark.services.serving.standalone_notebooks import self_contained

RELEASE = Path(__file__).parents[2] / "release"
EMPTY = b'{"cells": []}'
KERNEL = """
import json, sys
sys.path.append(sys.argv[1])
from IPython.core.interactiveshell import InteractiveShell
for source in json.load(sys.stdin):
    InteractiveShell.instance().run_cell(source).raise_error()
"""


@pytest.fixture(scope="module")
def bare_packages(tmp_path_factory):
    """A folder of links to the four packages and to what they require."""
    folder, seen = tmp_path_factory.mktemp("bare"), set()
    wanted = {"ipykernel", "numpy", "pandas", "matplotlib"}
    while wanted := wanted - seen:
        seen.add(name := wanted.pop())
        found = metadata.distribution(name)
        needs = map(Requirement, found.requires or ())
        wanted |= {r.name for r in needs if not r.marker or r.marker.evaluate({"extra": ""})}
        for top in {line.split(",")[0].split("/")[0] for line in found.read_text("RECORD").split()}:
            if not (folder / top).exists():
                (folder / top).symlink_to(found.locate_file(top))
    return folder


def run(packages, folder, *sources):
    command = [sys.executable, "-I", "-S", "-c", KERNEL, packages]
    done = subprocess.run(command, input=json.dumps(sources), cwd=folder, text=True, stdout=-1)
    assert done.returncode == 0, done.stdout[-3000:]
    return done.stdout


def cells_of(notebook):
    return {cell["id"]: "".join(cell["source"]) for cell in json.loads(notebook)["cells"]}


def own_files(name):
    return personal_files(read_folder(RELEASE / name, ("__pycache__",)), "0123abcd")


@pytest.mark.parametrize("name", ["1-one-step", "3-samplers"])
def test_the_checks_of_our_course_run_after_the_set_up_cell(bare_packages, tmp_path, name):
    (notebook,) = self_contained(name, own_files(name)).values()
    cells = cells_of(notebook)
    specs = json.loads(own_files(name)["questions.json"])
    typed = "".join(f"{q} = '1/4'\n" for q in specs)
    reveals = [f"check.reveal({q!r})" for q, spec in specs.items() if "source" in spec]
    first = cells["fairmark-set-up"], cells["setup"], typed
    said = run(bare_packages, tmp_path, *first, "check()", *reveals)
    assert said.count("Your prediction: ") == len(reveals)
    assert "It is marked after you submit" in said
    assert "○" in said
    assert "ModuleNotFoundError" not in said


def test_set_up_renews_given_files_keeps_changed_ones_and_names_large_ones(bare_packages, tmp_path):
    def download(text):
        files = {"p.ipynb": EMPTY, "given.py": text, "mine.py": text, "big.csv": bytes(3 * MB)}
        made = self_contained("ps1", files)
        assert set(made) == {"p.ipynb", "big.csv"}
        return cells_of(made["p.ipynb"])["fairmark-set-up"]

    edit = "open('mine.py', 'w').write('my work')"
    said = run(bare_packages, tmp_path, download(b"old"), edit, download(b"new"))
    assert (tmp_path / "ps1/given.py").read_text() == "new"
    assert (tmp_path / "ps1/mine.py").read_text() == "my work"
    assert "Kept your mine.py" in said
    assert "Download big.csv" in said


def test_the_grader_reads_all_but_the_set_up_even_in_the_same_cell():
    files = own_files("1-one-step")
    downloaded = self_contained("1-one-step", files)["one_step.ipynb"]
    plain = read_document(files["one_step.ipynb"], Limits())
    assert read_document(downloaded, Limits()) == plain
    notebook = json.loads(downloaded)
    notebook["cells"][0]["source"] += ["\nimport math"]
    cells = read_document(json.dumps(notebook).encode(), Limits()).cells
    assert (cells[0].source, cells[1:]) == ("import math", plain.cells)
