import json
import re

import pytest
from click.testing import CliRunner
from notebook_cells import cell
from question_samples import CHOICE, spec

from fairmark.cli import main
from fairmark.notebook.write_released import with_checksum
from fairmark.student.unanswered import unanswered

STUB = "def double(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
CHECKS = '''
from fairmark import Checks
check = Checks()
for name in ("good", "bad", "blank"):
    @check.exercise(name)
    def doubles(student, name=name):
        """Doubles four."""
        assert getattr(student, name)(4) == 8
'''


def fetched(source, name, *, released=None, kind="code", points=0, **metadata):
    """An answer cell if it has a released text, or else a test cell."""
    is_answer = released is not None
    marks = {"grade": True, "solution": is_answer, "locked": not is_answer, "points": points}
    made = cell(source, kind, name, **marks)
    return made | {"metadata": with_checksum(metadata | made["metadata"], kind, released or source)}


def save(folder, *cells):
    kernelspec = {"name": "python3", "display_name": "Python 3"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernelspec}}
    (folder / "work.ipynb").write_text(json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 4}))
    return folder / "work.ipynb"


def check(path, *options):
    return CliRunner().invoke(main, ["check", str(path), *options])


def named(word, result):
    return re.findall(rf"(?m)^{word}  (.*)", result.output)


def test_it_agrees_with_nbgraders_validate(tmp_path):
    import fairmark.bridge.faster_loading  # noqa: F401, I001
    from nbgrader.validator import Validator

    (tmp_path / "sample_checks.py").write_text(CHECKS)
    (tmp_path / "questions.json").write_text(json.dumps({"reply": spec(CHOICE)}))
    tests = {name: f"check('{name}')" for name in ("good", "bad", "blank", "reply")}
    tests |= {"plain": "assert good(1) == 3", "partial": "0.5", "whole": "1"}
    path = save(
        tmp_path,
        cell("from sample_checks import check\nimport warnings"),
        cell("def good(x):\n    warnings.warn('noisy')\n    return 2 * x\nbad = abs"),
        cell("reply = b"),
        *(fetched(text, name, points=int("check" not in text)) for name, text in tests.items()),
    )
    result, failed = check(path), Validator().validate(str(path))["failed"]
    assert named("FAIL", result) == ["bad", "blank", "plain", "partial"]
    assert [f["source"] for f in failed] == [tests[name] for name in named("FAIL", result)]
    assert failed[0]["raw_error"] == "✗ bad: Fails its check.\n  ✗ Doubles four."
    assert "line 1: assert good(1) == 3" in result.output
    assert result.exit_code == 1


def test_it_forgives_what_grading_forgives(tmp_path):
    (tmp_path / "sample_checks.py").write_text(CHECKS)
    (tmp_path / "questions.json").write_text(json.dumps({"reply": spec(CHOICE)}))
    path = save(
        tmp_path,
        cell("from sample_checks import check\nimport sys, warnings"),
        cell("def chatty():\n    print('debugging', file=sys.stderr)"),
        fetched("answer = 'b'", "reply", released='reply = ""', fairmark={"question": {}}),
        fetched("check('reply')", "renamed"),
        fetched("import numpy\nx = numpy.log(0)", "warns", points=1),
        fetched("chatty()", "prints", points=1),
        fetched("warnings.warn('1 failed')", "objects", points=1),
        fetched("print('1 failed', file=sys.stderr)", "complains", points=1),
    )
    result = check(path)
    assert named("pass", result) == ["renamed", "warns", "prints"]
    assert named("FAIL", result) == ["objects", "complains"]
    assert "Nothing is unanswered." in result.output
    assert "A question passes if its answer can be read." in result.output


def test_it_goes_on_after_a_hang_and_a_crash(tmp_path):
    path = save(
        tmp_path,
        cell("x = 1"),
        cell("while True: pass"),
        cell("import os; os._exit(1)"),
        fetched("assert x == 1", "after", points=1),
    )
    result = check(path, "--timeout", "3")
    assert (named("FAIL", result), named("pass", result)) == (["cell 2", "cell 3"], ["after"])


def test_it_exits_with_zero_only_when_all_is_answered(tmp_path):
    done = fetched("double = lambda x: 2 * x", "double", released=STUB, points=1)
    assert check(save(tmp_path, done, fetched("assert double(1) == 2", "test"))).exit_code == 0
    result = check(save(tmp_path, fetched(STUB, "double", released=STUB, points=1)))
    assert (result.exit_code, result.output.splitlines()[-1]) == (1, "Unanswered: double")
    assert "A question" not in result.output


def test_a_file_that_is_no_notebook_is_told_so(tmp_path):
    (tmp_path / "work.ipynb").write_text("")
    assert "is empty" in check(tmp_path / "work.ipynb").output


@pytest.mark.parametrize(
    ("answer", "blank"),
    [
        (fetched(STUB + "\n\n# later", "a", released=STUB), True),
        (fetched("", "a", released=STUB), True),
        (fetched(STUB.replace("# YOUR CODE HERE", "return 2 * x"), "a", released=STUB), False),
        (fetched("YOUR ANSWER HERE\n", "a", released="YOUR ANSWER HERE", kind="markdown"), True),
        (
            fetched("YOUR ANSWER HERE\nNo.", "a", released="YOUR ANSWER HERE", kind="markdown"),
            False,
        ),
        (fetched("a = ' '", "a", released='a = ""', fairmark={"question": {}}), True),
        (fetched("a = b", "a", released='a = ""', fairmark={"question": {}}), False),
    ],
)
def test_what_is_unanswered_is_told_from_the_file_alone(tmp_path, answer, blank):
    assert unanswered(save(tmp_path, answer)) == ["a"] * blank
