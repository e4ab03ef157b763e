"""A number copied from a classmate or from the worked example is seldom or never right."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from course_material import graded, key, variants

ASSIGNMENTS = sorted(path.name for path in Path(__file__).parents[2].glob("source/[1-9]*"))
# (1 - 1/n)^n hardly moves with n, so few values differ in three figures.
MOST_SHARED = {"fraction_missed": 0.12}


def keys(name, question):
    """Each variant's key, to the three figures that a student must give."""
    exact = (np.ravel(key(graded(name)[question], numbers)) for numbers in variants(name))
    return [tuple(float(f"{entry:.3g}") for entry in entries) for entries in exact]


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_two_students_seldom_share_a_key(name):
    for question in (q for q, spec in graded(name).items() if spec["type"] == "number"):
        counts = np.array(list(Counter(keys(name, question)).values()))
        assert np.sum((counts / counts.sum()) ** 2) < MOST_SHARED.get(question, 0.1), question


@pytest.mark.parametrize(
    ("name", "question", "worked"),
    [
        ("1-one-step", "risk", (3,)),
        ("1-one-step", "average_mean", (3,)),
        ("1-one-step", "v_by_hand", (-4, -2)),
        ("1-one-step", "next_by_hand", (1.4, -0.8)),
        ("1-one-step", "v_table", (1, -3)),
        ("1-one-step", "objective_slope", (-2,)),
        ("2-descent", "direction", (-0.6, -0.8)),
        ("2-descent", "steepest_slope", (-5,)),
        ("2-descent", "start", (0.8,)),
        ("3-samplers", "clipped_mean", (2.75,)),
        ("3-samplers", "normalised_mean", (4.8,)),
        ("3-samplers", "next_shuffled", (2,)),
        ("3-samplers", "next_independent", (4,)),
        ("3-samplers", "fraction_missed", (0.316,)),
        ("4-variance", "single_variance", (12.5,)),
        ("4-variance", "importance_variance", (3.38,)),
        ("4-variance", "best_coefficient", (2,)),
    ],
)
def test_nobody_has_the_worked_answer(name, question, worked):
    assert worked not in keys(name, question)
