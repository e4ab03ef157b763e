"""Hidden checks of exercise 1.5. The questions carry their own keys."""

import numpy as np
import pytest
from one_step_checks import (
    ASCENT,
    CHANGES_W,
    ENTRYWISE_PRODUCT,
    LOSS_FOR_GRADIENT,
    MOVE_FOR_POINT,
    NO_STEP_SIZE,
    TWO_WEIGHTS_ONLY,
    WRONG_POINT,
    expect_calls_at,
    expect_v,
    naming_an_uncalled_gradient,
)
from recurring import WRONG_VARIABLE

from fairmark.checks import Spy, Wrong, as_array, beside, expect, listed, matches

TWO_FEATURES = ([0.5, -2.0], [3.0, 1.5], 1.25)
FIVE_FEATURES = ([0.3, -1.2, 2.0, 0.7, -0.4], [1.5, 0.5, -2.0, 4.0, 1.0], -4.25)


def fresh(example):
    w, x, y = example
    return np.array(w), np.array(x), y


def true_gradient(w, x, y):
    return (np.dot(w, x) - y) * np.asarray(x)


def expect_sampled_gradient(student, example):
    w, x, y = fresh(example)
    v = true_gradient(w, x, y)
    mistakes = {
        WRONG_VARIABLE: (w @ x - y) * w,
        WRONG_POINT: -y * x,
        ENTRYWISE_PRODUCT: (w * x - y) * x,
        LOSS_FOR_GRADIENT: (w @ x - y) ** 2 / 2,
    }
    expect_v(student.sampled_gradient(w, x, y), v, mistakes, unbracketed=w @ x - y * x)


@pytest.mark.exercise("sampled_gradient")
def test_gradient_has_the_right_line(student):
    """Is right at three points, leaving aside a slip of sign or a factor of 2."""
    points = [np.array(w) for w in ([0.5, -2.0], [2.0, 1.0], [-1.0, 0.25])]
    _, x, y = fresh(TWO_FEATURES)
    wanted = np.array([true_gradient(w, x, y) for w in points])
    found = [listed(student.sampled_gradient(w, x.copy(), y)) for w in points]
    # A slip of sign or scale is charged by the other two checks.
    if not any(matches(found, factor * wanted) for factor in (1, -1, 2, 0.5)):
        expect_sampled_gradient(student, TWO_FEATURES)
        expect(found, wanted, what="your v_t at three points")


@pytest.mark.exercise("sampled_gradient", weight=2)
def test_gradient_with_two_features(student):
    """Gives v_t for an example with two features."""
    expect_sampled_gradient(student, TWO_FEATURES)


@pytest.mark.exercise("sampled_gradient")
def test_gradient_with_five_features(student):
    """Gives v_t for an example with five features."""
    expect_sampled_gradient(student, FIVE_FEATURES)


@pytest.mark.exercise("sgd_step")
def test_step_asks_for_the_gradient_here(student):
    """Calls the gradient that it is given, at the current point and example."""
    gradient = Spy(true_gradient)
    with student.using(sampled_gradient=true_gradient), naming_an_uncalled_gradient():
        student.sgd_step(gradient, *fresh(FIVE_FEATURES), 0.05)
    expect_calls_at(gradient, *fresh(FIVE_FEATURES))


@pytest.mark.exercise("sgd_step", weight=2)
def test_step_moves_downhill(student):
    """Moves against v_t, scaled by the step size."""
    for example, eta in [(TWO_FEATURES, 0.3), (FIVE_FEATURES, 0.02)]:
        w, x, y = fresh(example)
        v = true_gradient(w, x, y)
        wanted = w - eta * v
        mistakes = [
            (ASCENT, w + eta * v),
            (NO_STEP_SIZE, w - v),
            (NO_STEP_SIZE, w - 0.1 * v),  # the worked example's
            (MOVE_FOR_POINT, -eta * v),
            (TWO_WEIGHTS_ONLY, wanted[:2]),
        ]
        with student.using(sampled_gradient=true_gradient):
            found = student.sgd_step(true_gradient, w, x, y, eta)
        expect(found, wanted, mistakes=mistakes, what="your next point")


@beside
def before_and_after(sgd_step, gradient, w, x, y):
    following = sgd_step(gradient, w, x, y, 0.1)
    return w, following


@pytest.mark.exercise("sgd_step")
def test_step_returns_a_new_point(student):
    """Returns a new point, and leaves the array w as it was."""
    for example in (TWO_FEATURES, FIVE_FEATURES):
        start = example[0]
        with student.using(sampled_gradient=true_gradient):
            w, following = before_and_after(student.sgd_step, true_gradient, *fresh(example))
        if list(w) != start:
            raise Wrong(CHANGES_W)
        following = as_array(listed(following))
        if following is None or following.ndim != 1 or matches(following, w):
            raise Wrong(evidence="Your function does not return a new point.")
