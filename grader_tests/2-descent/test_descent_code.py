"""The inputs and mistakes of exercises 2.4 to 2.6. The questions carry their own keys."""

from itertools import permutations

import descent_checks as watched
import numpy as np
import recurring
from descent_checks import WRONG_START, as_pair, other_gradient

from fairmark.checks import Exercise, Mistake

NO_INTERCEPT = Mistake(
    "missing_intercept",
    "You fitted a line through the origin. Measure $x$ and $y$ from their means.",
    "Shift all the yields up by 10, and ask what should happen to the slope.",
)
X_ON_Y = Mistake(
    "x_on_y",
    "You fitted $x$ from $y$. The misses are in $y$, so the spread of $x$ scales the slope.",
    "Check the units of the slope: tonnes for each pound.",
)
MIXED_DIVISORS = Mistake(
    "mixed_divisors",
    "Your slope's two sums have different divisors. `np.cov` divides by $n - 1$, `np.var` by $n$.",
)
SWAPPED = Mistake("swapped_pair", "You returned the slope first. The intercept comes first.")
SHIFT_SIGN = Mistake("intercept_sign", "You shifted the intercept the wrong way.")
UNSHIFTED = Mistake("intercept_not_shifted", "Your intercept is at the mean of $x$, not at 0.")
THIRTY_ROWS = Mistake("fixed_row_count", "You divided by 30. Count the rows that you are given.")
OVER_COLUMNS = Mistake("mean_over_columns", "You average over the columns. Average over the rows.")
PRODUCT_OF_MEANS = Mistake(
    "product_of_means",
    "You multiplied the mean residual by the mean row. Multiply first, and average afterwards.",
    "Show two rows whose residuals are 1 and -1, and ask whether the fit is perfect.",
)
OFF_BY_ONE = Mistake("off_by_one_step", "You took one step too few or too many.")
RETURNS_EARLY = Mistake("returns_early", "You take one step. Is your `return` inside the loop?")
STILL_IN_U = Mistake(
    "standardised_units",
    "You use the change for each standard deviation where you need that for each unit of $x$.",
    "Write the units beside each coefficient, before and after standardising.",
)
SCALED_WRONG_WAY = Mistake("scaled_wrong_way", "You multiplied the slope by `sd`, which divides.")

PAIR = {"view": as_pair, "what": "your (intercept, slope)"}
SLOPE = {"view": lambda found: as_pair(found)[1], "what": "your slope"}
FARMS = np.array([1.0, 2.0, 3.0]), np.array([2.0, 7.0, 6.0])
FOUR = np.array([0.0, 1.0, 3.0, 4.0]), np.array([9.0, 5.0, 1.0, 1.0])
FIVE = np.array([-2.0, 0.5, 1.0, 4.0, 6.5]), np.array([9.0, 4.0, 6.5, 1.0, 2.0])
POINTS = [FIVE, lambda rng: (rng.uniform(100, 400, 30), rng.normal(30, 5, 30))]

line = Exercise("least_squares", **PAIR)
slips = [SWAPPED, MIXED_DIVISORS]
line.case("Finds the slope, but for a slip.", hidden=POINTS, forgives=slips, central=True, **SLOPE)
line.case("Gives the intercept and the slope.", visible=[FARMS, FOUR], hidden=POINTS, weight=2)
line.check(watched.uses_its_arguments, visible=[FOUR], hidden=[FIVE])
line.mistake(NO_INTERCEPT, ("dx, dy =", "return 0, x @ y / (x @ x); dx, dy ="))
line.mistake(NO_INTERCEPT, ("x - x.mean(), y - y.mean()", "x, y"), ("y.mean() - slope", "0"))
line.mistake(X_ON_Y, ("dx @ dx", "dy @ dy"), ("dx, dy =", "x, y = y, x; dx, dy ="))
line.mistake(X_ON_Y, ("(dx @ dy) / (dx @ dx)", "(dy @ dy) / (dx @ dy)"))
for above, below in permutations(["1", "len(x)", "(len(x) - 1)"], 2):
    line.mistake(MIXED_DIVISORS, ("(dx @ dx)", f"(dx @ dx) * {below} / {above}"))
line.mistake(SWAPPED, ("y.mean() - slope * x.mean(), slope", "slope, y.mean() - slope * x.mean()"))
line.mistake(SHIFT_SIGN, ("- slope", "+ slope"))
line.mistake(UNSHIFTED, (" - slope * x.mean()", ""))


def problem(rows, columns):
    rng = np.random.default_rng([rows, columns])
    return tuple(rng.normal(1, 2, size).round(1) for size in (columns, (rows, columns), rows))


SHOWN, SHAPES = [problem(4, 3), problem(1, 3)], [problem(7, 4), problem(30, 2), problem(1, 2)]
DIRECTION = {"view": lambda g: np.ravel(g) / np.ravel(g)[0], "what": "your gradient over entry 0"}

