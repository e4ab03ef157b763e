"""The inputs, weights and wrong answers of the project's code exercises."""

import numpy as np
import penguin_loop_checks as loops
import penguin_mistakes as slips
import penguin_report_checks as reports
import penguin_row_checks as rows
import penguin_tuning_checks as tuning
import pytest
from penguin_leaks import judges_each_alone, penguins
from recurring import SUM_FOR_MEAN, WRONG_VARIABLE

from fairmark.checks import Exercise


def both(visible, hidden=None):
    return {"visible": [visible], "hidden": [visible if hidden is None else hidden]}


UNUSED = ["island", "bill_depth_mm", "body_mass_g", "sex", "year"]


def gaps(*missing):
    """The columns of a table whose rows lack these entries, and the rows that must go."""
    full = {name: 40.0 + np.arange(len(missing)) for name in [*rows.NEEDED, *UNUSED]}
    full["species"] = ["Gentoo"] * len(missing)
    columns = {c: [np.nan if c in m else x for x, m in zip(full[c], missing)] for c in full}  # noqa: B905
    return columns, [i for i, names in enumerate(missing) if set(names) & set(rows.NEEDED)]


EMPTY, EACH = [*rows.FEATURES, "sex"], [[name] for name in rows.NEEDED]
clean = Exercise("clean")
title = "Drops a record that has no measurements, and keeps one that lacks only its sex."
clean.check(rows.keeps_rows, title=title, **both(gaps([], EMPTY, ["sex"])), central=True)
title = "Drops a record that lacks any one of the three columns, and no other."
clean.check(rows.keeps_rows, title=title, **both(gaps(*EACH, UNUSED), gaps(UNUSED, [], *EACH, [])))

split = Exercise("split")
split.check(rows.deals_evenly, **both((30, 20), (342, 240)), weight=2, central=True)
split.check(rows.deals_from_rng, **both(()))


def pool(count, state):
    """The arguments of `standardise`, in millimetres."""
    X = (penguins(3 * count, 0.6, state)[0] * [5, 14] + [44, 200]).round(1)
    return X[: 2 * count], np.random.default_rng(state).permutation(2 * count)[:count], X[-7:]


POOLS = both(pool(5, 2), pool(20, 3))
scaling = Exercise("standardise", atol=1e-5, what="your pair")
scaling.check(rows.leaks_nothing, **POOLS, weight=2, central=True)
scaling.case("Uses the training rows' mean and standard deviation.", **POOLS)
scaling.mistake(slips.SCALES_BY_POOL, ("X_train.", "X_pool."))
scaling.mistake(slips.VARIANCE_FOR_DEVIATION, (".std(", ".var("))
scaling.mistake(slips.DIVISOR_N_MINUS_1, (".std(", ".std(ddof=1, "))
scaling.mistake(slips.WRONG_AXIS, ("axis=0", ""))
scaling.mistake(slips.HELD_OUT_UNSCALED, ("(X_held - mean) / deviation", "X_held"))
scaling.mistake(slips.POOL_ORDER, ("[chosen]", "[np.sort(chosen)]"))

W = np.array([[-1.3, -0.6, 0.4], [1.1, -0.9, -0.7], [0.3, 1.4, 0.1]])
X = np.array([[-0.9, -1.1], [1.2, -0.4], [0.6, 1.3], [0.1, -0.3], [-0.4, 0.2]])
Y = np.array([0, 1, 2, 1, 2])  # W gets the first three right
SCORES = X @ W[:, :2].T + W[:, 2]

softmax = Exercise("softmax", what="your softmax")
softmax.case(
    "Turns each row of scores into probabilities.",
    visible=[np.log([[1, 1, 2], [1, 3, 4]])],
    hidden=[SCORES, SCORES[:3], SCORES[:1]],
    weight=2,
    central=True,
)
softmax.check(
    rows.survives_extremes,
    visible=[([[900, 600, -1500], [-900] * 3], [[1, 0, 0], [1 / 3] * 3])],
    hidden=[([[1000, -1500, 1000], [-1200, -1100, -1300]], [[0.5, 0, 0.5], [0, 1, 0]])],
)
ROW = "axis=1, keepdims=True"
softmax.mistake(slips.WRONG_AXIS, ("axis=1", "axis=0"), (ROW, "axis=1"), (ROW, ""))
softmax.mistake(slips.WRONG_AXIS, ("sum(axis=1", "sum(axis=0"), ("max(axis=1", "max(axis=0"))

