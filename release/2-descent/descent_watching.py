"""Judges a training loop by the calls that it makes, so that any way of shuffling will do."""

from itertools import permutations
from typing import NamedTuple

import descent_mistakes as slip
import numpy as np

from fairmark.checks import Wrong, as_array, expect, listed, matches, shown


def as_pair(found):
    """Each of the two numbers may come in an array of its own, as from a column of solutions."""
    found = listed(found)
    if isinstance(found, tuple | list) and len(found) == 2:
        entries = [as_array(entry) for entry in found]
        if all(entry is not None and entry.size == 1 for entry in entries):
            return [entry.item() for entry in entries]
    return found.ravel() if isinstance(found, np.ndarray) and found.size == 2 else found


def expect_own_data(least_squares, x, y):
    found, doubled = (as_array(as_pair(least_squares(x.copy(), k * y))) for k in (1, 2))
    if found is not None and np.array_equal(found, doubled):
        raise Wrong(slip.IGNORES_ARGUMENTS, evidence="Doubling y does not change your line.")


def mixed_divisors(n):
    """The factors by which a slope is out, if its two sums are divided by different numbers."""
    return [above / below for above, below in permutations((1, n - 1, n), 2)]


def scale_slips(wanted, X):
    """The mistakes that give a multiple of the mean gradient on the rows of X, with each one's."""
    rows, columns = X.shape
    factors = [
        (slip.SUM_FOR_MEAN, rows),
        (slip.FIXED_ROW_COUNT, rows / 30),
        (slip.FLIPPED_RESIDUAL, -1),
        (slip.DROPPED_HALF, 2),
        (slip.MEAN_OVER_COLUMNS, rows / columns),
        (slip.MEAN_OVER_COLUMNS, 1 / columns),
        (slip.DROPPED_FACTOR_TWO, 0.5),
    ]
    if columns == 2:  # a mean over two columns cannot be told from a stray 1/2
        factors = [(mistake, factor) for mistake, factor in factors if factor != 0.5]
    return [(mistake, factor * np.array(wanted)) for mistake, factor in factors]


def expect_mean_of_rows(found, wanted, X, mistakes):
    """Adds the slips that distort the right gradient to those that replace it."""
    collapsed = [(slip.MEAN_OVER_ENTRIES, k * np.mean(wanted)) for k in (1, len(X))]
    mistakes = [*mistakes, *scale_slips(wanted, X), *collapsed]
    expect(found, wanted, mistakes=mistakes, what="your gradient")


def expect_every_step(found, after_one_step, steps):
    """Tells of two faults in batch descent that are slips of Python, and not of the method."""
    if matches(found, after_one_step):
        raise Wrong(evidence=f"You take one step of the {steps}. Is your return inside the loop?")
    if getattr(found, "dtype", None) == np.dtype(int):
        raise Wrong(evidence="Your point is an array of integers, which cuts off every move.")


def expect_arguments(w, X, y, columns):
    """The student's loop must call gradient with a point, some rows and their targets."""
    w, X, y = np.array(w), np.array(X, ndmin=2), np.array(y, ndmin=1)
    if w.shape != (columns,) or X.shape != (len(y), columns) or y.ndim != 1:
        raise Wrong(
            evidence=f"You call gradient(w, X, y) with shapes {w.shape}, {X.shape} and {y.shape}. "
            f"This data has {columns} columns: w needs an entry for each column, and y one for "
            "each row that you pass."
        )
    return w, X, y


class Call(NamedTuple):
    point: np.ndarray
    features: np.ndarray
    batch: np.ndarray  # the targets, which number the rows
    result: np.ndarray


