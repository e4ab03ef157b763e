"""Properties of a training loop and of a report, for the visible and the hidden checks alike."""

import contextlib
import functools
import numbers
from collections.abc import Collection

import numpy as np
import penguin_mistakes as slips
from penguin_leak_audits import HELD_OUT, expect_blind
from penguin_row_audits import WITH, WITHOUT, rule_named

from fairmark.checks import Wrong, as_array, beside, expect, kind_of, matches, shown

RUNS = 30
ROUNDING = 1e-4  # a report may round its losses to four decimals
SAMPLER_ARGUMENTS = "Give sampler the number of rows of X, then b, then rng."


class Rehearsal:
    """A sampler and a gradient that note what a training loop asks of them."""

    def __init__(self, n, b, schedule):
        self.X = np.column_stack([np.arange(n) / n, np.cos(np.arange(n))])
        self.y = np.arange(n) ** 2 // 2 % 3
        self.b, self.schedule = b, np.array(schedule)

    def standing_in(self, student):
        """A loop that calls the notebook's two functions by name gets these too."""
        return student.using(batch_gradient=self.gradient, draw_batch=self.sampler)

    def sampler(self, n, b, rng):
        if not (isinstance(n, numbers.Integral) and isinstance(b, numbers.Integral)):
            raise Wrong(evidence=SAMPLER_ARGUMENTS)
        if (n, b) != (len(self.y), self.b):  # no fault if it is only to watch a score
            self.other_sizes.add(n)
            return rng.integers(n, size=b)
        self.batches.append(rng.integers(n, size=b))
        return self.batches[-1].copy()

    def gradient(self, W, X, y):
        if np.shape(W) != (3, 3) or np.ndim(y) != 1 or np.shape(X) != (len(y), 2):
            shapes = f"{np.shape(W)}, {np.shape(X)} and {np.shape(y)}"
            slip = [slips.MISSING_INTERCEPT] if np.shape(W) == (3, 2) else []
            raise Wrong(*slip, evidence=f"You give gradient arrays of shapes {shapes}.")
        self.given.append(np.column_stack([X, y]))
        return W + self.given[-1].mean(axis=0)

    def run(self, train, state=0, pace=1):
        self.batches, self.given, self.other_sizes = [], [], set()
        data = self.X.copy(), self.y.copy(), (pace * self.schedule).tolist()
        try:
            W = train(self.gradient, self.sampler, *data, self.b, np.random.default_rng(state))
        finally:  # row numbers of the wrong range may be why it raised
            if self.other_sizes and not self.batches:
                _refuse_sizes(self.other_sizes, len(self.y))
        if not self.given:
            raise Wrong(evidence="Your loop never calls the function that it gets as gradient.")
        return W

    def _drawn(self):
        return np.column_stack([self.X, self.y])[np.concatenate(self.batches)]

    def _end_on(self, rows):
        """The last W of a run on these rows, as a function of its step sizes."""
        offsets = rows.reshape(len(self.schedule), -1, 3).mean(axis=1)
        return functools.partial(_end_of_rehearsal, offsets)

    def _is_right(self, W):
        """A right loop may also call gradient on other rows, to watch its size."""
        if len(self.batches) != len(self.schedule):
            return False
        return matches(W, self._end_on(self._drawn())(self.schedule))

    def expect_fresh_batches(self, train):
        W = self.run(train)
        if len(self.batches) == len(self.given) == 1:
            raise Wrong(
                slips.IGNORES_SCHEDULE, evidence="You take one step. Is return in the loop?"
            )
        if len(self.batches) != len(self.schedule):
            counts = f"{len(self.schedule)} steps is {len(self.batches)}"
            raise Wrong(slips.STALE_BATCH, evidence=f"The number of sampler calls in {counts}.")
        if not (matches(np.concatenate(self.given), self._drawn()) or self._is_right(W)):
            raise Wrong(slips.STALE_BATCH, evidence="gradient gets other rows than were drawn.")

    def expect_rng_passed_on(self, train):
        def draws(state):
            self.run(train, state)
            return np.concatenate(self.given).tolist()

        first, again, other = draws(1), draws(1), draws(2)
        if first == other and not self.batches:
            raise Wrong(slips.STALE_BATCH, evidence="Your loop never calls sampler.")
        if (
            first != again
            or first == other
            or len(set(map(tuple, self.batches))) < len(self.batches)
        ):
            raise Wrong(slips.IGNORES_RNG)

    def expect_descent(self, train):
        W, etas = self.run(train), self.schedule
        if self._is_right(W):
            return
        rows = np.concatenate(self.given)
        if len(rows) % len(etas):
            raise Wrong(slips.IGNORES_SCHEDULE, evidence="Take one step for each step size.")
        end = self._end_on(rows)
        if not matches(W, end(etas)):
            self._explain(train, W, end)

    def _explain(self, train, W, end):
        etas = self.schedule
        if any(matches(W, end(etas[:t])) for t in range(1, len(etas))):
            raise Wrong(evidence="You return an earlier W, not the last.")
        if matches(W, end(etas / self.b)):
            raise Wrong(evidence="You divide by b, but gradient already gives the batch's mean.")
        if np.any(as_array(W)) and matches(self.run(train, pace=0.5), W):
            raise Wrong(slips.IGNORES_SCHEDULE, evidence="Halving every step size changes nothing.")
        fixed = [(slips.IGNORES_SCHEDULE, end(0 * etas + eta)) for eta in (etas[0], etas[-1])]
        expect(W, end(etas), mistakes=[(slips.ASCENT, end(-etas)), *fixed], what="your final W")


