"""The inputs and mistakes of exercise 4.7. An answer's law is compared with the solution's."""

import numpy as np
from recurring import ASCENT, AVERAGED_TWICE, INDEX_RANGE, NEVER_MOVES, SUM_FOR_MEAN
from variance_checks import round_input, round_is_cheap, step_input, step_is_cheap

from fairmark.checks import FOREIGN_RNG, Exercise, Mistake

TWO_INDICES = Mistake(
    "two_indices",
    "You use one example at the point and another at the snapshot. That is unbiased, but the two "
    "errors are independent, so their variances add. Only the same example's errors cancel.",
    "Tabulate v_t for one index and for two, and compare the variances.",
)
FORGETS_MEAN = Mistake(
    "forgets_control_mean",
    "You subtract the example's gradient at the snapshot, and do not add back its mean. The "
    "result then estimates a difference of two full gradients, so it is biased.",
    "Take the expectation of each term of v_t in turn.",
)
CONTROL_SIGN = Mistake(
    "control_sign",
    "A sign in your correction is wrong. An example that was above the mean at the snapshot must "
    "be corrected downwards, and the correction must average to zero.",
)
IGNORES_SNAPSHOT = Mistake(
    "ignores_snapshot",
    "You never evaluate the drawn example at the snapshot, so nothing cancels its noise.",
)
MIXED_POINTS = Mistake(
    "wrong_point",
    "You mixed up the points. $v_t$ estimates the gradient at the current point `w`, which moves "
    "at every step. The snapshot `u` supplies only the correction and the start of the round.",
)
MEAN_OVER_ENTRIES = Mistake(
    "mean_over_entries",
    "Your full gradient is one number, the mean of every entry of every gradient. Average over "
    "the examples only, so that each weight keeps its own entry. `np.mean` has an `axis` for that.",
)
ONE_DRAW = Mistake(
    "one_draw_a_round",
    "You draw one example and use it for the whole round. Once it is known, later steps are no "
    "longer unbiased given the history. Each step needs a fresh draw.",
    "Ask for the mean of the second step's v_t, given the first step's example.",
)
SNAPSHOT_MOVES = Mistake(
    "snapshot_moves",
    "Your point and your snapshot are the same at every step. Do you pass `u` for both? Or does "
    "the snapshot move? After `w = u` the two names are one array, and `w -= ...` changes both.",
)
STEP_COUNT = Mistake("step_count", "You do not take exactly `steps` steps, as `range(steps)` does.")


def examples(n, size):
    """Curvatures and centres for which every example gives another v_t."""
    return 0.5 + np.sqrt(np.arange(n)), 3 * np.sin(1 + np.arange(n * size).reshape(n, size) ** 2)


WORKED = [1, 2, 3, 2], [[-1], [-1], [-1], [-5]]
PLANE = [1, 2, 4], [[-1, 1], [-2, 0], [-3, 5]]

step = Exercise("svrg_gradient", random=True, hint="Make the worked example's table for w = 3.")
step.case(
    "Corrects one example's gradient by the snapshot, leaving aside a small slip.",
    visible=[step_input(*WORKED, w=[3], u=[0])],
    hidden=[step_input(*examples(5, 2), w=[1.5, 0.5], u=[0.25, 0.75])],
    forgives=[INDEX_RANGE, FOREIGN_RNG],
    central=True,
    weight=3,
)
step.case(
    "Gives each example's corrected gradient with probability 1/n, drawing from rng.",
    visible=[step_input(*PLANE, w=[3, 0], u=[1, 2])],
    hidden=[step_input(*examples(7, 3), w=[1.5, 0.5, -1], u=[0.25, 0.75, 2])],
    weight=2,
)
step.check(
    step_is_cheap,
    visible=[step_input(*WORKED, w=[3], u=[1])],
    hidden=[step_input(*examples(12, 2), w=[1.5, 0.5], u=[0.25, 0.75])],
    weight=2,
)
step.mistake(TWO_INDICES, ("(u, i)", "(u, rng.integers(n))"))
step.mistake(TWO_INDICES, ("(u, i)", "(u, (i + rng.integers(1, n)) % n)"))
step.mistake(FORGETS_MEAN, (" + full", ""))
step.mistake(CONTROL_SIGN, ("+ full", "- full"), ("- grad", "+ grad"))
step.mistake(CONTROL_SIGN, ("- grad(u, i) + full", "+ grad(u, i) - full"))
step.mistake(AVERAGED_TWICE, ("+ full", "+ full / n"))
step.mistake(IGNORES_SNAPSHOT, (" - grad(u, i) + full", ""), (" - grad(u, i)", ""))
step.mistake(MIXED_POINTS, ("grad(w, i) - grad(u, i)", "grad(u, i) - grad(w, i)"))
step.mistake(MIXED_POINTS, ("grad(w, i) - grad(u, i)", "grad(w - u, i)"))
step.mistake(FOREIGN_RNG, ("rng.integers", "np.random.randint"))

