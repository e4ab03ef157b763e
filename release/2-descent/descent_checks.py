"""What the checks of assignment 2 run in your notebook. Marking uses other inputs."""

from collections import namedtuple
from itertools import pairwise

import numpy as np
from recurring import ASCENT, AVERAGED_TWICE, IGNORES_GRADIENT, NEVER_MOVES, WRONG_POINT

from fairmark import Checks
from fairmark.checks import Mistake, Spy, Wrong, as_array, expect, listed, matches, shown

IGNORES_ARGUMENTS = Mistake("ignores_arguments", "Fit the `x` and `y` that the function is given.")
WRONG_START = Mistake("wrong_start", "The run starts once, with every weight at zero.")
DROPPED_LAST_BATCH = Mistake(
    "dropped_last_batch",
    "You skip the rows left over. They make a shorter last batch, with an update of its own.",
    "Cut 30 rows into batches of 8 on the board, with n // b and with range(0, n, b).",
)
EPOCH_IS_UPDATE = Mistake(
    "epoch_is_update",
    "You make one update in each epoch. The point moves after every batch in it.",
    "Deal thirty cards into batches, and count moves and cards separately.",
)
NO_FRESH_SHUFFLE = Mistake("no_fresh_shuffle", "Your epochs share one order. Shuffle for each.")
FIXED_BATCHES = Mistake("fixed_batches", "The same rows always share a batch. Shuffle, then cut.")
FOREIGN_RNG = Mistake("foreign_rng", "Shuffle with `rng`, so that the caller can repeat the run.")
REPEATED_EXAMPLES = Mistake("repeated_examples", "An epoch repeats some rows and misses others.")
UNPAIRED_ROWS = Mistake("unpaired_rows", "Your batches give rows of `X` other rows' targets.")

GradientCall = namedtuple("GradientCall", "point rows targets result")

check = Checks()


def as_pair(found):
    """Each of the two numbers may come in an array of its own."""
    return np.concatenate([np.ravel(entry) for entry in found])


def uses_its_arguments(student, x, y):
    """Fits the data that it is given."""
    found, doubled = (as_array(listed(student.least_squares(x.copy(), k * y))) for k in (1, 2))
    if found is not None and np.array_equal(found, doubled):
        raise Wrong(IGNORES_ARGUMENTS, evidence="Doubling y does not change your line.")


def other_gradient(w, X, y):
    """The gradient of a made-up loss."""
    w, X, y = np.array(w), np.array(X, ndmin=2), np.array(y, ndmin=1)
    if y.ndim != 1 or X.shape != y.shape + w.shape:
        raise Wrong(evidence=f"You give gradient the shapes {w.shape}, {X.shape} and {y.shape}.")
    return w - X.sum(axis=0) - 1


def features(targets):
    """Made-up data, in which row i has the target i."""
    return np.cos(np.outer(targets + 1, range(3)))


def watch(student, n, b, epochs, eta=0.1, seed=0):
    """Returns the calls of gradient that `train` makes, each with the point that follows it."""
    calls, y, rng = [], np.arange(float(n)), np.random.default_rng(seed)

    def gradient(w, X, y):
        v = other_gradient(w, X, y)
        calls.append(GradientCall(np.array(w), np.array(X, ndmin=2), np.array(y, ndmin=1), v))
        return v.copy()

    with student.using(mean_gradient=gradient):  # to call it by name is charged once, elsewhere
        final = listed(student.train(gradient, features(y), y, eta, b, epochs, rng))
    if not calls:
        raise Wrong(IGNORES_GRADIENT)
    kept = []
    for call, following in pairwise([*calls, GradientCall(final, None, None, None)]):
        # A loop may report its progress with a gradient on all the rows, or on a batch again.
        neighbours = [following, *(before for before, _ in kept[-1:])]
        again = any(np.array_equal(call.targets, other.targets) for other in neighbours)
        is_look = (again or len(call.rows) == n) and np.array_equal(call.point, following.point)
        if not is_look or len(calls) == epochs:
            kept.append((call, following.point))
    if all(np.array_equal(call.point, after) for call, after in kept):
        raise Wrong(NEVER_MOVES)
    if b < n and len(kept) > epochs and all(len(call.rows) == n for call, _ in kept):
        raise Wrong(evidence="You pass all the rows to gradient each time, and not a batch.")
    return kept


