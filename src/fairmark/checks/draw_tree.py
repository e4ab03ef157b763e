"""Walks the tree of a function's random draws, one path for each run of the function."""

import math
from collections.abc import Sequence

import numpy as np

# A lopsided tree has far fewer paths than its bushiest path suggests.
_LOPSIDED = 100
_FIRST_PATHS = 20  # if each of these is too bushy, the tree is not taken for a lopsided one


class DrawTree:
    """Decides each draw of a run, and moves on to the next path between runs.

    Abstaining raises nothing, so a `try` in the student's code has no signal to swallow. The
    run finishes on real draws, and `abstention` says why its result can't be used.
    """

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.real = np.random.default_rng(0)
        self.abstention = ""
        self.probability = 1.0
        self._taken: list[int] = []
        self._widths: list[int] = []
        self._depth = 0
        self._breadth = 1
        self._paths = 1
        self._least_breadth = math.inf

    def abstain(self, reason: str) -> None:
        self.abstention = self.abstention or reason

    def allows(self, width: int) -> bool:
        """Tell whether a draw with this many outcomes, or this many draws, can be followed."""
        if width > self.limit or self._breadth * width > self.limit * _LOPSIDED:
            self.abstain("its draws have too many outcomes")
        return not self.abstention

    def evenly(self, width: int) -> int:
        """Return one of `width` equally likely branches."""
        if not self.allows(width):
            return int(self.real.integers(width, dtype=np.uint64))
        self.probability /= width
        return self._take(width)

    def weighted(self, weights: Sequence[float]) -> int:
        """Return a branch, with probability in proportion to its weight."""
        possible = [index for index, weight in enumerate(weights) if weight > 0]
        total = math.fsum(weights)
        if not self.allows(len(possible)):
            return int(self.real.choice(len(weights), p=np.divide(weights, total)))
        index = possible[self._take(len(possible))]
        self.probability *= weights[index] / total
        return index

    def next_path(self) -> bool:
        """Prepare the next run. False when every path is done, or on abstaining."""
        if self._depth < len(self._taken):
            self.abstain("the same draws led it different ways")
        while self._taken and self._taken[-1] + 1 == self._widths[-1]:
            del self._taken[-1], self._widths[-1]
        if not self._taken:
            return False
        self._taken[-1] += 1
        self._paths += 1
        self._least_breadth = min(self._least_breadth, self._breadth)
        self._depth, self._breadth, self.probability = 0, 1, 1.0
        is_hopeless = self._paths > _FIRST_PATHS and self._least_breadth > self.limit
        if self._paths > self.limit or is_hopeless:
            self.abstain("its draws have too many outcomes")
        return not self.abstention

    def _take(self, width: int) -> int:
        if width == 1:
            return 0
        if self._depth == len(self._taken):
            self._taken.append(0)
            self._widths.append(width)
        elif self._widths[self._depth] != width:
            self.abstain("the same draws led it different ways")
            return 0
        self._depth += 1
        self._breadth *= width
        return self._taken[self._depth - 1]
