"""An `Exercise`, through release, the real grader and the students' `check`."""

import functools

import numpy as np
import pandas as pd
import pytest
from notebook_cells import cell
from release_course import plain_course

from fairmark import Checks
from fairmark.authoring.derive_from_exercises import derived
from fairmark.authoring.known_answers import simulated
from fairmark.authoring.loading import load_assignment
from fairmark.authoring.proof import misjudged
from fairmark.checks.literals import Unwritable, Writer, read
from fairmark.engine.pool import grade_all
from fairmark.files.writing import write_files
from fairmark.model.errors import FairmarkError

SOLUTIONS = {
    "median": "def median(values):\n    ordered = sorted(values)\n"
    "    if not ordered: raise ValueError('empty')\n"
    "    return (ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2",
    "centred": "def centred(values):\n    return [v - median(values) for v in values]",
    "pick": "def pick(values, rng):\n    return values[rng.integers(len(values))]",
    "scaled": "def scaled(x):\n    return factor * x",
    "middle": "middle = median([1, 2, 3, factor + 10])",
}
CHECKS = """
import pytest
from fairmark.checks import Exercise, Mistake, expect

median = Exercise("median", visible=[[9, 1, 4]], hidden=[[7, -2, 30, 5, 11], [2, 3, 5, 8]],
                  unchanged="values")
median.case("Refuses an empty list.", hidden=[[]], visible=[[]], raises=ValueError)

@median.mistake("You did not sort.")
def unsorted(values):
    return values[len(values) // 2]

@median.mistake("There are two in the middle.")
def one_middle(values):
    return sorted(values)[len(values) // 2]

centred = Exercise("centred")
centred.case("Centres.", visible=[[1, 2, 6]], hidden=[lambda rng: (list(rng.normal(size=5)),)],
             central=True, forgives=["flipped"])
centred.case("Has the right signs.", hidden=[[1, 5, 6]])
centred.case("Keeps the length.", visible=[[1, 2]], hidden=[[4, 4, 1]], view=len, weight=2)
centred.mistake(Mistake("flipped", "The sign."), ("v - median(values)", "median(values) - v"))

pick = Exercise("pick", visible=[[1, 2, 3]], hidden=[[5, 6, 7, 8]], random=True)
pick.mistake(Mistake("never_last", "The last is left out."), ("len(values)", "len(values) - 1"))

scaled = Exercise("scaled")
scaled.case("Scales.", hidden=[3, 5])
scaled.mistake(Mistake("squares", "You square it."), ("factor * x", "x * x"))
middle = Exercise("middle")

@pytest.mark.exercise("scaled")
def test_own_factor(student, solution, parameters):
    expect(student.scaled(1), parameters.factor)
    assert solution.factor == parameters.factor
"""
VARIANTS = "def draw_factor(rng):\n    return {'factor': rng.integer(3, 1000)}"


def assignment_in(root, checks):
    numbers = cell("factor = 2")
    numbers["metadata"]["tags"] = ["parameters"]
    marked = {n: f"### BEGIN SOLUTION\n{text}\n### END SOLUTION" for n, text in SOLUTIONS.items()}
    answers = [cell(t, grade_id=n, solution=True, grade=True, points=4) for n, t in marked.items()]
    files = {"grader_tests/ps1/test_all.py": checks, "grader_tests/ps1/variants.py": VARIANTS}
    return load_assignment(plain_course(root, [numbers, *answers], "", files), "ps1")


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return assignment_in(tmp_path_factory.mktemp("course"), CHECKS)


# The exercise, the answer, its score of 4, and the mistakes that it is told.
ANSWERS = [
    ("median", "from statistics import median", 4, []),
    ("median", "def median(values): pass", 0, []),
    ("median", "def median(v): return sorted(v)[len(v) // 2]", 2, ["one_middle"]),
    ("median", "import statistics\ndef median(v): v.sort(); return statistics.median(v)", 3, []),
    ("centred", "def centred(v): return (x - median(v) for x in v)", 4, []),
    ("centred", "def centred(v): return [median(v) - x for x in v]", 3, ["flipped"]),
    ("centred", "def centred(v): return v", 0, []),
    ("pick", "def pick(v, rng): return v[int(rng.random() * len(v))]", 4, []),
    ("pick", "def pick(v, rng): return rng.choice(v[:-1])", 0, ["never_last"]),
    ("pick", "import random\ndef pick(v, rng): return random.choice(v)", 0, ["foreign_rng"]),
    ("pick", "import random\ndef pick(v, r): return random.Random(0).choice(v)", 0, ["reseed"]),
    ("pick", "def pick(v, rng): return v[0]", 0, ["not_random"]),
    ("scaled", "def scaled(x): return x * factor", 4, []),
    ("scaled", "def scaled(x): return x * 2", 0, []),
    ("scaled", "def scaled(x): return x**2", 0, ["squares"]),
    ("scaled", "def scaled(x): return 9", 0, []),  # which is a square only by chance
    ("middle", "middle = median([1, 2, 3])", 0, []),
]


