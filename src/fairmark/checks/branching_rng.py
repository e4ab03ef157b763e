"""Stands in for `numpy.random.Generator`, with draws that walk through every possibility."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairmark.checks.draw_tree import DrawTree
from fairmark.checks.symbolic_uniform import Uniform, Unit


class BranchingRng(np.random.Generator):
    """Follows the discrete draws and the uniform ones, and abstains from the others.

    Each method first makes the real draw. That raises numpy's own errors, gives the type and
    shape of the result, and is what the caller gets once the walk has abstained.
    """

    def __init__(self, tree: DrawTree) -> None:
        self._bits = np.random.PCG64(0)
        super().__init__(self._bits)
        self._untouched = self._bits.state
        self._tree = tree
        self._real: Any = tree.real
        self.was_symbolic = False

    def end_run(self) -> None:
        """Abstain if the real bits have moved, as any draw that is not overridden moves them."""
        if self._bits.state != self._untouched:
            self._tree.abstain("it makes a draw that can't be followed")
        self.was_symbolic = False

    @property
    def bit_generator(self) -> Any:
        self._tree.abstain("it uses the generator's bits")
        return self._bits

    def spawn(self, n_children: int) -> Any:
        """Return children that draw from this generator, which gives them the same law."""
        return [self for _ in range(n_children)]

    def __reduce__(self) -> Any:
        return self._abstaining("it copies the generator").__reduce__()

    def integers(
        self, low: Any, high: Any = None, size: Any = None, dtype: Any = np.int64,
        endpoint: bool = False,
    ) -> Any:  # fmt: skip
        def draw(first: Any, last: Any) -> int:
            return int(first) + self._tree.evenly(int(last) - int(first) + bool(endpoint))

        real = self._real.integers(low, high, size, dtype, endpoint)
        first, last = (0, low) if high is None else (low, high)
        return self._like(real, draw, first, last)

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        real = self._real.binomial(n, p, size)
        followed = self._tree.allows(int(np.max(n, initial=0)) + 1)
        return self._like(real, self._successes, n, p) if followed else real

    def multinomial(self, n: Any, pvals: Any, size: Any = None) -> Any:
        counts = self._real.multinomial(n, pvals, size)
        if np.ndim(n) or np.ndim(pvals) > 1:
            self._tree.abstain("it makes a draw that can't be followed")
        elif self._tree.allows(int(n) + 1) and self._tree.allows(counts.size):
            for row in counts.reshape(-1, len(pvals)):
                row[:] = self._counts(int(n), [float(chance) for chance in pvals])
        return counts

    def choice(
        self, a: Any, size: Any = None, replace: bool = True, p: Any = None, axis: int = 0,
        shuffle: bool = True,
    ) -> Any:  # fmt: skip
        real = self._real.choice(a, size, replace, p, axis, shuffle)
        if not (replace or shuffle):
            self._tree.abstain("it makes a draw that can't be followed")
        items = np.asarray(a)
        count = items.shape[axis] if items.ndim else int(a)
        shape = np.empty(() if size is None else size, dtype=bool).shape
        if not (self._tree.allows(count) and self._tree.allows(math.prod(shape))):
            return real
        chosen = self._indices(count, math.prod(shape), replace, p).reshape(shape)
        if items.ndim:
            return items.take(chosen, axis)
        return int(chosen) if size is None else chosen

    def permutation(self, x: Any, axis: int = 0) -> Any:
        real = self._real.permutation(x, axis)
        if isinstance(x, int | np.integer):
            return self._order(len(real))
        return np.asarray(x).take(self._order(real.shape[axis]), axis)

    def shuffle(self, x: Any, axis: int = 0) -> None:
        if isinstance(x, np.ndarray) and x.ndim:
            x[...] = self.permutation(x, axis)
        elif isinstance(x, list) and axis == 0:
            x[:] = [x[index] for index in self._order(len(x))]
        else:
            self._abstaining("it shuffles neither a list nor an array").shuffle(x, axis)

    def permuted(self, x: Any, *, axis: Any = None, out: Any = None) -> Any:
        items = np.array(x)
        result = self._real.permuted(x, axis=axis, out=out)
        if axis is None:
            result[...] = self.permutation(items.ravel()).reshape(items.shape)
        elif items.size:
            result[...] = np.apply_along_axis(self.permutation, axis, items)
        return result

    def random(self, size: Any = None, dtype: Any = np.float64, out: Any = None) -> Any:
        if out is not None:
            self._tree.abstain("it needs the value of a continuous draw")
        return self._symbols(self._real.random(size, dtype, out), 0.0, 1.0)

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        return self._symbols(self._real.uniform(low, high, size), low, high)

    def _abstaining(self, reason: str) -> Any:
        self._tree.abstain(reason)
        return self._real

    def _like(self, real: Any, draw: Callable[..., Any], *parameters: Any) -> Any:
        """Return `real`, with each entry replaced by a draw for its own parameters."""
        if not isinstance(real, np.ndarray):
            return type(real)(draw(*parameters))
        if self._tree.allows(real.size):
            real.flat[:] = [draw(*entry) for _, *entry in np.broadcast(real, *parameters)]
        return real

    def _symbols(self, real: Any, low: Any, high: Any) -> Any:
        def draw(first: Any, last: Any) -> Uniform:
            return Uniform(Unit(self._tree), float(first), float(last - first))

        if not self._tree.allows(np.size(real)):
            return real
        self.was_symbolic = True
        if isinstance(real, np.ndarray):
            return self._like(real.astype(object), draw, low, high)
        return draw(low, high)

    def _order(self, count: int) -> NDArray[np.int64]:
        if not self._tree.allows(count):
            return self._tree.real.permutation(count)
        return self._indices(count, count, replace=False, p=None)

    def _indices(self, count: int, draws: int, replace: bool, p: Any) -> NDArray[np.int64]:
        left = list(range(count))
        chances = None if p is None else np.asarray(p, dtype=float)
        chosen = []
        for _ in range(draws):
            if chances is None:
                place = self._tree.evenly(len(left))
            else:
                place = self._tree.weighted(chances[left].tolist())
            chosen.append(left[place] if replace else left.pop(place))
        return np.array(chosen, dtype=np.int64)

    def _successes(self, trials: Any, chance: Any) -> int:
        n, p = int(trials), float(chance)
        return self._tree.weighted(
            [math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]
        )

    def _counts(self, trials: int, chances: list[float]) -> list[int]:
        """Draw the counts. As in numpy, the last category takes the probability that is left."""
        counts: list[int] = []
        rest = 1.0
        for chance in chances[:-1]:
            share = 1.0 if chance > rest - 1e-12 else chance / rest
            counts.append(self._successes(trials - sum(counts), share))
            rest -= chance
        return [*counts, trials - sum(counts)]
