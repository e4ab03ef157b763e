"""`fairmark release --mutants` lists the small faults that an assignment's checks let through."""

import ast

import pytest
from release_course import answer, fairmark, graded, plain_course

from fairmark.authoring import grade_mutants
from fairmark.authoring.mutate_code import mutations
from notebook_cells import cell

COUNTING = """def double(x):
    calls = 1
    ### BEGIN SOLUTION
    total = 0
    while x > 0:
        x -= 1
        total += 2
    return abs(total)
    ### END SOLUTION"""


def changed_lines(code):
    return {mutation.after for mutation in mutations(code, range(99))}


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("w = w - eta * g", "w = w + eta * g"),
        ("é = 'é', a * b ** 2", "é = 'é', a / b ** 2"),
        ("y = len(x) * 2", "y = (len(x) - 1) * 2"),
        ("for i in range(1, n): f(i)", "for i in range(1, n - 1): f(i)"),
        ("%matplotlib inline\nrng.shuffle(x)", "pass"),
        ("def f(x):\n    return (x\n        % 2)", "return 0"),
        ("m = X.mean(axis=0)", "m = X.mean()"),
    ],
)
def test_the_usual_slips_are_made(code, fault):
    assert fault in changed_lines(code)


def test_each_mutation_is_other_python():
    trees = [ast.dump(ast.parse(m.text)) for m in mutations(COUNTING, range(99))]
    assert len({*trees, ast.dump(ast.parse(COUNTING))}) == len(trees) + 1 > 10


def test_what_bears_on_no_result_is_left_alone():
    assert not changed_lines('def f(x: A[1]):\n    "Doc."\n    print(x + 1)\n    y = f"{x - 1}"')


def test_faults_that_test_cells_miss_are_listed_though_others_never_end(tmp_path):
    later = [
        cell("def quadruple(x):\n    return double(double(x))", grade_id="four", solution=True),
        cell("assert quadruple(2) == 8", grade_id="test_four", grade=True, points=9),
        cell("unused = 1 + 1", grade_id="unused", solution=True),
    ]
    plain_course(tmp_path, [answer(COUNTING), graded(), *later])
    listed = fairmark(tmp_path, "release", "ps1", "--mutants").partition("Graded ")[2]
    assert listed.splitlines()[1:] == [
        "  double, line 7, keeps 2 of 2:",
        "    - total += 2",
        "    + total -= 2",
        "  double, line 8, keeps 2 of 2:",
        "    - return abs(total)",
        "    + return total",
        "Where a change makes the code wrong, add a check or an input that shows it.",
        "No automatic mark rests on the solution in: unused, line 1.",
    ]


def test_a_fault_that_hidden_checks_charge_little_for_is_listed(tmp_path, monkeypatch):
    checks = """import pytest
pytestmark = pytest.mark.exercise("double")
@pytest.mark.parametrize("x", [0, 0.0, 4])
def test_doubles(student, x):
    assert student.double(x) == 2 * x
"""
    solved = answer() | {"metadata": graded()["metadata"]}
    solved["metadata"]["nbgrader"] |= {"grade_id": "double", "solution": True, "points": 3}
    plain_course(tmp_path, [solved], files={"grader_tests/ps1/test_it.py": checks})
    monkeypatch.setattr(grade_mutants, "MOST_MUTANTS", 4)
    output = fairmark(tmp_path, "release", "ps1", "--mutants")
    assert "Graded 4 mutants of 5 possible. Keeping all of their marks: 0." in output
    assert "  double, line 3, keeps 2 of 3:\n    - return 2 * x\n" in output
