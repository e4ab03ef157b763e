"""Finds out whether held-out rows have a say in a result. Looking at them does no harm."""

import contextlib
import functools
import time

import numpy as np
import penguin_mistakes as slips

from fairmark.checks import Spy, Stopped, Unanswered, Wrong, as_array, beside, listed, matches

HELD_OUT = 102
LONG_RUN = 200  # steps: a patience that outlasts these never ends one of the project's runs
SLOWEST_RUN = 2  # seconds: a loop that draws a picture at each step is not kept waiting
CENTRES = np.array([[-1, -0.8], [0.9, -0.4], [0.6, 1.2]])  # of the species, roughly
GOOD_CLASSIFIER = np.array([[-4.0, -2, 0], [4, -4, 0], [1, 4, 0]])
QUARTER_TURN = np.array([[0.0, 1, 0], [-1, 0, 0], [0, 0, 0]])


@functools.cache
def _penguins(count, spread, state):
    rng = np.random.default_rng(state)
    y = rng.permutation(count) % 4 % 3
    return CENTRES[y] + spread * rng.normal(size=(count, 2)), y


def made_up_data(state=0, scale=1):
    """Stands in for `my_data`. Only the held-out rows follow `state`, and at 0 they are easy."""
    X, y = _penguins(30, 0.6, 0)
    X_held, y_held = _penguins(HELD_OUT, 0.1 + state / 2, state)
    return scale * X, y.copy(), scale * X_held, (y_held + state // 3) % 3


@beside
def _held_out_globals(function):
    """The shapes of the notebook's arrays that look like held-out rows or labels."""
    return {
        name: value.shape
        for name, value in getattr(function, "__globals__", {}).items()
        if isinstance(value, np.ndarray)
        and (value.shape == (HELD_OUT, 2) or (value.shape == (HELD_OUT,) and 2 in value))
        and (value.ndim == 2 or set(value) <= {0, 1, 2})
    }


class Probe:
    """Calls a function of the student's while the notebook holds made-up held-out rows."""

    def __init__(self, student, function):
        self.student, self.kept = student, _held_out_globals(function)
        self.may_look, self.is_slow = bool(self.kept), False

    def result(self, call, state=0, scale=1):
        """None if the call fails, which proves nothing about leakage."""
        if self.is_slow:
            return None
        my_data = Spy(lambda: made_up_data(state, scale))
        held = {part.shape: part for part in made_up_data(state, scale)[2:]}
        kept = {name: held[shape] for name, shape in self.kept.items()}
        try:
            with self.student.using(my_data=my_data, **kept):
                return as_array(listed(call()))
        except Exception as error:
            self.is_slow = isinstance(error, TimeoutError | Stopped)
            return None
        finally:
            self.may_look |= my_data.count > 0

    def follows_held_out(self, call):
        first = functools.partial(self.result, call)
        if first() is None or not self.may_look:
            return False
        return any(_differ(first, functools.partial(first, state)) for state in (1, 2, 3))


def _differ(one, other):
    """Each must repeat itself, or chance alone might be the cause."""
    a, b = one(), other()
    if a is None or b is None or not np.isfinite(a).all() or matches(a, b):
        return False
    return all(matches(one(), a) and matches(other(), b) for _ in range(2))


def expect_blind(student, function, call, slip=slips.LEAKS_HELD_OUT):
    """`call()` runs `function`, and gives numbers that the held-out rows must not move."""
    if Probe(student, function).follows_held_out(call):
        raise Wrong(slip, evidence="With other held-out penguins, your result is different.")


def expect_blind_classifier(student, classify, *model):
    """`model` holds the arguments of `classify` that come before the new penguins."""
    new, _ = _penguins(200, 1.5, 0)
    expect_blind(student, classify, lambda: classify(*map(np.copy, [*model, new])))


@beside
def _turning(start, sway, deadline, W, X, y):
    if time.monotonic() > deadline:
        raise TimeoutError
    return (1 + sway * X[0, 0]) * (W @ QUARTER_TURN) if np.count_nonzero(W) else -start


@beside
def _sampler(n, b, rng):
    return (n * rng.random(b)).astype(int)


def _steered(student, start, steps, scale=1, sway=0):
    """A run that jumps to `start`, and then turns half a circle, from a good model to a bad one.

    `scale` multiplies the training rows, and `sway` is how much a batch alters its step.
    """
    gradient = functools.partial(_turning, start, sway, time.monotonic() + SLOWEST_RUN)
    y, schedule = np.arange(12) % 3, [1.0] + [3 / steps] * (steps - 1)
    rng = np.random.default_rng(0)
    with student.using(batch_gradient=gradient, draw_batch=_sampler):
        return student.train(gradient, _sampler, scale * CENTRES[y], y, schedule, 2, rng)


def _knows_the_species(probe, steps):
    """Finds held-out rows wherever they are kept.

    Every row that the loop is given or can get from `my_data` is zero, so only real penguins can
    tell a run from the same run with the species' weights exchanged.
    """

    def run(shift, start=GOOD_CLASSIFIER):
        exchanged = np.roll(start, shift, axis=0)
        W = probe.result(lambda: _steered(probe.student, exchanged, steps, scale=0), scale=0)
        return np.roll(W, -shift, axis=0) if np.shape(W) == (3, 3) else None

    differs = any(_differ(lambda: run(0), functools.partial(run, shift)) for shift in (1, 2))
    return differs and matches(run(0, 0 * GOOD_CLASSIFIER), np.zeros((3, 3)))  # a fair start


def _expect_blind_loop(student):
    """A quick turn shows up a short patience, and a slow one a long patience."""
    probe = Probe(student, student.train)
    for steps in (4, 16, 60, LONG_RUN):
        run = functools.partial(_steered, student, GOOD_CLASSIFIER, steps, sway=0.5)
        if probe.follows_held_out(run) or _knows_the_species(probe, steps):
            evidence = "Which W you return depends on penguins that train was not given."
            raise Wrong(slips.TUNES_ON_HELD_OUT, evidence=evidence)


@contextlib.contextmanager
def naming_leaks(student):
    """If a training loop fails because it heeds the held-out rows, that is what it is told."""
    try:
        yield
    except Wrong as wrong:
        if not isinstance(wrong, Unanswered) and slips.LEAKS_HELD_OUT not in wrong.mistakes:
            _expect_blind_loop(student)
        raise


def expect_whole_run(student):
    """The run ends at its worst model, so any rule that picks or stops by a score leaves it."""
    W = Probe(student, student.train).result(lambda: _steered(student, GOOD_CLASSIFIER, LONG_RUN))
    turn = np.linalg.matrix_power(np.eye(3) - 3 / LONG_RUN * QUARTER_TURN, LONG_RUN - 1)
    if W is not None and not matches(W, GOOD_CLASSIFIER @ turn, atol=1e-3):
        evidence = f"In a run of {LONG_RUN} steps, you do not take each step and return the last W."
        raise Wrong(slips.IGNORES_SCHEDULE, evidence=evidence)
