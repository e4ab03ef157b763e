"""The inputs and mistakes of exercise 1.5. The questions carry their own keys."""

from numpy import array, dot
from one_step_checks import other_gradient
from recurring import (
    ASCENT,
    DROPPED_HALF,
    FLIPPED_RESIDUAL,
    IGNORES_GRADIENT,
    KEPT_HALF,
    NEVER_MOVES,
    WRONG_POINT,
    WRONG_VARIABLE,
)

from fairmark.checks import Exercise, Mistake

UNBRACKETED = Mistake(
    "unbracketed", "You multiply only `y` by `x`. Are the residual's brackets missing?"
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
NO_STEP_SIZE = Mistake(
    "no_step_size",
    "Your move does not depend on `eta`. The step size that the caller gives scales $v_t$.",
)
MOVE_FOR_POINT = Mistake(
    "move_for_point",
    "You returned the move. The next point is where you arrive when you make that move from `w`.",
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

WORKED = array([1.0, -1.0]), array([2.0, 1.0]), 3.0
THREE = array([1.0, 2.0, 4.0]), array([2.0, -1.0, 1.0]), 1.0
TWO = array([0.5, -2.0]), array([3.0, 1.5]), 1.25
FIVE = array([0.3, -1.2, 2.0, 0.7, -0.4]), array([1.5, 0.5, -2.0, 4.0, 1.0]), -4.25

gradient = Exercise("sampled_gradient", what="your v_t")
gradient.case(
    "Is right at three points, leaving aside a slip of sign or a factor of 2.",
    hidden=[(array(w), *TWO[1:]) for w in ([0.5, -2.0], [2.0, 1.0], [-1.0, 0.25])],
    forgives=[FLIPPED_RESIDUAL, DROPPED_HALF, KEPT_HALF],
    weight=3,
)
gradient.case("Gives v_t with two features.", visible=[WORKED], hidden=[TWO], weight=2)
gradient.case("Gives v_t with more features.", visible=[THREE], hidden=[FIVE])
gradient.mistake(FLIPPED_RESIDUAL, ("w @ x - y", "y - w @ x"))
gradient.mistake(DROPPED_HALF, ("residual * x", "2 * residual * x"))
gradient.mistake(KEPT_HALF, ("residual * x", "residual * x / 2"))
gradient.mistake(UNBRACKETED, ("residual * x", "w @ x - y * x"))
gradient.mistake(LOSS_FOR_GRADIENT, ("residual * x", "residual**2 / 2"))
gradient.mistake(ENTRYWISE_PRODUCT, ("w @ x", "w * x"))
gradient.mistake(MEAN_OVER_FEATURES, ("residual * x", "residual * x / len(x)"))
gradient.mistake(TWO_WEIGHTS_ONLY, ("residual * x", "(w[:2] @ x[:2] - y) * x[:2]"))
gradient.mistake(WRONG_POINT, ("w @ x - y", "-y"))
gradient.mistake(WRONG_VARIABLE, ("residual * x", "residual * w"))

step = Exercise("sgd_step", unchanged="w", what="your next point")
step.case(
    "Steps on the squared loss, leaving aside a slip of length.",
    hidden=[(lambda w, x, y: (dot(w, x) - y) * array(x), *TWO, 0.05)],
    forgives=[NO_STEP_SIZE],
)
step.case(
    "Moves against the gradient that it is given, scaled by the step size.",
    visible=[(other_gradient, *WORKED, 0.5), (other_gradient, *THREE, 0.25)],
    hidden=[(other_gradient, *TWO, 0.3), (other_gradient, *FIVE, 0.02)],
    weight=2,
)
step.mistake(ASCENT, ("w - eta", "w + eta"))
step.mistake(NEVER_MOVES, ("w - eta * v", "w"))
step.mistake(NO_STEP_SIZE, ("eta * v", "v"), ("eta * v", "0.1 * v"))  # the worked example's
step.mistake(MOVE_FOR_POINT, ("w - eta", "-eta"))
step.mistake(TWO_WEIGHTS_ONLY, ("w - eta * v", "(w - eta * v)[:2]"))
step.mistake(WRONG_VARIABLE, ("gradient(w, x, y)", "gradient(x, w, y)"))
step.mistake(IGNORES_GRADIENT, ("gradient(w, x, y)", "sampled_gradient(w, x, y)"))
step.mistake(UNCALLED_GRADIENT, ("gradient(w, x, y)", "gradient"))
step.mistake(CHANGES_W, ("return w - eta * v", "w -= eta * v; return w"))


@step.mistake(WRONG_POINT)
def one_weight_at_a_time(gradient, w, x, y, eta):
    w = w.copy()
    for j in range(len(w)):
        w[j] -= eta * gradient(w, x, y)[j]
    return w
