"""Checks of the training loop, which is given a sampler and a gradient that note its calls."""

import numpy as np
import penguin_mistakes as slips
from penguin_leaks import HELD_OUT, penguins, without_leaks
from recurring import ASCENT, NEVER_MOVES, WRONG_POINT

from fairmark.checks import Wrong, as_array, beside, expect, matches

N, B, STEPS = 31, 5, 60  # rows, batch size, and the length of the long run
ROWS = np.column_stack(penguins(N, 0.6, 1))
GOOD_CLASSIFIER = np.array([[-4.0, -2, 0], [4, -4, 0], [1, 4, 0]])
TURN = np.array([[0.0, 1, 0], [-1, 0, 0], [0, 0, 0]]) * 3 / STEPS


@beside
def _watched(train, schedule):
    """Where a long run ends, whether batches follow rng, and what a short run did."""

    def run(gradient, schedule, state):
        calls, rng = [], np.random.default_rng(state)

        def sampler(n, b, rng):  # consecutive rows, so it follows neither of the project's rules
            calls.append((n, b, first := int(n * rng.random())))
            return np.arange(first, first + b) % n

        getattr(train, "__globals__", {}).update(batch_gradient=gradient, draw_batch=sampler)
        X, y = ROWS[:, :2].copy(), ROWS[:, 2].astype(int)
        return as_array(train(gradient, sampler, X, y, list(schedule), B, rng)), calls

    def noting(W, X, y):
        if np.ndim(W) != 2 or np.ndim(y) != 1 or np.shape(X) != (len(y), 2):
            raise ValueError(f"gradient gets the shapes {[np.shape(a) for a in (W, X, y)]}.")
        given.append(np.column_stack([X, y]))
        return W + given[-1].mean(axis=0)[: np.shape(W)[1]]

    def turning(W, X, y):  # jumps to a good model and leaves it, which a score would object to
        return W @ TURN if np.any(W) else -GOOD_CLASSIFIER

    given = []
    W, calls = run(noting, schedule, 0)
    end, more = run(turning, [1.0] * STEPS, 1) if np.shape(W) == (3, 3) else (None, [])
    follows_rng = more and more[: len(calls)] != calls and run(turning, schedule, 0)[1] == calls
    return end, follows_rng, W, calls, given


def _rehearse(student, schedule):
    """What `_watched` gives, with the batches that were drawn in place of the sampler's calls."""
    train, restored = student.train, {"batch_gradient": None, "draw_batch": None}
    *found, W, calls, given = without_leaks(student, lambda: _watched(train, schedule), **restored)
    batches = [ROWS[np.arange(i, i + B) % N] for n, b, i in calls if (n, b) == (N, B)]
    if calls and not batches:
        if matches(calls[0][0], HELD_OUT) or matches(calls[0][0], N + HELD_OUT):
            raise Wrong(slips.LEAKS_HELD_OUT, evidence="You draw batches from the held-out rows.")
        raise Wrong(evidence="Give sampler the number of rows of X, then b, then rng.")
    if not given:
        raise Wrong(evidence="Your loop never calls the function that it gets as gradient.")
    if len(given) == 1:
        raise Wrong(slips.IGNORES_SCHEDULE, evidence="You take one step. Is return indented?")
    if np.shape(W) == (3, 2):
        raise Wrong(slips.MISSING_INTERCEPT, evidence="Your W has two columns.")
    if np.shape(W) != (3, 3):
        raise Wrong(evidence="Return W as a 3 by 3 array.")
    if not W.any():
        raise Wrong(NEVER_MOVES)
    if len(batches) > 1 and len({rows.tobytes() for rows in batches}) == 1:
        raise Wrong(slips.IGNORES_RNG)
    is_real = {*map(tuple, given[0])} <= {*map(tuple, ROWS)}
    if not is_real or len({rows.tobytes() for rows in given}) == 1:
        raise Wrong(slips.STALE_BATCH)
    return *found, W, batches, given


def _end(batches, etas):
    """Where a short run ends. Its gradient is linear in W, so that has a closed form."""
    later = np.append(np.cumprod(1 - etas[:0:-1])[::-1], 1)
    return np.tile(-(etas * later) @ np.mean(batches[: len(etas)], axis=1), (3, 1))


def learns_from_batches(student, schedule):
    """Moves downhill, on a new batch at each step, and lets the held-out rows decide nothing."""
    (end, _, W, batches, _), etas = _rehearse(student, schedule), np.array(schedule)
    if any(matches(end, k * GOOD_CLASSIFIER) for k in (1, STEPS)):
        raise Wrong(WRONG_POINT, evidence="You take every gradient at W = 0.")
    if matches(W, _end([ROWS] * len(etas), etas)):
        raise Wrong(slips.STALE_BATCH, evidence="You step on all the rows.")
    if any(W[:, 2] >= 0):  # the gradient's last column starts out positive
        climbs = len(batches) == len(etas) and matches(W, _end(batches, -etas))
        raise Wrong(*[ASCENT] * climbs, evidence="Start at zero, and move against the gradient.")


def takes_each_step(student, schedule):
    """Takes each step of the schedule on one batch from sampler, and returns the last W."""
    (end, follows_rng, W, batches, given), etas = _rehearse(student, schedule), np.array(schedule)
    if len(batches) != len(etas):
        evidence = f"The number of sampler calls in {len(etas)} steps is {len(batches)}."
        slip = slips.IGNORES_SCHEDULE if len(batches) == len(given) else slips.STALE_BATCH
        raise Wrong(slip, evidence=evidence)
    if not follows_rng:
        raise Wrong(slips.IGNORES_RNG)
    if not matches(W, wanted := _end(batches, etas)):
        if matches(W, _end(batches, etas / B)):
            raise Wrong(evidence="You divide by b, but gradient already gives the mean.")
        if matches(_rehearse(student, list(etas / 2))[2], W):
            raise Wrong(slips.IGNORES_SCHEDULE, evidence="Halving each step changes nothing.")
        fixed = [(slips.IGNORES_SCHEDULE, _end(batches, 0 * etas + e)) for e in etas[[0, -1]]]
        expect(W, wanted, mistakes=fixed, what="your final W")
    if not matches(end, GOOD_CLASSIFIER @ np.linalg.matrix_power(np.eye(3) - TURN, STEPS - 1)):
        evidence = f"In a run of {STEPS} steps, you do not take each and return the last W."
        raise Wrong(slips.IGNORES_SCHEDULE, evidence=evidence)
