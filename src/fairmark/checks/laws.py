"""Gives the law (the distribution) of a function of `rng`: exact if it can be, or sampled."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

import numpy as np

from fairmark.checks.outcomes import Function, count_outcomes, follow_paths, frozen
from fairmark.checks.values import Floats, as_array, shown
from fairmark.checks.verdicts import Wrong

LIMIT = 5_000
DRAWS = 1_500


class Abstained(Exception):
    """Raised when the exact law can't be had. This says nothing against the function."""


@dataclass(frozen=True)
class Law:
    """Outcomes and their probabilities. Iterating gives the pairs."""

    outcomes: tuple[Any, ...]
    probabilities: tuple[float, ...]
    draws: int = 0  # of a sampled law, whose probabilities are frequencies
    abstention: str = ""  # why it was sampled
    redraw: Callable[[int], Law] | None = field(default=None, repr=False, compare=False)
    # A wanted law is compared with a whole class's, so it keeps its index for each tolerance.
    indexes: dict[float, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def of(cls, pairs: Iterable[tuple[Any, float]]) -> Law:
        """Return the law of these pairs, merging outcomes that differ by rounding error."""
        first: dict[Any, Any] = {}
        total: dict[Any, float] = defaultdict(float)
        for value, probability in pairs:
            outcome = frozen(value)
            key = _rounded(outcome)
            first.setdefault(key, outcome)
            total[key] += float(probability)
        if not (math.isclose(sum(total.values()), 1, rel_tol=1e-6) and min(total.values()) >= 0):
            raise ValueError("a law's probabilities must be at least 0 and add up to 1")
        return cls(tuple(first.values()), tuple(total.values()))

    def __iter__(self) -> Iterator[tuple[Any, float]]:
        return zip(self.outcomes, self.probabilities, strict=True)

    @property
    def route(self) -> Literal["exact", "sampled"]:
        return "sampled" if self.draws else "exact"

    @property
    def mean(self) -> Any:
        return np.average(self._numbers(), axis=0, weights=self.probabilities)

    @property
    def covariance(self) -> Floats:
        """The population covariance matrix of the outcome's entries."""
        centred = (self._numbers() - self.mean).reshape(len(self.outcomes), -1)
        return np.asarray(centred.T * self.probabilities @ centred, dtype=float)

    @property
    def variance(self) -> float:
        """The expected squared distance from the mean."""
        return float(np.trace(self.covariance))

    def map(self, function: Callable[[Any], Any]) -> Law:
        """Return the law of `function(outcome)`, computed apart from the student's code."""
        redraw = self.redraw
        return replace(
            Law.of((function(outcome), probability) for outcome, probability in self),
            draws=self.draws,
            abstention=self.abstention,
            redraw=(lambda draws: redraw(draws).map(function)) if redraw else None,
        )

    def _numbers(self) -> Floats:
        array = as_array(self.outcomes)
        if array is None:
            examples = ", ".join(map(shown, self.outcomes[:3]))
            raise Wrong(evidence=f"Your results are not numbers of one shape: {examples}.")
        return array.astype(float)


def exact_law(function: Function, *args: Any, limit: int = LIMIT, seed: int = 0) -> Law:
    """Return the law of `function(*args, rng)` from at most `limit` paths, or raise `Abstained`."""
    pairs, abstention = follow_paths(function, *args, limit=limit, seed=seed)
    if abstention:
        raise Abstained(abstention)
    return Law.of(pairs)


def sampled_law(function: Function, *args: Any, draws: int = DRAWS, seed: int = 0) -> Law:
    """Return the frequencies in `draws` calls of `function(*args, rng)`, the same on every run."""
    counts = count_outcomes(function, *args, draws=draws, seed=seed)
    return replace(
        Law.of((outcome, count / draws) for outcome, count in counts),
        draws=draws,
        redraw=cache(lambda more: sampled_law(function, *args, draws=more, seed=seed)),
    )


def law_of(
    function: Function, *args: Any, limit: int = LIMIT, draws: int = DRAWS, seed: int = 0
) -> Law:
    """Return the exact law if it can be had, or else a sampled one. `Law.route` says which."""
    try:
        return exact_law(function, *args, limit=limit, seed=seed)
    except Abstained as reason:
        return replace(sampled_law(function, *args, draws=draws, seed=seed), abstention=str(reason))


def conditional_means(law: Law) -> dict[tuple[Any, ...], Any]:
    """Return, for a law of whole runs, the mean of the next step after each possible history.

    The empty history gives the mean of the first step.
    """
    following: dict[tuple[Any, ...], list[tuple[Any, float]]] = defaultdict(list)
    histories: dict[Any, tuple[Any, ...]] = {}
    for run, probability in law:
        for step, result in enumerate(run):
            history = histories.setdefault(_rounded(run[:step]), run[:step])
            following[history].append((result, probability))
    return {history: _normalised(pairs).mean for history, pairs in following.items()}


def _normalised(pairs: list[tuple[Any, float]]) -> Law:
    total = math.fsum(probability for _, probability in pairs)
    return Law.of((outcome, probability / total) for outcome, probability in pairs)


def _rounded(outcome: Any) -> Any:
    if isinstance(outcome, tuple):
        return tuple([_rounded(x) if type(x) in (tuple, float) else x for x in outcome])
    if isinstance(outcome, float) and math.isfinite(outcome):
        return float(f"{outcome:.12g}")
    return outcome
