"""Compares two formulas by their values at a fixed set of points."""

import math
import statistics
import zlib
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from random import Random

from fairmark.questions.maths.formulas import Formula

Domain = tuple[tuple[str, float, float], ...]  # each variable, with the ends of its range
Sample = tuple[Mapping[str, float], float]  # a point, and a formula's value there

DEFAULT_RANGE = (0.2, 3.0)
_CANDIDATES, _POINTS, _ENOUGH = 200, 32, 5
_NOISE = 1e-9
_MOST_ROUNDING = 0.01


def domain_of(variables: Sequence[str], ranges: Mapping[str, Sequence[float]]) -> Domain:
    ends = {variable: ranges.get(variable, DEFAULT_RANGE) for variable in variables}
    return tuple((variable, low, high) for variable, (low, high) in ends.items())


def is_defined(formula: Formula, domain: Domain) -> bool:
    return len(_samples(formula, domain)) >= _ENOUGH


def agrees(found: Formula, wanted: Formula, domain: Domain) -> bool:
    """Return whether two formulas agree wherever both have a value, and at enough points."""
    samples = _samples(wanted, domain)
    typical = statistics.median(abs(value) for _, value in samples) if samples else 0
    nudged = _nudged(found)
    agreed = 0
    for point, value in samples:
        if math.isnan(theirs := found.at(point)):
            continue
        gap, scale = abs(theirs - value), max(abs(value), typical) or 1
        if gap > _NOISE * scale:
            rounding = sum(abs(other.at(point) - theirs) for other in nudged)
            if not gap <= min(rounding * 1.01, _MOST_ROUNDING * scale):
                return False
        agreed += 1
    return agreed >= _ENOUGH


def _nudged(formula: Formula) -> list[Formula]:
    """Return the formula with each decimal of three figures or more moved by its rounding."""
    nudged = []
    for i, (kind, text) in enumerate(formula.steps):
        if kind == "number" and "." in text and 0 < float(text) < math.inf:
            _, digits, exponent = Decimal(text).as_tuple()
            if len(digits) >= 3:
                moved = ("number", repr(float(text) + float(f"0.5e{exponent}")))
                nudged.append(Formula((*formula.steps[:i], moved, *formula.steps[i + 1 :])))
    return nudged


@lru_cache(maxsize=1024)
def _samples(formula: Formula, domain: Domain) -> tuple[Sample, ...]:
    values = ((point, formula.at(point)) for point in _points(domain))
    return tuple(islice((sample for sample in values if math.isfinite(sample[1])), _POINTS))


@lru_cache(maxsize=256)
def _points(domain: Domain) -> list[dict[str, float]]:
    columns = {variable: _column(variable, low, high) for variable, low, high in domain}
    return [{name: column[i] for name, column in columns.items()} for i in range(_CANDIDATES)]


def _column(variable: str, low: float, high: float) -> list[float]:
    """Return a variable's values. In a wide range every other one is whole, as (-1)^t needs."""
    generator = Random(zlib.crc32(variable.encode()))  # random() is the same in every Python
    values = [low + (high - low) * generator.random() for _ in range(_CANDIDATES)]
    if high - low >= 4:
        values[::2] = [float(max(math.floor(x), math.ceil(low))) for x in values[::2]]
    return values
