"""Libraries that a student adds are loaded ahead, and that changes nobody's work."""

import pytest
from engine_kit import answer, assignment_of, cell_test, scores, submission_of

from fairmark.engine.early_imports import not_loaded_by, students_imports
from fairmark.engine.pool import grade_all

LOOK = "import sys\nwarm = {name for name in ('pandas', 'scipy.stats') if name in sys.modules}\n"


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("import numpy as np, pandas as pd", {"pandas"}),
        ("def f():\n    from scipy import stats", {"scipy.stats"}),
        ("from matplotlib import pyplot\nimport scipy.special", {"matplotlib.pyplot"}),
        ("import pandas.tests.anything", {"pandas"}),
        ("# import pandas\npandas = 1\nimport statistics", set()),
    ],
)
def test_only_listed_modules_are_loaded_ahead(source, wanted):
    assert students_imports([source], ["data.csv"]) == wanted


def test_a_submodule_brings_its_package():
    assert not_loaded_by(["sklearn.tree", "scipy"], ["sklearn", "scipy.stats"]) == ["scipy.stats"]


def test_each_student_gets_the_libraries_that_they_import(tmp_path):
    (canary := tmp_path / "canary").touch()
    assignment = assignment_of(answer("work", "ok = True"), cell_test("test", "assert ok"))
    works = [
        ("import pandas\nok = 'pandas' in warm", {}),
        ("ok = not warm", {}),
        ("from scipy.stats import norm\nok = 'scipy.stats' in warm and norm.cdf(0) == 0.5", {}),
        ("import pandas\nok = 'pandas' in warm", {}),
        ("import pandas\nok = pandas.mine", {"pandas.py": b"mine = True"}),
        (f"import pandas\ntry:\n    open('{canary}')\nexcept OSError:\n    ok = True", {}),
    ]
    submissions = [
        submission_of(assignment, f"s{number}", {"work": LOOK + code}, files)
        for number, (code, files) in enumerate(works)
    ]
    assert [scores(result) for result in grade_all(assignment, submissions, 1)] == [[1]] * 6
