"""The checks that you can run yourself in assignment 1. Marking uses other inputs."""

import re
from contextlib import contextmanager

import numpy as np
from recurring import WRONG_VARIABLE

from fairmark import Checks
from fairmark.checks import Mistake, Spy, Wrong, as_array, expect, listed, matches

FLIPPED_RESIDUAL = Mistake(
    "flipped_residual",
    "Your vector has the opposite sign. $v_t$ is the gradient itself, which points uphill; the "
    "minus sign belongs to the update.",
    r"Differentiate the loss written both ways round, with $w \cdot x - y$ and $y - w \cdot x$.",
)
DROPPED_HALF = Mistake(
    "dropped_half",
    "Your vector is twice too long. The 2 from differentiating the square cancels the $1/2$ in "
    "the loss.",
)
LOSS_FOR_GRADIENT = Mistake(
    "loss_for_gradient",
    "You returned the loss itself. $v_t$ is its gradient, with one slope for each weight.",
)
ENTRYWISE_PRODUCT = Mistake(
    "entrywise_product",
    "You multiplied `w` and `x` entry by entry, which gives each weight a residual of its own. "
    "The model makes one prediction, so there is one residual.",
)
MEAN_OVER_FEATURES = Mistake(
    "mean_over_features",
    "You divided by the length of the vectors. Their entries are the features of one example, and "
    "not several examples, so there is nothing to average.",
)
TWO_WEIGHTS_ONLY = Mistake(
    "two_weights_only",
    "Your function handles two weights, as in the worked example. It must work for any length.",
)
WRONG_POINT = Mistake(
    "wrong_point",
    "You evaluated the gradient somewhere other than the current point. Every entry of $v_t$ is "
    "a slope at $w^{(t)}$, measured before anything moves.",
    "Trace one step in a table with the columns function, variable, point and result.",
)
ASCENT = Mistake(
    "ascent",
    "You moved along the gradient, the direction in which the loss rises fastest. Descent moves "
    "against it.",
    "Sketch a parabola, mark the slope on each side, and ask which way is down.",
)
NO_STEP_SIZE = Mistake(
    "no_step_size",
    "Your move does not depend on `eta`. The step size that the caller gives scales $v_t$.",
)
MOVE_FOR_POINT = Mistake(
    "move_for_point",
    "You returned the move. The next point is where you arrive when you make that move from `w`.",
)
IGNORES_GRADIENT = Mistake(
    "ignores_gradient",
    "Your step never calls the function that it is given as `gradient`, so it works for one "
    "loss only.",
)
UNCALLED_GRADIENT = Mistake(
    "ignores_gradient",
    "You do arithmetic with a function, and not with its result. `gradient` gives $v_t$ only when "
    "you call it, with its arguments in brackets.",
)
CHANGES_W = Mistake(
    "changes_w",
    "You changed the caller's array, as `w -= ...` does. A record of the run would then hold the "
    "same array many times over. Return a new array.",
)

check = Checks()


def worked_example():
    return np.array([1.0, -1.0]), np.array([2.0, 1.0]), 3.0


def expect_v(found, wanted, mistakes, unbracketed):
    """Adds the slips that distort the right vector to those that replace it."""
    wanted = np.array(wanted)
    distorted = {FLIPPED_RESIDUAL: -wanted, DROPPED_HALF: 2 * wanted}
    if len(wanted) > 2:  # a mean over two features cannot be told from a stray 1/2
        distorted[MEAN_OVER_FEATURES] = wanted / len(wanted)
    found = listed(found)
    if len(wanted) > 2 and np.shape(as_array(found)) == (2,):
        raise Wrong(TWO_WEIGHTS_ONLY, evidence=f"Your v_t has 2 entries for {len(wanted)} weights.")
    if len(wanted) > 2 and matches(found, wanted / 2):
        raise Wrong(evidence="Your v_t is half as long as it should be. What cancels the 1/2?")
    if matches(found, unbracketed):
        raise Wrong(evidence="You multiply only y by x. Are the residual's brackets missing?")
    expect(found, wanted, mistakes=mistakes | distorted, what="your v_t")