@pytest.fixture(scope="module")
def results(assignment):
    work = [simulated(assignment, str(n), {a[0]: a[1]}) for n, a in enumerate(ANSWERS)]
    return {int(r.student): {e.id: e for e in r.exercises} for r in grade_all(assignment, work, 1)}


@pytest.mark.parametrize("number", range(len(ANSWERS)))
def test_an_answer_gets_its_marks_and_costs_no_other_exercise(results, number):
    name, _, score, mistakes = ANSWERS[number]
    scores = {other: exercise.score for other, exercise in results[number].items()}
    assert scores == dict.fromkeys(SOLUTIONS, 4) | {name: score}
    assert [mistake.id for mistake in results[number][name].mistakes] == mistakes


def test_an_answer_that_earns_nothing_is_praised_for_nothing(results):
    failed = [e for exercises in results.values() for e in exercises.values() if not e.score]
    assert failed
    assert not [finding for e in failed for finding in e.findings if finding.passed]


def test_each_wrong_function_is_a_known_answer_that_is_told_its_own_mistake(assignment):
    assert len(derived(assignment).wrong_cells) == 5
    assert misjudged(assignment) == []


@pytest.mark.parametrize(
    ("name", "text", "score", "mistakes"), ANSWERS[:2] + ANSWERS[3:5] + ANSWERS[6:10]
)
def test_check_agrees_with_marking(assignment, tmp_path, name, text, score, mistakes):
    write_files(tmp_path, derived(assignment).files)
    namespace = {}
    exec(f"{SOLUTIONS['median']}\n{text}", namespace)
    (checked,) = Checks(tmp_path).run(namespace, name)
    assert checked.passed == (score == 4)
    assert [m.id for finding in checked.findings for m in finding.mistakes] == mistakes
    assert score or not any(finding.passed for finding in checked.findings)


def test_students_get_no_code_and_no_hidden_input(assignment):
    (text,) = derived(assignment).files.values()
    assert b"[9, 1, 4]" in text
    assert not [secret for secret in (b"sorted(", b"len(values)", b"30, 5") if secret in text]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("'scaled', visible=[1], hidden=[2]", "depends on the student's own numbers"),
        ("'median', visible=[[1]], hidden=[[2]], view=lambda x: x", "holds the code of <lambda>"),
        ("'median', visible=[(1, 2)], hidden=[[2]]", "fails on your own solution"),
    ],
)
def test_an_exercise_that_would_mislead_is_refused_with_its_line(tmp_path, arguments, told):
    checks = f"from fairmark.checks import Exercise\ne = Exercise({arguments})"
    with pytest.raises(FairmarkError, match=f"test_all.py, line 2: .*{told}"):
        derived(assignment_in(tmp_path, checks))


def test_a_visible_input_reads_back_as_it_was():
    write = Writer(lambda module: module != __name__).write
    plain = [(1,), (), {"a": {2.5, 3}}, 0.1 + 0.2, -np.inf, "é'", None, [[]]]
    assert read(write(plain)) == plain
    for array in (np.zeros((0, 3)), np.float32([[0.1, np.nan]]), np.array(["a", "bc"])):
        np.testing.assert_array_equal(read(write(array)), array, strict=True)
    columns = {"n": [1, 2], "s": ["a", None], "t": pd.to_datetime(["2020-01-01", None])}
    frame = pd.DataFrame(columns, pd.Index([7, 3], name="id"))
    pd.testing.assert_frame_equal(read(write(frame)), frame)
    assert read(write(np.random.default_rng(1))).random() == np.random.default_rng(1).random()
    assert read(write(functools.partial(np.add, 2)))(3) == 5
    with pytest.raises(Unwritable):
        write(assignment_in)
