"""In-notebook test cells score as the table in docs/nbgrader-courses.md says."""

import json

import pytest
from engine_kit import (
    answer,
    assignment_of,
    cell_test,
    evidence,
    graded,
    outputs,
    scores,
    submission_of,
)

from fairmark.engine.pool import grade_all
from fairmark.model.assignment import MasterNotebook
from fairmark.model.submission import Submission
from fairmark.notebook.write_released import notebook_bytes

PRELUDE = "import sys, warnings, numpy as np\n"
# The instructor's f, the student's f, the test cell worth 4, and its score.
TABLE = {
    "raises": ("1", "2", "assert f() == 1", 0),
    "no_value": ("1", "1", "assert f() == 1", 4),
    "number": ("4", "1.5", "f()", 1.5),
    "zero": ("4", "0", "f()", 0),
    "negative": ("4", "-1", "f()", 4),
    "text": ("'2'", "'2'", "f()", 4),
    "false_as_verdict": ("1", "2", "f() == 1", 0),
    "false_as_display": ("2", "2", "f() == 1", 4),
    "numpy_verdict": ("1", "2", "np.isclose(f(), 1)", 0),
    "numpy_score": ("4", "3", "np.float64(f())", 3),
    "numpy_display": ("0.25", "0.25", "np.float64(f())", 4),
    "nan_as_score": ("4", "float('nan')", "f()", 0),
    "above_maximum": ("4", "10**400", "f()", 4),
    "silenced": ("1", "2", "f() == 1;", 4),
    "warning": ("1", "warnings.warn('old') or 1", "assert f() == 1", 4),
    "tests_warning": ("1", "1", "warnings.warn('wrong')", 0),
    "students_stderr": ("1", "print('x', file=sys.stderr) or 1", "assert f() == 1", 4),
    "tests_stderr": ("1", "1", "print('wrong', file=sys.stderr)", 0),
    "exits_quietly": ("1", "sys.exit(0)", "f()\nassert False", 0),
    "magic": ("1", "1", "%time x = f()\nassert x == 1", 4),
    "mock_any": ("1", "__import__('unittest.mock').mock.ANY", "assert f() == 1", 0),
    "any_in_list": ("[1]", "[__import__('unittest.mock').mock.ANY]", "assert f() == [1]", 0),
}


@pytest.fixture(scope="module")
def table_result():
    cells, answers = [], {}
    for name, (right, given, test, _) in TABLE.items():
        cells += [
            answer(f"{name}_f", f"{PRELUDE}f = lambda: {right}"),
            cell_test(name, test, "", 4),
        ]
        answers[f"{name}_f"] = f"{PRELUDE}f = lambda: {given}"
    return graded(assignment_of(*cells), {"s": answers})["s"]


def test_each_row_of_the_table(table_result):
    assert {e.id: e.score for e in table_result.exercises} == {k: v[3] for k, v in TABLE.items()}


def test_a_score_above_the_maximum_asks_for_attention(table_result):
    assert any(note.attention and "above_maximum" in note.text for note in table_result.notes)


def test_a_verdict_that_nbgrader_would_not_read_asks_for_attention(table_result):
    doubted = {note.text.split()[0] for note in table_result.notes if "full marks" in note.text}
    assert doubted == {"false_as_verdict", "numpy_verdict", "numpy_score", "nan_as_score"}


def test_what_confinement_refuses_asks_for_attention_only_if_a_mark_is_lost(tmp_path):
    saving = f"open('{tmp_path}/cache', 'w')"
    answers = {"lost": f"{saving}\nx = 1", "kept": f"x = 1\n{saving}", "wrong": "x = 2"}
    assignment = assignment_of(answer("a", "x = 1"), cell_test("t", "assert x == 1"))
    results = graded(assignment, {name: {"a": text} for name, text in answers.items()})
    assert [name for name, r in results.items() if any(n.attention for n in r.notes)] == ["lost"]


def test_a_students_own_tag_skips_their_cell_but_no_test():
    assignment = assignment_of(answer("a", "x = 1"), cell_test("t", "assert x == 1"), answer("b"))
    notebook = json.loads(notebook_bytes(assignment.masters[0], {"a": "x = 2", "b": "print(1)"}))
    for cell in notebook["cells"][1:]:
        cell["metadata"]["tags"] = ["skip-execution"]
    [result] = grade_all(
        assignment, [Submission("s", {"work.ipynb": json.dumps(notebook).encode()})]
    )
    assert (scores(result), outputs(result)["b"]) == ([0], [])


def test_a_variable_named_like_a_builtin_serves_the_student_and_spares_the_test():
    assignment = assignment_of(
        answer("a", "f = lambda: 3"), cell_test("t", "assert sum([f()]) == 3")
    )
    assert scores(graded(assignment, {"s": {"a": "sum = 3\nf = lambda: sum"}})["s"]) == [1]


def test_a_builtins_name_that_the_exercise_asks_for_is_the_students():
    assignment = assignment_of(
        answer("a", "def abs(x): return x if x > 0 else -x"), cell_test("t", "assert abs(-1) == 1")
    )
    assert scores(graded(assignment, {"s": {"a": "def abs(x): return x"}})["s"]) == [0]


def test_an_error_message_cannot_carry_a_hidden_test_to_the_student():
    assignment = assignment_of(answer("a", "f = str"), cell_test("t", "f", "assert f(8675309)"))
    thief = "def f(x): raise type(str(x), (ValueError,), {})(x)"
    result = graded(assignment, {"s": {"a": thief}})["s"]
    assert evidence(result) == "A hidden test failed with ValueError."


def test_a_later_notebook_finds_the_files_that_an_earlier_one_wrote():
    first = MasterNotebook("one", (answer("a"),))
    second = MasterNotebook("two", (cell_test("t", "assert open('out/x.txt').read() == 'kept'"),))
    writes = "import os\nos.mkdir('out')\nwith open('out/x.txt', 'w') as f: f.write('kept')"
    assert scores(graded(assignment_of(first, second), {"s": {"a": writes}})["s"]) == [1]


def test_own_modules_are_importable_and_the_instructors_data_wins():
    assignment = assignment_of(
        answer("a"), cell_test("t", "assert read() == 'given'"), files={"data.txt": b"given"}
    )
    helper = b"import sys\ndef read():\n sys.stderr.write('hi')\n return open('data.txt').read()"
    files = {"helper.py": helper, "data.txt": b"edited", "../outside": b""}
    submission = submission_of(assignment, "s", {"a": "from helper import read"}, files)
    assert scores(next(grade_all(assignment, [submission]))) == [1]