P = np.array([[70, 20, 10], [30, 60, 10], [5, 15, 80], [50, 30, 20], [45, 15, 40]]) / 100
TWO = np.array([[0.7383, 0.2444, 0.01737], [0.125, 0.375, 0.5]]), np.array([0, 1])
SLIPS = [SUM_FOR_MEAN, slips.FLIPPED_SIGN, slips.WRONG_LOG_BASE, slips.WRONG_AXIS]
loss = Exercise("cross_entropy", rtol=1e-3, what="your loss")  # P may be padded, for the logarithm
loss.case("Is right, but for a sign or a factor.", hidden=[(P, Y)], forgives=SLIPS, central=True)
loss.case("Gives the mean loss.", visible=[TWO], hidden=[(P, Y), (P[1:2], Y[1:2])])
loss.mistake(SUM_FOR_MEAN, (".mean()", ".sum()"))
loss.mistake(slips.FLIPPED_SIGN, ("-np.log", "np.log"))
loss.mistake(slips.WRONG_LOG_BASE, ("np.log", "np.log2"), ("np.log", "np.log10"))
loss.mistake(slips.WRONG_AXIS, (".mean()", ".mean() / 3"))
loss.mistake(slips.LOSS_OF_PREDICTED, ("P[np.arange(len(y)), y]", "P.max(axis=1)"))
loss.mistake(slips.WHOLE_COLUMNS, ("np.arange(len(y))", ":"))
loss.mistake(
    slips.CORRECT_MEANS_ZERO_LOSS,
    (".mean()", " @ (P.argmax(axis=1) != y) / len(y)"),
    ("-np.log(P[np.arange(len(y)), y])", "(P.argmax(axis=1) != y)"),
)

gradient = Exercise("batch_gradient", what="your gradient")
gradient.case(
    "Is right, but for a sign, a missing mean or its layout.",
    hidden=[(W, X, Y)],
    forgives=[slips.FLIPPED_SIGN, SUM_FOR_MEAN, slips.TRANSPOSED, slips.MISSING_INTERCEPT],
    weight=2,
    central=True,
)
WORKED = np.zeros((3, 3)), np.array([[-1.0, 2.0]]), np.array([0])
gradient.case(
    "Gives the mean gradient of a batch, also when it repeats a penguin or lacks a species.",
    visible=[WORKED, (np.log([[2, 1, 1], [1, 3, 1], [1, 1, 2]]), np.eye(2), np.array([2, 1]))],
    hidden=[(W, X[3:4], Y[3:4]), (W, X[[1, 0, 3, 1]], Y[[1, 0, 3, 1]])],
)
EXTENDED = "np.column_stack([X, np.ones(len(y))])"
MEAN = f"errors.T @ {EXTENDED} / len(y)"
gradient.mistake(slips.FLIPPED_SIGN, ("errors.T", "-errors.T"))
gradient.mistake(SUM_FOR_MEAN, (" / len(y)", ""))
gradient.mistake(slips.TRANSPOSED, (MEAN, f"({MEAN}).T"))
gradient.mistake(slips.WHOLE_COLUMNS, ("np.eye(3)[y]", "np.isin(range(3), y)"))
gradient.mistake(slips.WRONG_SLOPES, ("softmax(", "("), ("np.eye(3)[y]", "y[:, None]"))
gradient.mistake(slips.MISSING_INTERCEPT, (EXTENDED, "X"), ("np.ones", "np.zeros"))
gradient.mistake(slips.MISSING_INTERCEPT, ("X, np.ones(len(y))", "np.ones(len(y)), X"))
for in_x in ("errors @ W", "errors @ W[:, :2]"):
    gradient.mistake(WRONG_VARIABLE, (MEAN, in_x), (MEAN, f"({in_x}).mean(axis=0)"))

sampler = Exercise("draw_batch")
sampler.check(rows.rule_followed, **both((3, 2), (4, 2)), weight=2, central=True)
sampler.check(rows.states_its_rule, **both((3, 3)))

SCHEDULES = both([0.5, 0.25, 0.125], [0.6, 0.3, 0.05, 0.1])
train = Exercise("train")
train.check(loops.learns_from_batches, **SCHEDULES, weight=2, central=True)
train.check(loops.takes_each_step, **SCHEDULES)

BUDGETS = {"visible": [305, 600], "hidden": [419]}
candidates = Exercise("candidates")
candidates.check(tuning.offers_a_choice, **BUDGETS, central=True)
candidates.check(tuning.explores, **BUDGETS)

SEARCHES = both(tuning.search(0.1, 1.5, 0.5), tuning.search(6.0, 0.5, 0.1))
tune = Exercise("tune", what="your pair")
title = "Fits on the training rows, and picks the lowest loss on the validation rows."
tune.case(title, **SEARCHES, rtol=0.05, forgives=[SUM_FOR_MEAN, slips.OWN_LOSS], central=True)
tune.case("Averages three runs, from the states 0, 1 and 2.", **SEARCHES)
tune.check(tuning.ignores_held_out, **both(()))
tune.mistake(slips.TUNES_ON_TRAINING, ("W, X_val, y_val", "W, X_train, y_train"))
tune.mistake(slips.TUNES_ON_TRAINING, ("fit(X_train, y_train", "fit(X_val, y_val"))
tune.mistake(slips.PICKS_WORST, ("argmin", "argmax"))
tune.mistake(slips.BEST_RUN_ONLY, ("np.mean", "np.min"))
tune.mistake(slips.STATE_REUSED, ("default_rng(s)", "default_rng(0)"))
tune.mistake(slips.OWN_LOSS, ("mean_loss(W, X_val,", "cross_entropy(softmax(scores_of(W, X_val)),"))
tune.mistake(SUM_FOR_MEAN, ("np.mean", "np.sum"))