def _refuse_sizes(sizes, n):
    if sizes & {HELD_OUT, n + HELD_OUT}:
        raise Wrong(slips.LEAKS_HELD_OUT, evidence="You draw batches from the held-out rows.")
    raise Wrong(evidence=SAMPLER_ARGUMENTS)


def _end_of_rehearsal(offsets, etas):
    """Its gradient is linear in W, so the run has a closed form."""
    later = np.append(np.cumprod(1 - etas[:0:-1])[::-1], 1)
    return np.tile(-(etas * later) @ offsets[: len(etas)], (3, 1))


def practice_run(schedule, b, rng):
    """Stands in for training, so that a report can be checked whatever else is finished."""
    return float(0.1 + rng.exponential() / np.sqrt(b) + 1 / (1 + np.sum(schedule)))


@beside
def _watched(report_runs, run, schedule, b):
    seen = []

    def watched_run(schedule, b, rng):
        if isinstance(rng, numbers.Integral):
            raise TypeError("run takes a generator, not a state. Make one from each state.")
        seen.append(run(schedule, b, rng))
        return seen[-1]

    return report_runs(watched_run, schedule, b), seen


@beside
def _rerun(run, states, schedule, b):
    return [run(list(schedule), b, np.random.default_rng(state)) for state in states]


def expect_blind_report(student):
    """Neither the states nor the settings may be the ones that the held-out rows favour."""
    report_runs = student.report_runs
    choices = functools.partial(_choices, report_runs)
    expect_blind(student, report_runs, choices, slips.TUNES_ON_HELD_OUT)


@beside
def _choices(report_runs):
    report = report_runs(lambda schedule, b, rng: rng.random(), [0.5] * 10, 3)
    return np.array([*report["states"], *report["schedule"], report["b"]], dtype=float)