gradient = Exercise("mean_gradient", what="your gradient")
gradient.case("Is right, apart from sign and scale.", hidden=[problem(5, 3)], **DIRECTION)
gradient.case("Is right for any number of rows and columns.", visible=SHOWN, hidden=SHAPES)
gradient.mistake(recurring.SUM_FOR_MEAN, (" / len(y)", ""))
gradient.mistake(THIRTY_ROWS, ("len(y)", "30"))
gradient.mistake(OVER_COLUMNS, ("len(y)", "len(w)"), ("len(y)", "X.size"))
gradient.mistake(OVER_COLUMNS, ("X.T @ residuals / len(y)", "np.mean(X.T @ residuals)"))
gradient.mistake(OVER_COLUMNS, ("X.T @ residuals", "np.mean(X.T @ residuals)"))
gradient.mistake(recurring.FLIPPED_RESIDUAL, ("X @ w - y", "y - X @ w"))
gradient.mistake(recurring.DROPPED_HALF, ("len(y)", "len(y) * 2"))
gradient.mistake(recurring.KEPT_HALF, ("len(y)", "len(y) / 2"))
gradient.mistake(recurring.WRONG_VARIABLE, ("X.T @ residuals", "w * residuals.sum()"))
gradient.mistake(PRODUCT_OF_MEANS, ("X.T @ residuals", "X.mean(axis=0) * residuals.sum()"))

RUNS = [(6, 2, 0.1, 4), (4, 3, 0.05, 3), (5, 3, 0.2, 7)]  # rows, columns, eta, steps
rough, shown, exact = ([(other_gradient, *problem(n, d)[1:], *rest)] for n, d, *rest in RUNS)
slips = [WRONG_START, OFF_BY_ONE, RETURNS_EARLY]
slips += [recurring.AVERAGED_TWICE, recurring.IGNORES_GRADIENT]

descent = Exercise("batch_descent", what="your final point")
descent.case("Descends, but for a slip.", hidden=rough, forgives=slips, central=True)
descent.case("Takes every step from zero, with the given gradient.", visible=shown, hidden=exact)
descent.mistake(recurring.ASCENT, ("w - eta", "w + eta"))
descent.mistake(recurring.NEVER_MOVES, ("w = w - eta", "w - eta"))
descent.mistake(recurring.WRONG_POINT, ("gradient(w,", "gradient(0 * w,"))
descent.mistake(WRONG_START, ("zeros", "ones"))
descent.mistake(recurring.AVERAGED_TWICE, ("eta *", "eta / len(y) *"))
descent.mistake(OFF_BY_ONE, ("range(steps)", "range(1, steps)"), ("(steps)", "(steps + 1)"))
descent.mistake(recurring.IGNORES_GRADIENT, ("gradient(w,", "mean_gradient(w,"))
descent.mistake(RETURNS_EARLY, ("    return w", "        return w"))

LINES = [(np.array([26.5, 4.2]), 231.0, 84.0), (np.array([-1.5, -3.0]), -4.0, 0.25)]
WORKED, slips = (np.array([30.0, 5.0]), 250.0, 100.0), [SWAPPED, SCALED_WRONG_WAY]

units = Exercise("original_units", **PAIR)
units.case("Converts the slope, but for a slip.", hidden=LINES, forgives=slips, **SLOPE)
units.case("Converts the whole line.", visible=[WORKED], hidden=LINES)
units.mistake(STILL_IN_U, ("w[1] / sd", "w[1]"), ("slope * mean", "w[1] * mean"))
units.mistake(STILL_IN_U, ("w[0] - slope * mean, slope", "w"))
units.mistake(SCALED_WRONG_WAY, ("w[1] / sd", "w[1] * sd"))
units.mistake(SWAPPED, ("w[0] - slope * mean, slope", "slope, w[0] - slope * mean"))
units.mistake(SHIFT_SIGN, ("- slope", "+ slope"))
units.mistake(UNSHIFTED, (" - slope * mean", ""))

# A loop is judged by its calls of gradient, so any way of shuffling will do.
train = Exercise("train")  # each input is (rows, b, epochs)
train.check(watched.trains, visible=[(7, 2, 2)], hidden=[(9, 3, 2)], weight=2, central=True)
train.check(watched.updates_exactly, visible=[(7, 2, 2, 0.1)], hidden=[(5, 2, 2, 0.03)], weight=2)
CUTS = [(23, 5, 2), (3, 1, 2), (9, 9, 3)]
train.check(watched.cuts_batches, visible=[(7, 3, 2), (6, 3, 2)], hidden=CUTS, weight=3)
train.check(watched.uses_each_row, visible=[(12, 4, 3)], hidden=[(15, 5, 2)], weight=2)
train.check(watched.shuffles, visible=[(12, 4, 3)], hidden=[(15, 5, 2)], weight=2)
train.check(watched.calls_the_gradient, visible=[()])