ESTIMATE = "estimate(grad, w, u, full, n, rng)"

rounds = Exercise("svrg_round", random=True, what="your last point")
rounds.case(
    "Descends from one snapshot and its full gradient, leaving aside a small slip.",
    visible=[round_input(*PLANE, u=[4, 17], eta=0.25, steps=3)],
    hidden=[round_input(*examples(3, 2), u=[2.5, -1.5], eta=0.3, steps=3)],
    forgives=[SUM_FOR_MEAN, STEP_COUNT, INDEX_RANGE, FOREIGN_RNG],
    central=True,
    weight=2,
)
rounds.case(
    "Takes the stated steps against SVRG's v_t, each with a fresh example from rng.",
    visible=[round_input(*WORKED, u=[1], eta=0.25, steps=2)],
    hidden=[round_input(*examples(4, 3), u=[2.5, -1.5, 1], eta=0.2, steps=2)],
    weight=2,
)
rounds.check(
    round_is_cheap,
    visible=[round_input(*examples(9, 2), u=[4, 17], eta=0.25, steps=3)],
    hidden=[round_input(*examples(12, 2), u=[2.5, -1.5], eta=0.3, steps=4)],
)
rounds.mistake(ASCENT, ("w - eta", "w + eta"))
rounds.mistake(NEVER_MOVES, ("w = w - eta", "w - eta"))
rounds.mistake(SUM_FOR_MEAN, ("np.mean", "np.sum"))
rounds.mistake(MEAN_OVER_ENTRIES, (", axis=0", ""))
rounds.mistake(SNAPSHOT_MOVES, ("w = w - eta", "w -= eta"))
rounds.mistake(STEP_COUNT, ("range(steps)", "range(1, steps)"), ("(steps)", "(steps + 1)"))
rounds.mistake(STEP_COUNT, ("range(steps)", "range(n)"))
rounds.mistake(MIXED_POINTS, ("w = w -", "w = u -"), ("w = u\n", "w = 0 * u\n"))
rounds.mistake(MIXED_POINTS, ("grad, w, u, full", "grad, u, w, full"))
rounds.mistake(INDEX_RANGE, ("range(n)", "range(1, n)"), ("range(n)", "range(n - 1)"))
for ends in ("n - 1", "1, n", "n + 1"):
    step.mistake(INDEX_RANGE, ("(n)", f"({ends})"))
    rounds.mistake(
        INDEX_RANGE, (ESTIMATE, f"(grad(w, i := rng.integers({ends})) - grad(u, i) + full)")
    )
rounds.mistake(FOREIGN_RNG, ("full, n, rng)", "full, n, np.random.default_rng())"))
rounds.mistake(
    TWO_INDICES, (ESTIMATE, "(grad(w, rng.integers(n)) - grad(u, rng.integers(n)) + full)")
)


@rounds.mistake(ONE_DRAW)
def one_draw(estimate, grad, u, n, eta, steps, rng):
    full, w, i = np.mean([grad(u, i) for i in range(n)], axis=0), u, rng.integers(n)
    for _ in range(steps):
        w = w - eta * (grad(w, i) - grad(u, i) + full)
    return w