class Report:
    """What `report_runs` returned, beside the losses of the runs that it really made."""

    def __init__(self, report_runs, run, schedule, b):
        self.run, self.schedule, self.b = run, schedule, b
        self.entries, self.seen = _watched(report_runs, run, list(schedule), b)
        if not isinstance(self.entries, dict):
            raise Wrong(evidence=f"Your report is {kind_of(self.entries)}, not a dict.")
        if not self.seen:
            raise Wrong(evidence="Your function never calls run.")

    def entry(self, key):
        if key not in self.entries:
            raise Wrong(*self._summaries(self.entries.values()), evidence=f"No {key!r} is given.")
        return self.entries[key]

    def states(self):
        states = self.entry("states")
        states = list(states) if isinstance(states, Collection) else [states]
        if not all(isinstance(state, numbers.Integral) and state >= 0 for state in states):
            raise Wrong(evidence="The states should be the integers that you give to default_rng.")
        return states

    def expect_thirty_states(self):
        states = self.states()
        if len(set(states)) != RUNS or len(states) != RUNS:
            reused = len(set(states)) < len(states) or len(states) == 1
            slip = self._summaries([self.entries.get("losses")]) or [slips.STATE_REUSED] * reused
            raise Wrong(
                *slip, evidence=f"Your states are {shown(states)}. Give {RUNS}, all different."
            )

    def expect_method(self, declared, followed):
        """`declared` is the rule that SAMPLING_RULE names, if any. `followed()` is the true one."""
        stated, rules = self.entry("sampling"), [declared] if declared else [WITH, WITHOUT]
        if rule_named(stated) != (declared or WITH):
            with contextlib.suppress(Exception):  # the truth will do, whatever was declared
                rules = [followed()]
        if rule_named(stated) not in rules:
            evidence = f"You report {shown(stated)}, which is not your SAMPLING_RULE."
            raise Wrong(slips.MISREPORTED_METHOD, evidence=evidence)
        for key, used in [("b", self.b), ("schedule", self.schedule)]:
            if not matches(self.entry(key), used):
                evidence = f"Your {key!r} is {shown(self.entries[key])}, not what you were given."
                raise Wrong(slips.MISREPORTED_METHOD, evidence=evidence)

    def expect_rerun_to_match(self):
        losses, states = self.entry("losses"), self.states()
        if np.shape(as_array(losses)) != (RUNS,):
            evidence = f"Your losses are {shown(losses)}. Give one for each of {RUNS} runs."
            raise Wrong(*self._summaries([losses]), evidence=evidence)
        if len(set(self.seen)) > RUNS and _close(np.sort(losses), sorted(self.seen)[:RUNS]):
            raise Wrong(slips.BEST_RUN_ONLY, evidence=f"You made {len(self.seen)} runs.")
        if len(states) != RUNS:
            raise Wrong(evidence="A rerun needs one state for each loss.")
        if len(set(states)) == 1:
            raise Wrong(slips.STATE_REUSED, evidence="You report the same state for every run.")
        again = _rerun(self.run, states, self.schedule, self.b)
        for state, loss, found in zip(states, losses, again, strict=True):
            if not _close(loss, found):
                slip = slips.STATE_REUSED if len(set(self.seen)) == 1 else slips.NOT_REPRODUCIBLE
                evidence = f"For state {state} you report {loss:.5f}. A rerun gives {found:.5f}."
                raise Wrong(*self._summaries([losses]) or [slip], evidence=evidence)

    def expect_quantiles(self):
        """Of the reported losses, if there are thirty. Any usual interpolation will do."""
        stated, losses = self.entry("quantiles"), as_array(self.entries.get("losses"))
        losses = losses if np.shape(losses) == (RUNS,) else self.seen
        found = as_array(list(stated.values()) if isinstance(stated, dict) else stated)
        low, high = (np.quantile(losses, [0.1, 0.5, 0.9], method=m) for m in ("lower", "higher"))
        if np.shape(found) != (3,) or not _close(found, np.clip(found, low, high)):
            evidence = f"{shown(stated)} is not the 0.1, 0.5 and 0.9 quantiles of your losses."
            if np.ptp(losses) > 0 and matches(found, np.percentile(losses, [0.1, 0.5, 0.9])):
                raise Wrong(evidence=f"{evidence} np.percentile takes levels from 0 to 100.")
            raise Wrong(*self._summaries([stated]), evidence=evidence)

    def _summaries(self, values):
        """The mistake, if one of these values is nothing but the best or the mean loss."""
        arrays = [array for array in map(as_array, values) if array is not None and array.size]
        singles = {slips.BEST_RUN_ONLY: min(self.seen), slips.MEAN_ONLY: np.mean(self.seen)}
        return [
            slip
            for slip, single in singles.items()
            if np.ptp(self.seen) > 0 and any(np.all(abs(a - single) < ROUNDING) for a in arrays)
        ][:1]


def _close(found, wanted):
    return matches(found, wanted, atol=ROUNDING)
