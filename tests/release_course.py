"""Small courses on disk, for the tests of releasing."""

import contextlib
import json
import shutil
from importlib.util import find_spec
from pathlib import Path
from unittest import mock

from click.testing import CliRunner
from notebook_cells import cell

from fairmark.bridge.config import load_course
from fairmark.cli import main
from fairmark.model.result import Result

AVERAGES = "1-averages"
KERNEL = {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python 3"}}
SOLVED = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
TESTED = (
    "assert double(1) == 2\n### BEGIN HIDDEN TESTS\nassert double(7) == 14\n### END HIDDEN TESTS"
)


def answer(source=SOLVED):
    return cell(source, grade_id="double", solution=True)


def graded(source=TESTED):
    return cell(source, grade_id="test_double", grade=True, locked=True, points=2)


def write_notebook(path, cells, metadata=KERNEL):
    path.parent.mkdir(parents=True, exist_ok=True)
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    path.write_text(json.dumps(notebook))


def plain_course(root, cells=None, config="", files=None):
    """An nbgrader course with one assignment, ps1."""
    write_notebook(root / "source/ps1/p.ipynb", cells or [answer(), graded()])
    (root / "nbgrader_config.py").write_text(f"c = get_config()\n{config}\n")
    for name, text in (files or {}).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return load_course(root)


def manuals_course(root, assignment):
    """The course in nbgrader's installed manual."""
    guide = Path(find_spec("nbgrader").origin).parent / "docs/source/user_guide"
    shutil.copytree(guide / "source" / assignment, root / "source" / assignment)
    shutil.copy(guide / "source/header.ipynb", root / "source")
    shutil.copy(guide / "autotests.yml", root)
    (root / "nbgrader_config.py").write_text(
        'c.IncludeHeaderFooter.header = "source/header.ipynb"\n'
    )


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def fairmark(folder, *arguments, fails=False):
    with contextlib.chdir(folder):
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert bool(done.exit_code) == fails, done.output
    return done.output


def release_unproved(folder, *arguments, fails=False):
    """`fairmark release` without its proof, which takes seconds and has tests of its own."""
    with mock.patch("fairmark.services.release._proved", return_value=(Result(""), (), ())):
        return fairmark(folder, "release", *arguments, fails=fails)
