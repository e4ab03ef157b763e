"""Hidden checks of the training loops. None depends on the student's own gradient."""

import descent_mistakes as slip
import numpy as np
import pytest
from descent_watching import Watcher, expect_arguments, expect_every_step, expect_orders_from_rng

from fairmark.checks import Wrong, expect, shown


@pytest.mark.exercise("batch_descent", weight=3)
def test_batch_descent_follows_the_recurrence(student):
    """Takes the stated number of steps from zero, each against the current gradient."""
    X = np.array([[1.0, a, b] for a in (-1, 1) for b in (-1, 1)])  # the bowl is round
    best, eta, steps = np.array([4.0, -2.0, 1.5]), 0.2, 7

    points = []

    def gradient(w, X, y):
        w, X, y = expect_arguments(w, X, y, columns=3)
        points.append(w)
        return X.T @ (X @ w - y) / len(y)

    with student.using(mean_gradient=gradient):
        found = student.batch_descent(gradient, X, X @ best, eta, steps)
    if points and points[0].any():
        raise Wrong(slip.WRONG_START, evidence=f"You start at {shown(points[0])}.")
    expect_every_step(found, eta * best, steps)
    mistakes = [
        (slip.ASCENT, (1 - (1 + eta) ** steps) * best),
        (slip.AVERAGED_TWICE, (1 - (1 - eta / len(X)) ** steps) * best),
        (slip.WRONG_POINT, eta * steps * best),
        *((slip.OFF_BY_ONE_STEP, (1 - (1 - eta) ** t) * best) for t in (steps - 1, steps + 1)),
    ]
    expect(found, (1 - (1 - eta) ** steps) * best, mistakes=mistakes, what="your final point")


@pytest.mark.exercise("batch_descent")
def test_batch_descent_calls_the_gradient(student):
    """Calls the gradient that it is given."""
    watcher = Watcher(rows=5)
    with student.using(mean_gradient=Watcher(rows=5).gradient):
        student.batch_descent(watcher.gradient, *watcher.data(), 0.1, 3)
    watcher.expect_calls()


def right_batch_descent(gradient, X, y, eta, steps):
    """With b = n, train may hand over to batch_descent, whose slips are charged there."""
    w = np.zeros(np.shape(X)[1])
    for _ in range(steps):
        w = w - eta * gradient(w, X, y)
    return w


def watch(student, watcher, b, epochs):
    return watcher.run(watched_in_any_case(student), b, epochs)


def watched_in_any_case(student):
    """A loop that calls the notebook's own gradient by name is charged by one check only."""

    def train(gradient, *arguments):
        with student.using(mean_gradient=gradient, batch_descent=right_batch_descent):
            return student.train(gradient, *arguments)

    return train


@pytest.mark.exercise("train")
def test_train_as_batch_descent(student):
    """With b = n, makes one update an epoch, from the given gradient on all the rows."""
    with student.using(mean_gradient=Watcher(rows=9).gradient, batch_descent=right_batch_descent):
        Watcher(rows=9).run(student.train, b=9, epochs=3).expect_sizes([9])


@pytest.mark.exercise("train")
def test_train_one_example_at_a_time(student):
    """With b = 1, makes one update for each row."""
    watch(student, Watcher(rows=5), b=1, epochs=3).expect_sizes([1] * 5)


@pytest.mark.exercise("train", weight=3)
def test_train_keeps_the_short_batch(student):
    """Cuts each epoch into batches of b, and keeps the shorter last one."""
    watch(student, Watcher(rows=23), b=5, epochs=2).expect_sizes([5, 5, 5, 5, 3])


@pytest.mark.exercise("train", weight=2)
def test_train_uses_each_row_once(student):
    """Uses every row once an epoch, with its own target."""
    watch(student, Watcher(rows=15), b=5, epochs=2).expect_whole_epochs()


@pytest.mark.exercise("train", weight=2)
def test_train_shuffles_afresh(student):
    """Draws a fresh order from rng for each epoch."""
    watch(student, Watcher(rows=15), b=5, epochs=3).expect_fresh_orders()
    expect_orders_from_rng(watched_in_any_case(student), rows=15, b=5)


@pytest.mark.exercise("train", weight=3)
def test_train_updates_after_each_batch(student):
    """Starts at zero, steps against each batch's gradient, and returns the last point."""
    watch(student, Watcher(rows=9, columns=3, eta=0.03), b=2, epochs=3).expect_updates()
