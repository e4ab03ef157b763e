"""Hidden checks of exercises 6.2, 6.4 and 6.7. The questions carry their own keys."""

import numpy as np
import pytest
from recurring import WRONG_VARIABLE
from schedule_checks import (
    ASCENT,
    AVERAGES_ACROSS_RUNS,
    COUNTS_FROM_ZERO,
    DIFFERENTIATES_RANKING,
    FLIPPED_SIGN,
    FROZEN_STEP,
    INCLUDES_START,
    MISSING_TAU,
    WRONG_DIVISOR,
    WRONG_POINT,
    expect_every_step,
    expect_one_gradient_a_step,
    expect_one_margin,
    expect_steps_from_one,
)

from fairmark.checks import as_array, expect, matches

START, STEPS = 1.5, 5


def slope(x):
    return np.sin(x) + 0.5 * x


def path(schedule):
    points = [START]
    for t in range(1, STEPS + 1):
        points.append(points[-1] - schedule(t) * slope(points[-1]))
    return points[1:]


def expect_path(student, schedule):
    wanted, etas = path(schedule), np.array([schedule(t + 1) for t in range(STEPS)])
    mistakes = [
        *[(INCLUDES_START, [START, *rest]) for rest in (wanted, wanted[:-1])],
        (ASCENT, path(lambda t: -schedule(t))),
        (COUNTS_FROM_ZERO, path(lambda t: schedule(t - 1))),
        (FROZEN_STEP, path(lambda t: schedule(1))),
        *[(WRONG_POINT, START - slope(START) * reach) for reach in (etas.cumsum(), etas)],
    ]
    found = student.descend(slope, START, schedule, STEPS)
    expect_every_step(found, wanted, mistakes, "your path")


@pytest.mark.exercise("descend")
def test_counts_from_one(student):
    """Asks the schedule for each step from 1 on, and computes v once a step."""
    expect_steps_from_one(student.descend, STEPS)
    expect_one_gradient_a_step(student.descend, STEPS)


@pytest.mark.exercise("descend")
def test_path_with_a_constant_step(student):
    """Gives the path for a constant step size."""
    expect_path(student, lambda t: 0.3)


@pytest.mark.exercise("descend")
def test_path_with_a_schedule(student):
    """Gives the path for a shrinking step size."""
    expect_path(student, lambda t: 0.8 / (t + 2))


def expect_averages(student, runs, steps):
    paths = np.cos(np.arange(runs * steps) ** 2.0).reshape(runs, steps) + np.arange(steps)
    sums, counts = paths.cumsum(axis=1), np.arange(1, steps + 1)
    across = paths.cumsum(axis=0) / np.arange(1, runs + 1)[:, None]
    with np.errstate(divide="ignore"):
        misdivided = [sums / divisor for divisor in (1, runs, steps, counts - 1, counts + 1)]
    mistakes = [
        *[(AVERAGES_ACROSS_RUNS, mean) for mean in (across, paths.mean(axis=0))],
        (AVERAGES_ACROSS_RUNS, paths.cumsum(axis=0) / counts),
        (AVERAGES_ACROSS_RUNS, sums.mean(axis=0) / counts),
        *[(WRONG_DIVISOR, result) for result in misdivided],
    ]
    expect_every_step(student.running_average(paths), sums / counts, mistakes, "your result")


@pytest.mark.exercise("running_average")
def test_last_average(student):
    """Ends each run with the mean of all its points."""
    paths = np.sqrt(np.arange(12.0)).reshape(3, 4)
    found = as_array(student.running_average(paths))
    if np.shape(found) != paths.shape or not matches(found[:, -1], paths.mean(axis=1)):
        expect_averages(student, 3, 4)


@pytest.mark.exercise("running_average", weight=2)
def test_every_average(student):
    """Gives every run's average after every step."""
    for runs, steps in [(2, 5), (4, 7), (5, 5)]:
        expect_averages(student, runs, steps)


def true_gradient(w, d, tau):
    return -d / (tau * (1 + np.exp(w @ d / tau)))


def expect_ranking_gradient(student, w, d, tau):
    w, d = np.array(w), np.array(d)
    wanted = true_gradient(w, d, tau)
    mistakes = [
        (WRONG_VARIABLE, true_gradient(d, w, tau)),
        (DIFFERENTIATES_RANKING, 0 * d),
        *[(FLIPPED_SIGN, g) for g in (-wanted, true_gradient(-w, d, tau))],
        (FLIPPED_SIGN, -true_gradient(-w, d, tau)),
        *[(MISSING_TAU, g) for g in (tau * wanted, tau**2 * wanted, true_gradient(w, d, 1))],
        (MISSING_TAU, true_gradient(w, d, 1) / tau),
    ]
    found = student.ranking_gradient(w, d, tau)
    expect_one_margin(found, -d / (tau * (1 + np.exp(w * d / tau))))
    expect(found, wanted, mistakes=mistakes, what="your gradient")


@pytest.mark.exercise("ranking_gradient")
def test_gradient_lies_along_d(student):
    """Gives a multiple of d that is not zero."""
    w, d, tau = np.array([0.4, 1.0, -0.3]), np.array([1.5, -0.5, 2.0]), 0.7
    found = as_array(student.ranking_gradient(w.copy(), d.copy(), tau))
    if np.shape(found) != d.shape or not found[0] or not matches(found, found[0] / d[0] * d):
        expect_ranking_gradient(student, w, d, tau)


@pytest.mark.exercise("ranking_gradient")
def test_gradient_at_temperature_one(student):
    """Gives the gradient at a temperature of 1."""
    expect_ranking_gradient(student, [0.5, -1.5, 1.0], [2.0, 0.5, 0.4], 1.0)


@pytest.mark.exercise("ranking_gradient", weight=2)
def test_gradient_at_other_temperatures(student):
    """Gives the gradient at other temperatures, for a pair in the right and the wrong order."""
    expect_ranking_gradient(student, [0.8, 0.3], [1.0, -0.5], 0.4)
    expect_ranking_gradient(student, [0.2, -1.0, 0.7, 1.1], [-1.5, 0.6, 2.0, -1.0], 2.5)
