"""Right answers for the project, and the real data as the hidden checks use them."""

import contextlib
import functools

import numpy as np
import pandas as pd
from penguin_data import FEATURES, as_arrays, choose_rows
from penguin_leak_audits import made_up_data

from fairmark.checks import Stopped, StudentError, Wrong

RECORDS, POOL, STEPS = 342, 240, 60


def charged_elsewhere():
    """An earlier answer may fail, hang or end Python here without costing anything more."""
    return contextlib.suppress(Wrong, StudentError, Stopped)


@functools.cache
def read_table(files):
    return pd.read_csv(files / "penguins.csv")


@functools.cache
def read_arrays(files):
    return as_arrays(read_table(files).dropna(subset=FEATURES))


def split(n, n_pool, rng):
    return np.split(rng.permutation(n), [n_pool])


def raw_rows(files, n_train, state, parts=None):
    """The arguments of `standardise`, and the training rows' species."""
    X, y = read_arrays(files)
    pool, held_out = parts or split(RECORDS, POOL, np.random.default_rng(state))
    chosen = choose_rows(y[pool], n_train, state)
    return (X[pool], chosen, X[held_out]), y[pool][chosen]


def scale(X, by, deviation=np.std, axis=0):
    return (X - by.mean(axis=axis)) / deviation(by, axis=axis)


def standard_rows(files, n_train, state, parts=None):
    (X_pool, chosen, X_held), y = raw_rows(files, n_train, state, parts)
    X = X_pool[chosen]
    return scale(X, by=X), y, scale(X_held, by=X)


def softmax(scores, axis=-1):
    scores = np.asarray(scores)
    powers = np.exp(scores - np.max(scores, axis=axis, keepdims=True))
    return powers / powers.sum(axis=axis, keepdims=True)


def with_constant(X):
    return np.column_stack([X, np.ones(len(X))])


def cross_entropy(P, y):
    return -np.log(np.asarray(P)[np.arange(len(y)), y]).mean()


def predict(W, X):
    return (with_constant(X) @ np.transpose(W)).argmax(axis=1)


STAND_INS = {
    "my_data": made_up_data,
    "softmax": softmax,
    "cross_entropy": cross_entropy,
    "predict": predict,
}


def judged_alone(student, exercise, check):
    """Runs `check()` with right answers in place of the student's other ones.

    An answer may lean on what its own helpers return, so it also passes if it is right with those.
    """
    try:
        with student.using(**{name: f for name, f in STAND_INS.items() if name != exercise}):
            check()
    except (Wrong, StudentError):
        with charged_elsewhere():
            check()
            return
        raise
