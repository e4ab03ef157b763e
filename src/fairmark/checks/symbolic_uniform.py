"""Stands in for a uniform random number, whose value is decided only as far as code asks."""

from __future__ import annotations

import math
from itertools import pairwise
from numbers import Real
from typing import Any, NoReturn

from fairmark.checks.draw_tree import DrawTree

# Thinner pieces are rounding error, such as the gap between 1 and a sum of probabilities.
_SLIVER = 1e-12


class Unit:
    """What one run has learnt about one draw from [0, 1).

    That is an interval, and a place in a row of draws that share it. The draws of a row are
    independent and uniform on the interval, and then sorted.
    """

    def __init__(self, tree: DrawTree) -> None:
        self.tree = tree
        self.low, self.high = 0.0, 1.0
        self._row = [self]

    def piece(self, cuts: list[float]) -> int:
        """Return how many of the ascending `cuts` lie below the draw."""
        edges = [self.low, *(min(max(cut, self.low), self.high) for cut in cuts), self.high]
        widths = [high - low if high - low > _SLIVER else 0.0 for low, high in pairwise(edges)]
        if not any(widths):
            self.give_up()
        row = self._row
        pieces = sorted(self.tree.weighted(widths) for _ in row)
        rows: dict[int, list[Unit]] = {}
        for unit, piece in zip(row, pieces, strict=True):
            unit.low, unit.high = edges[piece], edges[piece + 1]
            unit._row = rows.setdefault(piece, [])
            unit._row.append(unit)
        return pieces[row.index(self)]

    def is_below(self, other: Unit) -> bool:
        if self._row is not other._row:
            # Cut each at the other's ends, until they lie apart or share an interval.
            if (side := self.piece([other.low, other.high])) != 1:
                return side == 0
            if (side := other.piece([self.low, self.high])) != 1:
                return side == 2
            self._interleave(other)
        return self._row.index(self) < self._row.index(other)

    def _interleave(self, other: Unit) -> None:
        rows = list(self._row), list(other._row)
        merged: list[Unit] = []
        while any(rows):
            unit = rows[self.tree.weighted([len(row) for row in rows])].pop(0)
            unit._row = merged
            merged.append(unit)

    def give_up(self) -> NoReturn:
        self.tree.abstain("it needs the value of a continuous draw")
        raise TypeError("this number is symbolic")


class Uniform:
    """The number `offset + scale * unit`, which can be shifted, scaled, compared and rounded."""

    def __init__(self, unit: Unit, offset: float = 0.0, scale: float = 1.0) -> None:
        if not (math.isfinite(offset) and math.isfinite(scale) and scale):
            unit.give_up()
        self._unit, self._offset, self._scale = unit, offset, scale

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, Real):
            return NotImplemented
        return Uniform(self._unit, self._offset + float(other), self._scale)

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, Real):
            return NotImplemented
        return Uniform(self._unit, self._offset * float(other), self._scale * float(other))

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -1 * other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __truediv__(self, other: Any) -> Any:
        return self * (1 / other)

    def __floordiv__(self, other: Any) -> float:
        return float(math.floor(self / other))

    def __lt__(self, other: Any) -> Any:
        if isinstance(other, Uniform):
            return self._precedes(other)
        if not isinstance(other, Real):
            return NotImplemented
        return self._piece([float(other)]) == 0

    def __gt__(self, other: Any) -> Any:
        if isinstance(other, Uniform):
            return other._precedes(self)
        if not isinstance(other, Real):
            return NotImplemented
        return self._piece([float(other)]) == 1

    # A continuous draw equals nothing but itself.
    def __le__(self, other: Any) -> Any:
        return self == other or self.__lt__(other)

    def __ge__(self, other: Any) -> Any:
        return self == other or self.__gt__(other)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Uniform) and vars(self) == vars(other)

    def __floor__(self) -> int:
        ends = [self._offset + self._scale * end for end in (self._unit.low, self._unit.high)]
        first, last = math.floor(min(ends)), math.floor(max(ends))
        if not self._unit.tree.allows(last - first):
            self._unit.give_up()
        return first + self._piece([float(whole) for whole in range(first + 1, last + 1)])

    def __ceil__(self) -> int:
        return math.floor(self) + 1

    def __trunc__(self) -> int:
        floor = math.floor(self)
        return floor + (floor < 0)

    __int__ = __trunc__

    def __round__(self, ndigits: int | None = None) -> int:
        if ndigits is not None:
            self._unit.give_up()
        shifted: Uniform = self + 0.5
        return math.floor(shifted)

    def _needs_a_value(self, *_: Any) -> NoReturn:
        self._unit.give_up()

    __float__ = __hash__ = __repr__ = __format__ = __reduce_ex__ = _needs_a_value
    __abs__ = __pow__ = __rpow__ = __mod__ = __rtruediv__ = _needs_a_value

    def _piece(self, cuts: list[float]) -> int:
        """Return how many of the ascending `cuts` lie below this number."""
        if any(map(math.isnan, cuts)):
            self._unit.give_up()
        below = self._unit.piece(sorted((cut - self._offset) / self._scale for cut in cuts))
        return below if self._scale > 0 else len(cuts) - below

    def _precedes(self, other: Uniform) -> bool:
        if (self._offset, self._scale) != (other._offset, other._scale):
            self._unit.give_up()
        first, second = (self, other) if self._scale > 0 else (other, self)
        return first._unit.is_below(second._unit)