NEW, MANY = penguins(20, 1.2, 4)[0].round(3), penguins(90, 1.2, 5)[0]
predict = Exercise("predict")
CASES = both((W[::-1] * [1, 1, 2], NEW), (W, MANY))
predict.case("Predicts by the largest score.", **CASES, weight=2, central=True)
predict.check(judges_each_alone, **both(("predict", W[::-1]), ("predict", W)))
predict.mistake(slips.MIN_MAX_SWAPPED, ("argmax", "argmin"))
predict.mistake(slips.WRONG_AXIS, ("axis=1", "axis=0"), ("axis=1", ""))
predict.mistake(slips.MISSING_INTERCEPT, ("scores_of(W, X)", "(X @ W[:, :2].T)"))
predict.mistake(slips.TRANSPOSED, ("scores_of(W, X)", "scores_of(W.T, X)"))

FEW, MORE = penguins(12, 1.0, 6), penguins(30, 0.8, 7)
nearest = Exercise("nearest_average")
nearest.case(
    "Picks the nearest species average, by some distance.",
    hidden=[(*MORE, MANY)],
    forgives=[slips.NOT_EUCLIDEAN],
    central=True,
)
nearest.case("Picks the nearest by Euclidean distance.", **both((*FEW, MANY[::2]), (*MORE, MANY)))
nearest.check(judges_each_alone, **both(("nearest_average", *FEW), ("nearest_average", *MORE)))
nearest.mistake(slips.MIN_MAX_SWAPPED, ("argmin", "argmax"))
nearest.mistake(slips.NOT_EUCLIDEAN, ("axis=2", "1, axis=2"))
nearest.mistake(slips.WRONG_AXIS, ("axis=1", "axis=0"), ("axis=1", ""))
nearest.mistake(slips.WRONG_AXIS, ("mean(axis=0)", "mean(keepdims=True)[0]"))


@nearest.mistake(slips.NEAREST_PENGUIN)
def nearest_penguin(X_train, y_train, X_new):
    return y_train[np.linalg.norm(X_new[:, None] - X_train, axis=2).argmin(axis=1)]


def tally(right, count):
    y = np.arange(count) % 3
    return np.where(np.arange(count) < right, y, (y + 1) % 3), y


TALLIES = [tally(91, 102), tally(9, 40)]
SLIPS = [slips.VARIANCE_FOR_DEVIATION, slips.DIVISOR_N_MINUS_1, slips.FIXED_COUNT]
score = Exercise("accuracy_and_error", what="your pair")
score.case("Is right, but for a root or a count.", hidden=TALLIES[1:], forgives=SLIPS, central=True)
score.case("Gives the accuracy and its standard error.", visible=[tally(20, 25)], hidden=TALLIES)
score.mistake(SUM_FOR_MEAN, ("np.mean", "np.sum"))
score.mistake(slips.VARIANCE_FOR_DEVIATION, ("np.sqrt", ""))
score.mistake(slips.SPREAD_OF_ONE, (" / len(y)", ""))
score.mistake(slips.DIVISOR_N_MINUS_1, ("len(y)", "(len(y) - 1)"))
score.mistake(slips.FIXED_COUNT, ("len(y)", "102"))

PAIRS = both((tally(23, 25)[0], *tally(20, 25)), (tally(9, 40)[0][::-1], *tally(31, 40)))
lead = Exercise("lead_and_error", what="your pair")
title = "Compares by pairs, but for a sign, a root or a count."
lead.case(title, hidden=PAIRS["hidden"], forgives=[*SLIPS, slips.BEHIND], central=True)
lead.case("Gives the lead and its standard error.", **PAIRS)
ERROR = "differences.std() / np.sqrt(len(y))"
lead.mistake(slips.UNPAIRED, ("differences.std()", "np.hypot(*np.std([first, second] == y, 1))"))
lead.mistake(slips.BEHIND, ("differences.mean", "-differences.mean"))
lead.mistake(slips.VARIANCE_FOR_DEVIATION, (ERROR, "differences.var() / len(y)"))
lead.mistake(slips.SPREAD_OF_ONE, (ERROR, "differences.std()"))
lead.mistake(slips.DIVISOR_N_MINUS_1, ("std()", "std(ddof=1)"))
lead.mistake(slips.FIXED_COUNT, ("len(y)", "102"))

report = Exercise("report_runs")
report.check(reports.can_be_rerun, **both(()), weight=2, central=True)
report.check(reports.gives_the_spread, **both(()))


@pytest.mark.exercise("report_runs")  # an Exercise would replace the student's own sampler
def test_states_the_method(student):
    """States the sampling rule, the batch size and the schedule."""
    reports.states_the_method(student)