@contextmanager
def naming_an_uncalled_gradient():
    try:
        yield
    except TypeError as error:
        if not re.search("unsupported operand.*'(function|Spy)'", str(error)):
            raise
        raise Wrong(UNCALLED_GRADIENT) from None


def expect_calls_at(gradient, w, x, y):
    """`gradient` is a Spy, which a step from w on the example (x, y) has been given."""
    if not gradient.count:
        raise Wrong(IGNORES_GRADIENT)
    calls = (gradient.argument(position, name) for position, name in enumerate("wxy"))
    for point, features, target in zip(*calls, strict=True):
        if matches(point, x) and matches(features, w):
            raise Wrong(WRONG_VARIABLE, evidence="You pass x to gradient in the place of w.")
        expect(features, x, what="the x that you pass to gradient")
        expect(target, y, what="the y that you pass to gradient")
        if not matches(point, w):
            raise Wrong(WRONG_POINT)


@check.exercise("sampled_gradient")
def matches_the_worked_example(student):
    """Gives the worked example's v_t."""
    mistakes = {WRONG_VARIABLE: [-2, 2], WRONG_POINT: [-6, -3], ENTRYWISE_PRODUCT: [-2, -4]}
    expect_v(student.sampled_gradient(*worked_example()), [-4, -2], mistakes, [-5, -2])


@check.exercise("sampled_gradient")
def takes_three_features(student):
    """Gives v_t = (6, -3, 3) at w = (1, 2, 4), for x = (2, -1, 1) and y = 1."""
    mistakes = {WRONG_VARIABLE: [3, 6, 12], WRONG_POINT: [-2, 1, -1], ENTRYWISE_PRODUCT: [2, 3, 3]}
    mistakes[LOSS_FOR_GRADIENT] = 4.5
    found = student.sampled_gradient(np.array([1.0, 2.0, 4.0]), np.array([2.0, -1.0, 1.0]), 1.0)
    expect_v(found, [6, -3, 3], mistakes, [2, 5, 3])


@check.exercise("sgd_step")
@naming_an_uncalled_gradient()
def takes_the_worked_step(student):
    """Reaches the worked example's next point from its v_t, and goes further with a larger eta."""
    gradient = Spy(lambda w, x, y: np.array([-4.0, -2.0]))
    found = student.sgd_step(gradient, *worked_example(), 0.1)
    expect_calls_at(gradient, *worked_example())
    mistakes = {ASCENT: [0.6, -1.2], NO_STEP_SIZE: [5, 1], MOVE_FOR_POINT: [0.4, 0.2]}
    expect(found, [1.4, -0.8], mistakes=mistakes, what="your next point")
    longer = student.sgd_step(gradient, *worked_example(), 0.5)
    mistakes = {NO_STEP_SIZE: [1.4, -0.8]}
    expect(longer, [3, 0], mistakes=mistakes, what="your next point with eta = 0.5")


@check.exercise("sgd_step")
def takes_a_step_with_three_weights(student):
    """Goes from (1, 2, 4) to (0, 2.5, 3) when v_t = (4, -2, 4) and eta = 0.25."""
    w, v = np.array([1.0, 2.0, 4.0]), [4.0, -2.0, 4.0]
    found = student.sgd_step(lambda w, x, y: np.array(v), w, np.ones(3), 1.0, 0.25)
    mistakes = {TWO_WEIGHTS_ONLY: [0, 2.5]}
    expect(found, [0, 2.5, 3], mistakes=mistakes, what="your next point")


@check.exercise("sgd_step")
def leaves_w_alone(student):
    """Leaves the array w as it was."""
    w, x, y = worked_example()
    student.sgd_step(lambda w, x, y: np.ones(2), w, x, y, 0.1)
    if list(w) != [1, -1]:
        raise Wrong(CHANGES_W)
