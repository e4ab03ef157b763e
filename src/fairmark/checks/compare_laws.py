"""Decides whether a law is the wanted one, on either route, and puts the evidence into words."""

import bisect
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from fairmark.checks.compare_values import RTOL, matches
from fairmark.checks.laws import Law
from fairmark.checks.values import shown
from fairmark.checks.verdicts import Wrong
from fairmark.model.result import Chart, Mistake

__tracebackhide__ = True

Pairs = Iterable[tuple[Any, float]]

FALSE_ALARM = 1e-9
NEGLIGIBLE = 1e-6  # an error in an exact probability that float32 could cause

_GROWTH = (1, 4, 16)  # a doubtful sample is followed by larger ones
_DOUBT = 0.05
_MOST_BARS = 24
_ATOL, _HUGE = 1e-12, 1e300
_SIZE = itemgetter(0)


@dataclass(frozen=True)
class Misfit:
    """A law that is not the wanted one. Outcomes that should not occur come last."""

    outcomes: tuple[Any, ...]
    found: tuple[float, ...]
    wanted: tuple[float, ...]
    draws: int

    def evidence(self, label: Callable[[Any], str] = shown) -> str:
        """Return a sentence about the plainest difference, which says how it was found."""
        rows = zip(self.outcomes, self.found, self.wanted, strict=True)
        outcome, found, wanted = max(rows, key=self._plainness)
        if self.draws:
            seen = f"came up {round(found * self.draws):,} times in {self.draws:,} calls"
            due = f"about {wanted * self.draws:,.0f} were due"
        else:
            seen = f"has probability {found:.4g}" if found else "is never drawn"
            due = f"it should have probability {wanted:.4g}"
        route = "By sampling" if self.draws else "Following every possible draw"
        return f"{route}: {label(outcome)} {seen}, but {due if wanted else 'it should not occur'}."

    def chart(self, title: str, label: Callable[[Any], str] = shown) -> Chart | None:
        """Return a bar chart, or None where there would be too many bars to read."""
        if len(self.outcomes) > _MOST_BARS:
            return None
        return Chart(title, tuple(map(label, self.outcomes)), self.found, self.wanted)

    def _plainness(self, row: tuple[Any, float, float]) -> tuple[bool, float]:
        _, found, wanted = row
        telling = wanted * self.draws > 10 if self.draws else wanted > NEGLIGIBLE
        return (telling and not found) or (found > NEGLIGIBLE and not wanted), abs(found - wanted)


def misfit(
    law: Law, wanted: Pairs, *, rtol: float = RTOL, false_alarm: float = FALSE_ALARM
) -> Misfit | None:
    """Return how `law` differs from `wanted`, if it does.

    A sampled law that is right misfits with probability at most `false_alarm`: that is shared
    out among both binomial tails of every wanted outcome in every round of sampling.
    """
    target = wanted if isinstance(wanted, Law) else Law.of(wanted)
    table = _side_by_side(law, target, rtol)
    if law.redraw is None:
        gaps = (abs(a - b) for a, b in zip(table.found, table.wanted, strict=True))
        return table if max(gaps) > NEGLIGIBLE else None
    for growth in _GROWTH:
        if growth > 1:
            table = _side_by_side(law.redraw(law.draws * growth), target, rtol)
        chance = 2 * len(target.outcomes) * _least_tail(table)
        if chance <= false_alarm / len(_GROWTH):
            return table
        if chance > _DOUBT:
            break
    return None


def fits(law: Law, wanted: Law, *, rtol: float = RTOL) -> bool:
    """Tell whether there is no `misfit`. Most laws are refused at their first outcome."""
    rows = _rows_of(wanted, rtol)
    if any(p > NEGLIGIBLE and rows.find(outcome) not in rows.wanted for outcome, p in law):
        return False
    return misfit(law, wanted, rtol=rtol) is None


def expect_law(
    law: Law,
    wanted: Pairs,
    *,
    mistakes: Mapping[Mistake, Pairs] | None = None,
    rtol: float = RTOL,
    label: Callable[[Any], str] | None = None,
    false_alarm: float = FALSE_ALARM,
) -> None:
    """Raise `Wrong` unless `law` is `wanted`, given as (outcome, probability) pairs.

    Wanted outcomes stay secret unless `label` names them for the evidence and a chart.
    """
    table = misfit(law, wanted, rtol=rtol, false_alarm=false_alarm)
    if table is None:
        return
    made = [m for m, pairs in (mistakes or {}).items() if misfit(law, pairs, rtol=rtol) is None]
    if label is None:
        raise Wrong(*made, evidence=_discreet_evidence(table))
    raise Wrong(*made, evidence=table.evidence(label), chart=table.chart("Probability", label))


