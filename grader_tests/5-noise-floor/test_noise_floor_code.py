"""Hidden checks of exercises 5.4, 5.5 and 5.7. The questions carry their own keys."""

import noise_floor_checks as visible
import numpy as np
import pytest

from fairmark.checks import as_array, expect, listed, matches


def floor_of(eta, s):
    return eta * s**2 / (2 - eta)


RECURRENCE = {
    "start": lambda x0, floor: x0**2,
    "shrink": lambda eta: (1 - eta) ** 2,
    "add": lambda eta, s: (eta * s) ** 2,
}
SLIPS = [
    (visible.SQUARED_THE_MEAN, {"add": lambda eta, s: 0}),
    (visible.ETA_FOR_ETA_SQUARED, {"add": lambda eta, s: eta * s**2}),
    (visible.DEVIATION_FOR_VARIANCE, {"add": lambda eta, s: eta**2 * s}),
    (visible.FACTOR_NOT_SQUARED, {"shrink": lambda eta: 1 - eta}),
    (  # the same slip in the closed form, which keeps the right floor
        visible.FACTOR_NOT_SQUARED,
        {"shrink": lambda eta: 1 - eta, "add": lambda eta, s: eta * floor_of(eta, s)},
    ),
    (visible.START_NOT_SQUARED, {"start": lambda x0, floor: x0}),
    (visible.FLOOR_FROM_THE_START, {"start": lambda x0, floor: x0**2 + floor}),
]


def arrival(x0, eta, s, target, horizon, start, shrink, add):
    m = start(x0, floor_of(eta, s))
    for t in range(horizon + 1):
        if m <= target:
            return t
        m = shrink(eta) * m + add(eta, s)
    return None


def arrivals(cases, **slip):
    return [arrival(*case, **RECURRENCE | slip) for case in cases]


def expect_arrivals(student, cases, mistakes=()):
    visible.expect_steps(student.steps_to_reach, cases, arrivals(cases), mistakes)


@pytest.mark.exercise("steps_to_reach", weight=2)
def test_counts_the_steps(student):
    """Counts the steps to a target above the floor."""
    cases = [(5, 0.05, 2, 0.15, 400), (-30, 0.2, 3, 7.5, 400), (4, 1.7, 0.5, 1.5, 400)]
    cases += [(2.5, 0.04, 12, 3.3, 400)]  # the floor is a good part of the start
    mistakes = [(mistake, arrivals(cases, **slip)) for mistake, slip in SLIPS]
    mistakes += [(visible.OFF_BY_ONE, [t + shift for t in arrivals(cases)]) for shift in (-1, 1)]
    doubled = [(x0, eta, s, 2 * target, horizon) for x0, eta, s, target, horizon in cases]
    mistakes += [(visible.LOSS_FOR_MEAN_SQUARE, arrivals(doubled))]
    expect_arrivals(student, cases, mistakes)


@pytest.mark.exercise("steps_to_reach")
def test_knows_the_floor(student):
    """Reaches a target just above the floor, and never one just below it."""
    for eta, s, floor in [(0.4, 2, 1), (0.2, 1.5, 0.25)]:
        above, below = (student.steps_to_reach(6, eta, s, floor * k, 200) for k in (1.02, 0.98))
        if above is None or below is not None:
            expect_arrivals(student, [(6, eta, s, floor * k, 200) for k in (1.02, 0.98)])


@pytest.mark.exercise("steps_to_reach")
def test_handles_the_ends(student):
    """Can answer 0 or the horizon itself, and looks no further."""
    # Without noise and with eta = 1, a slip in the recurrence is not charged again.
    cases = [(0.5, 1, 0, 0.6, 10), (3, 1, 0, 0.5, 1), (3, 0.01, 0, 0.5, 5), (1, 1, 0, 1, 9)]
    left_out = [0, None, None, 0], [0, 1, None, 1], [0, None, None, 1], [1, 1, None, 1]
    expect_arrivals(student, cases, [(visible.END_LEFT_OUT, counts) for counts in left_out])
    expect_arrivals(student, [(0.1, 0.5, 3, 0.2, 9)])  # met at the start, though below the floor
    expect_arrivals(student, [(1, 0.5, 0, 0.1, 1)])  # met one step after the horizon


RUNS = np.array([[3.0, 1.5, -2.0, 0.5], [3.0, -0.5, 1.0, 2.5], [3.0, 2.0, 4.0, -1.5]])


def summaries(runs):
    return np.array([runs.mean(axis=0) ** 2, (runs**2).mean(axis=0)]) / 2


def expect_summary(student, entry):
    wanted = summaries(RUNS)
    found = listed(student.two_losses(RUNS.copy()))
    is_pair = isinstance(found, tuple | list) or np.ndim(as_array(found)) == 2
    if not (is_pair and len(found) == 2 and matches(list(found)[entry], wanted[entry])):
        visible.expect_pair(found, wanted, summaries(RUNS.T), summaries(RUNS.ravel()))


@pytest.mark.exercise("two_losses")
def test_loss_of_the_mean(student):
    """Gives the loss of the mean at each step, first in the pair."""
    expect_summary(student, 0)


@pytest.mark.exercise("two_losses")
def test_mean_loss(student):
    """Gives the mean loss at each step, second in the pair."""
    expect_summary(student, 1)


def response(eta, steps):
    """The inverse of the matrix that reads the noise off a run."""
    return -eta * np.linalg.inv(np.eye(steps) - (1 - eta) * np.eye(steps, k=-1))


@pytest.mark.exercise("noise_matrix")
def test_matrix_has_the_right_pattern(student):
    """Has the right pattern of weights, even if their sign or scale is wrong."""
    found, wanted = student.noise_matrix(0.3, 5), response(0.3, 5)
    array = as_array(found)
    factor = array.flat[0] / wanted[0, 0] if array is not None and array.size else 0
    if not (abs(factor) > 1e-3 and matches(found, factor * wanted)):
        visible.expect_matrix(found, wanted, 0.3)


@pytest.mark.exercise("noise_matrix", weight=2)
def test_matrix_gives_the_run(student):
    """Takes the noise to the run, for a short step and for one that overshoots."""
    for eta, steps in [(0.25, 4), (1.5, 7)]:
        visible.expect_matrix(student.noise_matrix(eta, steps), response(eta, steps), eta)


@pytest.mark.exercise("noise_matrix")
def test_matrix_in_the_smallest_cases(student):
    """Copes with eta = 1, and with a single step."""
    for eta, steps in [(1.0, 3), (0.4, 1)]:
        what = f"noise_matrix({eta}, {steps})"
        expect(student.noise_matrix(eta, steps), response(eta, steps), what=what)
