"""Hidden checks of the fitted line: least squares, its gradient, and the change of units."""

import descent_mistakes as slip
import numpy as np
import pytest
from descent_lab import simulate_farms
from descent_watching import (
    as_pair,
    expect_mean_of_rows,
    expect_own_data,
    mixed_divisors,
    scale_slips,
)
from recurring import WRONG_VARIABLE

from fairmark.checks import Wrong, as_array, expect, listed, matches

FALLING = ([-2.0, 0.5, 1.0, 4.0, 6.5], [9.0, 4.0, 6.5, 1.0, 2.0])


def pair_of(found):
    pair = as_array(as_pair(found))
    if pair is None or pair.shape != (2,) or not np.isfinite(pair).all():
        expect(found, [0.0, 0.0], what="your (intercept, slope)")  # says what is amiss
    return pair


def expect_slope(student, x, y):
    intercept, slope = pair_of(student.least_squares(x.copy(), y.copy()))
    wanted, reverse = np.polyfit(x, y, 1)[0], np.polyfit(y, x, 1)[0]
    if matches(intercept, wanted):
        raise Wrong(slip.SWAPPED_PAIR)
    mistakes = [
        (slip.MISSING_INTERCEPT, x @ y / (x @ x)),
        (slip.X_ON_Y, reverse),
        (slip.X_ON_Y, 1 / reverse),
        *((slip.MIXED_DIVISORS, factor * wanted) for factor in mixed_divisors(len(x))),
    ]
    expect(slope, wanted, mistakes=mistakes, what="your slope")


@pytest.mark.exercise("least_squares")
def test_slope_on_own_farms(student, parameters):
    """Finds the slope for your farms."""
    expect_own_data(student.least_squares, *simulate_farms(parameters.farm_seed))
    expect_slope(student, *simulate_farms(parameters.farm_seed))


@pytest.mark.exercise("least_squares")
def test_slope_on_other_data(student):
    """Finds the slope for five points that fall."""
    expect_slope(student, *map(np.array, FALLING))


@pytest.mark.exercise("least_squares", weight=2)
def test_intercept_suits_the_slope(student):
    """Chooses the intercept that suits its slope."""
    x, y = map(np.array, FALLING)
    intercept, slope = pair_of(student.least_squares(x.copy(), y.copy()))
    if matches(intercept, np.polyfit(x, y, 1)[0]):  # the order is charged with the slope
        intercept, slope = slope, intercept
    if matches(slope, 0):
        raise Wrong(evidence="Your line is flat, but these points are not.")
    wanted = y.mean() - slope * x.mean()
    mistakes = {
        slip.MISSING_INTERCEPT: 0,
        slip.INTERCEPT_NOT_SHIFTED: y.mean(),
        slip.INTERCEPT_SIGN: y.mean() + slope * x.mean(),
    }
    expect(intercept, wanted, mistakes=mistakes, what="your intercept")


def problem(rows, columns):
    rng = np.random.default_rng([rows, columns])
    return rng.normal(size=columns), rng.normal(1, 2, (rows, columns)), rng.normal(size=rows)


def true_gradient(w, X, y):
    return np.mean((X @ w - y)[:, None] * X, axis=0)


def expect_mean_gradient(student, w, X, y):
    wanted, residual = true_gradient(w, X, y), np.mean(X @ w - y)
    mistakes = [(WRONG_VARIABLE, residual * w), (slip.PRODUCT_OF_MEANS, residual * X.mean(axis=0))]
    expect_mean_of_rows(student.mean_gradient(w, X, y), wanted, X, mistakes)


@pytest.mark.exercise("mean_gradient")
def test_gradient_weights_rows_by_residuals(student):
    """Combines the rows and their residuals rightly, apart from sign and scale."""
    w, X, y = problem(5, 3)
    slips = scale_slips(true_gradient(w, X, y), X)
    found = listed(student.mean_gradient(w, X, y))
    if not any(matches(found, value) for _, value in slips):
        expect_mean_gradient(student, *problem(5, 3))


@pytest.mark.exercise("mean_gradient")
def test_gradient_on_thirty_rows(student):
    """Gives the gradient for thirty rows and two columns."""
    expect_mean_gradient(student, *problem(30, 2))


@pytest.mark.exercise("mean_gradient")
def test_gradient_on_more_columns(student):
    """Gives the gradient for seven rows and four columns."""
    expect_mean_gradient(student, *problem(7, 4))


@pytest.mark.exercise("mean_gradient")
def test_gradient_on_one_row(student):
    """Gives the gradient for a batch of one row."""
    expect_mean_gradient(student, *problem(1, 2))


LINES = [([26.5, 4.2], 231.0, 84.0), ([-1.5, -3.0], -4.0, 0.25)]


def converted(student, w, mean, sd):
    """An answer may fit its line with least_squares, whose slips are charged there."""
    with student.using(least_squares=lambda x, y: tuple(np.polyfit(x, y, 1)[::-1])):
        return pair_of(student.original_units(np.array(w), mean, sd))


@pytest.mark.exercise("original_units")
def test_slope_in_original_units(student):
    """Converts the slope."""
    for w, mean, sd in LINES:
        intercept, slope = converted(student, w, mean, sd)
        if matches(intercept, w[1] / sd):
            raise Wrong(slip.SWAPPED_PAIR)
        mistakes = {slip.STANDARDISED_UNITS: w[1], slip.SCALED_WRONG_WAY: w[1] * sd}
        expect(slope, w[1] / sd, mistakes=mistakes, what="your slope")


@pytest.mark.exercise("original_units")
def test_intercept_in_original_units(student):
    """Converts the intercept, so that the prediction at the mean stays the same."""
    for w, mean, sd in LINES:
        intercept, slope = converted(student, w, mean, sd)
        if matches(intercept, w[1] / sd):  # the order is charged with the slope
            intercept, slope = slope, intercept
        if matches(intercept, w[0] - w[1] * mean / sd):
            continue
        if matches(intercept, w[0] + slope * mean):
            raise Wrong(slip.INTERCEPT_SIGN)
        if matches(intercept, w[0] - w[1] * mean) and not matches(slope, w[1]):
            raise Wrong(slip.SHIFTED_IN_STANDARDISED_UNITS)
        unshifted = slip.STANDARDISED_UNITS if matches(slope, w[1]) else slip.INTERCEPT_NOT_SHIFTED
        expect(intercept, w[0] - slope * mean, mistakes={unshifted: w[0]}, what="your intercept")
