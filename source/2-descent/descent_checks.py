"""The checks that you can run yourself in assignment 2. Marking uses other inputs."""

import descent_mistakes as slip
import numpy as np
from descent_watching import (
    Watcher,
    as_pair,
    expect_every_step,
    expect_mean_of_rows,
    expect_orders_from_rng,
    expect_own_data,
    mixed_divisors,
)
from recurring import WRONG_VARIABLE

from fairmark import Checks
from fairmark.checks import expect

check = Checks()


@check.exercise("least_squares")
def fits_the_three_farms(student):
    """Fits the worked example's three farms."""
    found = student.least_squares(np.array([1.0, 2.0, 3.0]), np.array([2.0, 7.0, 6.0]))
    mistakes = [
        (slip.MISSING_INTERCEPT, [0, 17 / 7]),
        (slip.X_ON_Y, [4 / 7, 2 / 7]),
        (slip.X_ON_Y, [31 / 7, 2 / 7]),
        (slip.X_ON_Y, [-2, 3.5]),
        (slip.MIXED_DIVISORS, [-1, 3]),
        (slip.SWAPPED_PAIR, [2, 1]),
        (slip.INTERCEPT_NOT_SHIFTED, [5, 2]),
        (slip.INTERCEPT_SIGN, [9, 2]),
    ]
    expect(as_pair(found), [1, 2], mistakes=mistakes, what="your (intercept, slope)")


@check.exercise("least_squares")
def fits_a_falling_line(student):
    """Finds intercept 8 and slope -2 for x = (0, 1, 3, 4) and y = (9, 5, 1, 1)."""
    x, y = np.array([0.0, 1.0, 3.0, 4.0]), np.array([9.0, 5.0, 1.0, 1.0])
    expect_own_data(student.least_squares, x, y)
    mistakes = [(slip.MIXED_DIVISORS, [4 + 4 * k, -2 * k]) for k in mixed_divisors(4)]
    found = as_pair(student.least_squares(x, y))
    expect(found, [8, -2], mistakes=mistakes, what="your (intercept, slope)")


@check.exercise("mean_gradient")
def averages_three_rows(student):
    """Gives the gradient for three rows and two columns."""
    X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 3.0]])
    found = student.mean_gradient(np.array([1.0, 2.0]), X, np.array([0.0, 0.0, 5.0]))
    mistakes = [(WRONG_VARIABLE, [2, 4]), (slip.PRODUCT_OF_MEANS, [2, 8 / 3])]
    expect_mean_of_rows(found, [2, 3], X, mistakes)


@check.exercise("mean_gradient")
def takes_any_shape(student):
    """Gives the gradient for one row with three columns, none of them a constant 1."""
    X = np.array([[2.0, -1.0, 3.0]])
    found = student.mean_gradient(np.array([1.0, 0.0, 1.0]), X, np.array([1.0]))
    expect_mean_of_rows(found, [8, -4, 12], X, [(WRONG_VARIABLE, [4, 0, 4])])


@check.exercise("batch_descent")
def takes_the_worked_steps(student):
    """Continues the worked example, and reaches (4.27875, 0.713125) after three steps."""
    X, y = np.array([[1.0, -1.0], [1.0, 1.0]] * 2), np.array([25.0, 35.0] * 2)
    found = student.batch_descent(lambda w, X, y: w - np.array([30.0, 5.0]), X, y, 0.05, 3)
    expect_every_step(found, after_one_step=[1.5, 0.25], steps=3)
    mistakes = [
        (slip.ASCENT, [-4.72875, -0.788125]),
        (slip.WRONG_POINT, [4.5, 0.75]),
        (slip.OFF_BY_ONE_STEP, [2.925, 0.4875]),
        (slip.OFF_BY_ONE_STEP, [5.564813, 0.927469]),
        (slip.AVERAGED_TWICE, [1.110996, 0.185166]),
    ]
    expect(found, [4.27875, 0.713125], mistakes=mistakes, what="your final point")


@check.exercise("batch_descent")
def descends_with_the_given_gradient(student):
    """Calls the gradient that it is given, from a zero for each of three columns."""
    watcher = Watcher(rows=4, columns=3)
    student.batch_descent(watcher.gradient, *watcher.data(), 0.1, 2)
    watcher.expect_calls()
    watcher.expect_start()


@check.exercise("original_units")
def converts_the_worked_line(student):
    """Converts the worked example's line."""
    mistakes = [
        (slip.STANDARDISED_UNITS, [30, 5]),
        (slip.SHIFTED_IN_STANDARDISED_UNITS, [-1220, 0.05]),
        (slip.INTERCEPT_NOT_SHIFTED, [30, 0.05]),
        (slip.SCALED_WRONG_WAY, [-124970, 500]),
        (slip.SWAPPED_PAIR, [0.05, 17.5]),
        (slip.INTERCEPT_SIGN, [42.5, 0.05]),
    ]
    found = student.original_units(np.array([30.0, 5.0]), 250.0, 100.0)
    expect(as_pair(found), [17.5, 0.05], mistakes=mistakes, what="your (intercept, slope)")


@check.exercise("train")
def cuts_batches(student):
    """With b = 3, cuts 7 rows into batches of 3, 3 and 1, and 6 rows into 3 and 3."""
    Watcher(rows=7).run(student.train, b=3, epochs=2).expect_sizes([3, 3, 1])
    Watcher(rows=6).run(student.train, b=3, epochs=2).expect_sizes([3, 3])


@check.exercise("train")
def shuffles_each_epoch(student):
    """Uses every row once an epoch, in a fresh order from rng."""
    watcher = Watcher(rows=12).run(student.train, b=4, epochs=3)
    watcher.expect_whole_epochs()
    watcher.expect_fresh_orders()
    expect_orders_from_rng(student.train, rows=12, b=4)


@check.exercise("train")
def updates_after_each_batch(student):
    """Starts at zero and steps against each batch's gradient."""
    Watcher(rows=7).run(student.train, b=2, epochs=2).expect_updates()