def trains(student, n, b, epochs):
    """Moves against each batch's gradient, leaving aside slips of length, start and order."""
    steps = watch(student, n, b, epochs)
    moves = sum(not np.array_equal(call.point, after) for call, after in steps)
    evidence = f"In {epochs} epochs on {n} rows with b = {b}, your point moves {moves} time(s)."
    if moves <= epochs:
        named = [EPOCH_IS_UPDATE] if moves == epochs else [WRONG_POINT] * (len(steps) > 1)
        raise Wrong(*named, evidence=evidence)
    if any(matches(after, steps[0][0].point) for _, after in steps[:-1]):
        raise Wrong(WRONG_START, evidence="Your point goes back to its start during the run.")
    for call, after in steps:
        if not matches(call.rows, features(call.targets)):
            raise Wrong(UNPAIRED_ROWS)
        point, v = as_array(after), call.result
        length = (call.point - point) @ v / (v @ v) if np.shape(point) == v.shape else 0
        if not (length > 0 and matches(after, call.point - length * v)):
            expect_update(call, after, 0.1)


def expect_update(call, after, eta):
    w, move = call.point, eta * call.result
    mistakes = {ASCENT: w + move, AVERAGED_TWICE: w - move / max(1, len(call.rows))}
    expect(after, w - move, mistakes=mistakes, what="your point after an update")


def updates_exactly(student, n, b, epochs, eta):
    """Starts at zero, takes steps of size eta, and returns the last point."""
    steps = watch(student, n, b, epochs, eta)
    if steps[0][0].point.any():
        raise Wrong(WRONG_START)
    for call, after in steps:
        expect_update(call, after, eta)


def has_fixed_batches(calls, epochs):
    distinct = {frozenset(map(tuple, call.rows)) for call in calls}
    return len(distinct) * epochs == len(calls) > epochs


def cuts_batches(student, n, b, epochs):
    """Cuts each epoch into batches of b, and keeps the shorter last one."""
    calls = [call for call, _ in watch(student, n, b, epochs)]
    found, sizes = [len(call.rows) for call in calls], [min(b, n - k) for k in range(0, n, b)]
    is_reordered = sorted(found) == sorted(sizes * epochs) and has_fixed_batches(calls, epochs)
    if found != sizes * epochs and not is_reordered:
        evidence = f"In {epochs} epochs on {n} rows with b = {b}, your sizes are {shown(found)}."
        raise Wrong(*[DROPPED_LAST_BATCH] * (found == sizes[:-1] * epochs), evidence=evidence)


def uses_each_row(student, n, b, epochs):
    """Uses every row once an epoch."""
    targets = np.concatenate([call.targets for call, _ in watch(student, n, b, epochs)])
    if len(targets) % n:
        raise Wrong(evidence=f"In {epochs} epochs on {n} rows, you use {len(targets)} rows.")
    if len(targets) == n * epochs and any(len(set(o)) < n for o in targets.reshape(-1, n)):
        raise Wrong(REPEATED_EXAMPLES)


def shuffles(student, n, b, epochs):
    """Draws a fresh order from rng for each epoch."""
    runs = [[call for call, _ in watch(student, n, b, epochs, seed=seed)] for seed in (1, 1, 2)]
    first, again, other = (np.vstack([call.rows for call in calls]) for calls in runs)
    if len({rows.tobytes() for rows in np.array_split(first, epochs)}) == 1:
        raise Wrong(NO_FRESH_SHUFFLE)
    if not np.array_equal(first, again) or np.array_equal(first, other):
        raise Wrong(FOREIGN_RNG)
    if has_fixed_batches(runs[0], epochs):
        raise Wrong(FIXED_BATCHES)


def calls_the_gradient(student):
    """Calls the gradient that it is given."""
    gradient, y = Spy(other_gradient), np.arange(4.0)
    student.train(gradient, features(y), y, 0.1, 2, 2, np.random.default_rng(0))
    if not gradient.count:
        raise Wrong(IGNORES_GRADIENT)
