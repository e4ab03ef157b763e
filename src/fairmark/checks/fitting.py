"""Decides whether a law is the wanted one, on either route, and puts the evidence into words."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from fairmark.checks.comparing import RTOL, matches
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


@dataclass(frozen=True)
class Misfit:
    """A law that is not the wanted one. Outcomes that should not occur come last."""

    outcomes: tuple[Any, ...]
    found: tuple[float, ...]
    wanted: tuple[float, ...]
    draws: int

    def evidence(self, label: Callable[[Any], str] = shown) -> str:
        """A sentence about the plainest difference, which says how it was found."""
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
        """None where there would be too many bars to read."""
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
    """How `law` differs from `wanted`, if it does.

    A sampled law that is right misfits with probability at most `false_alarm`: that is shared
    out among both binomial tails of every wanted outcome in every round of sampling.
    """
    target = Law.of(wanted)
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
    """The probability of a count this far from the mean or further, on the same side."""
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
    """Wanted outcomes too close to tell apart share a row, so no tolerance can split a count."""
    rows: dict[Any, float] = {}
    for outcome, probability in target:
        row = _row_of(outcome, rows, rtol)
        rows[row] = rows.get(row, 0.0) + probability
    found = dict.fromkeys(rows, 0.0)
    for outcome, probability in law:
        row = _row_of(outcome, rows, rtol)
        found[row] = found.get(row, 0.0) + probability
    wanted = tuple(rows.get(row, 0.0) for row in found)
    return Misfit(tuple(found), tuple(found.values()), wanted, law.draws)


def _row_of(outcome: Any, rows: Mapping[Any, float], rtol: float) -> Any:
    if outcome in rows or not rtol:
        return outcome
    return next((row for row in rows if _near(outcome, row, rtol)), outcome)


def _near(outcome: Any, row: Any, rtol: float) -> bool:
    # Freezing forgets that a result was float32, whose error follows its largest entry.
    return matches(outcome, row, rtol=rtol, atol=rtol * _largest(row) / 10 + 1e-12)


def _largest(outcome: Any) -> float:
    if isinstance(outcome, tuple):
        return max(map(_largest, outcome), default=0.0)
    return abs(outcome) if isinstance(outcome, float) and math.isfinite(outcome) else 0.0


def _discreet_evidence(table: Misfit) -> str:
    rows = list(zip(table.outcomes, table.found, table.wanted, strict=True))
    route = f"In {table.draws:,} calls" if table.draws else "Following every possible draw"
    for outcome, found, wanted in rows:
        if found > NEGLIGIBLE and not wanted:
            return f"{route}: your function can return {shown(outcome)}, which it never should."
    if not all(found for _, found, wanted in rows if wanted):
        return f"{route}: some results that should occur never do."
    return f"{route}: your function gives the right results with the wrong probabilities."