def binomial_tail(successes: int, trials: int, chance: float) -> float:
    """Return the probability of a count this far from the mean or further, on the same side."""
    if not 0 < chance < 1:
        return float(successes == round(trials * chance))
    if successes < trials * chance:
        successes, chance = trials - successes, 1 - chance
    failures = trials - successes
    ways = math.lgamma(trials + 1) - math.lgamma(successes + 1) - math.lgamma(failures + 1)
    term = math.exp(ways + successes * math.log(chance) + failures * math.log1p(-chance))
    tail = 0.0
    while tail + term > tail:
        tail += term
        term *= (trials - successes) / (successes + 1) * chance / (1 - chance)
        successes += 1
    return tail


def _least_tail(table: Misfit) -> float:
    return min(
        binomial_tail(round(found * table.draws), table.draws, wanted)
        for found, wanted in zip(table.found, table.wanted, strict=True)
    )


def _side_by_side(law: Law, target: Law, rtol: float) -> Misfit:
    """Return both laws in one table. Wanted outcomes too close to tell apart share a row."""
    rows = _rows_of(target, rtol)
    found = defaultdict(float, dict.fromkeys(rows.wanted, 0.0))
    for outcome, probability in law:
        found[rows.find(outcome)] += probability
    wanted = tuple(rows.wanted.get(row, 0.0) for row in found)
    return Misfit(tuple(found), tuple(found.values()), wanted, law.draws)


def _rows_of(target: Law, rtol: float) -> "_Rows":
    rows: _Rows = target.indexes.get(rtol) or _Rows(target, rtol)
    target.indexes[rtol] = rows
    return rows


class _Rows:
    """Finds the row that an outcome is near, comparing it only with those of about its size."""

    def __init__(self, target: Law, rtol: float) -> None:
        self.wanted: dict[Any, float] = {}  # each row's probability
        self._rtol = rtol
        self._by_size: list[tuple[float, Any]] = []
        for outcome, probability in target:
            if (row := self.find(outcome)) not in self.wanted and rtol:
                bisect.insort(self._by_size, (math.fsum(_sizes(row)), row), key=_SIZE)
            self.wanted[row] = self.wanted.get(row, 0.0) + probability

    def find(self, outcome: Any) -> Any:
        """Return the row that an outcome is near, or else the outcome."""
        if outcome in self.wanted or not self._rtol:
            return outcome
        sizes = _sizes(outcome)
        size = math.fsum(sizes)
        reach = 2 * (len(sizes) + 1) * (self._rtol * size + _ATOL)
        first = bisect.bisect_left(self._by_size, size - reach, key=_SIZE)
        last = bisect.bisect_right(self._by_size, size + reach, key=_SIZE)
        return next((r for _, r in self._by_size[first:last] if self._near(outcome, r)), outcome)

    def _near(self, outcome: Any, row: Any) -> bool:
        # Freezing forgets that a result was float32, whose error follows its largest entry.
        largest = max((size for size in _sizes(row) if isinstance(size, float)), default=0)
        atol = self._rtol * largest / 10 + _ATOL
        return matches(outcome, row, rtol=self._rtol, atol=atol)


def _sizes(outcome: Any) -> list[float]:
    """Return the absolute value of each finite number in it."""
    if isinstance(outcome, tuple):
        return [size for part in outcome for size in _sizes(part)]
    return [abs(outcome)] if isinstance(outcome, int | float) and abs(outcome) < _HUGE else []


def _discreet_evidence(table: Misfit) -> str:
    rows = list(zip(table.outcomes, table.found, table.wanted, strict=True))
    route = f"In {table.draws:,} calls" if table.draws else "Following every possible draw"
    for outcome, found, wanted in rows:
        if found > NEGLIGIBLE and not wanted:
            return f"{route}: your function can return {shown(outcome)}, which it never should."
    if not all(found for _, found, wanted in rows if wanted):
        return f"{route}: some results that should occur never do."
    return f"{route}: your function gives the right results with the wrong probabilities."