class Watcher:
    """A made-up data set, and a gradient for it that records each call. Row i has target i."""

    def __init__(self, rows, columns=2, eta=0.1):
        self.columns = columns
        self.X = self._features_of(np.arange(rows))
        self.eta = eta
        self.calls = []

    def _features_of(self, targets):
        return np.cos(np.outer(targets + 1, np.arange(self.columns)))

    def data(self):
        return self.X.copy(), np.arange(len(self.X), dtype=float)

    def gradient(self, w, X, y):
        w, X, y = expect_arguments(w, X, y, self.columns)
        self.calls.append(Call(w, X, y, w - X.sum(axis=0) - 1))
        return self.calls[-1].result.copy()

    def run(self, train, b, epochs, seed=0):
        self.epochs = epochs
        rng = np.random.default_rng(seed)
        self.final = listed(train(self.gradient, *self.data(), self.eta, b, epochs, rng))
        self.expect_calls()
        if b < len(self.X) or len(self.calls) > epochs:
            self.calls = self._without_looks() or self.calls
        self.points, self.features, self.batches, _ = zip(*self.calls, strict=True)
        if b < min(map(len, self.batches)) == len(self.X) and len(self.calls) > epochs:
            raise Wrong(evidence="You pass all the rows to gradient each time, and not a batch.")
        return self

    def _without_looks(self):
        """A loop may report its progress with a gradient on all the rows, or on a batch again."""
        kept = []
        for call, following in zip(self.calls, [*self.calls[1:], None], strict=True):
            stays = np.array_equal(call.point, following.point if following else self.final)
            neighbours = (other.batch for other in (*kept[-1:], following) if other)
            again = any(np.array_equal(call.batch, batch) for batch in neighbours)
            if not (stays and (again or len(call.batch) == len(self.X))):
                kept.append(call)
        return kept

    def expect_calls(self):
        if not self.calls:
            raise Wrong(slip.IGNORES_GRADIENT)

    def expect_sizes(self, sizes):
        found = [len(batch) for batch in self.batches]
        if found == sizes * self.epochs:
            return
        evidence = (
            f"In {self.epochs} epochs on {len(self.X)} rows with b = {sizes[0]}, your batches "
            f"have the sizes {shown(found)}."
        )
        if len(found) == self.epochs and len(sizes) > 1:
            raise Wrong(slip.EPOCH_IS_UPDATE, evidence=evidence)
        if found == sizes[:-1] * self.epochs:
            raise Wrong(slip.DROPPED_LAST_BATCH, evidence=evidence)
        if sorted(found) == sorted(sizes * self.epochs) and self._has_fixed_batches():
            return  # the check of the shuffle charges this
        if 0 in found:
            evidence += " When b divides the number of rows, none are left for a last batch."
        elif sum(found) == len(self.X) * self.epochs:
            evidence += " Every batch but an epoch's last must have exactly b rows."
        raise Wrong(evidence=evidence)

    def expect_whole_epochs(self):
        targets = np.concatenate(self.batches)
        if not matches(np.vstack(self.features), self._features_of(targets)):
            raise Wrong(slip.UNPAIRED_ROWS)
        for order in np.array_split(targets, self.epochs):
            if len(order) != len(self.X):
                raise Wrong(evidence=f"An epoch used {len(order)} rows out of {len(self.X)}.")
            if len(set(order)) != len(order):
                raise Wrong(slip.REPEATED_EXAMPLES)

    def expect_fresh_orders(self):
        epochs = np.array_split(np.vstack(self.features), self.epochs)
        if len({rows.tobytes() for rows in epochs}) == 1:
            raise Wrong(slip.NO_FRESH_SHUFFLE)
        if self._has_fixed_batches():
            raise Wrong(slip.FIXED_BATCHES)

    def _has_fixed_batches(self):
        distinct = {frozenset(map(tuple, rows)) for rows in self.features}
        return len(distinct) * self.epochs == len(self.calls) > self.epochs

    def expect_start(self):
        if np.any(start := self.calls[0].point):
            raise Wrong(slip.WRONG_START, evidence=f"You start at {shown(start)}.")

    def expect_updates(self):
        self.expect_start()
        if len(self.points) > 1 and matches(self.points[1], self.points[0]):
            moves = len({tuple(point) for point in self.points})
            raise Wrong(slip.EPOCH_IS_UPDATE if moves == self.epochs else slip.WRONG_POINT)
        following = [*self.points[1:], self.final]
        for (before, _, batch, v), after in zip(self.calls, following, strict=True):
            move = self.eta * v
            if not np.any(after) and np.any(before):
                raise Wrong(slip.WRONG_START, evidence="Your point goes back to zero.")
            mistakes = {
                slip.ASCENT: before + move,
                slip.AVERAGED_TWICE: before - move / max(1, len(batch)),
            }
            expect(after, before - move, mistakes=mistakes, what="your point after an update")


def expect_orders_from_rng(train, rows, b):
    """Calls in the same state of rng must agree, and a call in another state must differ."""
    first, again, other = (
        np.vstack(Watcher(rows).run(train, b, epochs=2, seed=seed).features).tobytes()
        for seed in (1, 1, 2)
    )
    if first != again or first == other:
        raise Wrong(slip.FOREIGN_RNG)
