"""Finds the outcomes of a function of `rng`, by sampling or by following every possible draw."""

import copy
import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any

import numpy as np

from fairmark.checks.beside import beside
from fairmark.checks.branching_rng import BranchingRng
from fairmark.checks.draw_tree import DrawTree
from fairmark.checks.iterators import MOST_ITEMS
from fairmark.checks.printed_text import silenced
from fairmark.checks.symbolic_uniform import Uniform
from fairmark.checks.values import ATOMS, is_pandas, is_sequence, kind_of

Function = Callable[..., Any]
Weighted = list[tuple[Any, float]]

_REAL_CALLS = 6
_CALLS_FOR_CONSTANT = 50
_ROWS = (tuple, list)
_CHANGEABLE = (np.ndarray, list, dict, set)


def frozen(value: Any) -> Hashable:
    """Return `value` as an outcome: numbers and text as they are, and containers as tuples."""
    if type(value) in ATOMS:
        return value if value == value else np.nan  # one nan object, which a dict can find again
    if isinstance(value, _ROWS):  # most of sampling's time is spent here, so atoms skip the call
        return tuple([x if type(x) in ATOMS and x == x else frozen(x) for x in value])
    if isinstance(value, np.ndarray | np.generic) or is_pandas(value, "DataFrame"):
        return frozen(np.asarray(value).tolist())
    if isinstance(value, Mapping):
        return tuple(sorted(map(frozen, value.items()), key=repr))
    if isinstance(value, set | frozenset):
        return tuple(sorted(map(frozen, value), key=repr))
    if is_sequence(value) or isinstance(value, Iterator):
        return tuple(map(frozen, itertools.islice(value, MOST_ITEMS)))
    return float(value) if isinstance(value, Uniform) or hasattr(value, "real") else kind_of(value)


def copied(value: Any) -> Any:
    """Return a copy of data that a call could change. Functions and spies stay themselves."""
    if type(value) is np.ndarray and not value.dtype.hasobject:
        return value.copy("K")
    return copy.deepcopy(value) if isinstance(value, _CHANGEABLE) else value


def outcome_of(function: Function, args: tuple[Any, ...], rng: np.random.Generator) -> Hashable:
    return frozen(function(*map(copied, args), rng))


@beside
def count_outcomes(function: Function, *args: Any, draws: int, seed: int) -> list[tuple[Any, int]]:
    """Return each outcome of `draws` real calls, and how often it came."""
    rng = np.random.default_rng([seed, draws])
    with silenced():
        return list(Counter(outcome_of(function, args, rng) for _ in range(draws)).items())


@beside
def follow_paths(function: Function, *args: Any, limit: int, seed: int) -> tuple[Weighted, str]:
    """Return each outcome with its probability, or else the reason for abstaining."""
    real = count_outcomes(function, *args, draws=_REAL_CALLS, seed=seed)
    tree = DrawTree(limit)
    with silenced():
        law = _walk(function, args, tree)
    if len(law) == len(real) == 1:  # a few draws from another source can agree by chance
        real += count_outcomes(function, *args, draws=_CALLS_FOR_CONSTANT, seed=seed)
    if any(outcome not in law for outcome, _ in real):
        tree.abstain("real calls gave an outcome that the draws from rng do not explain")
    return ([] if tree.abstention else list(law.items())), tree.abstention


def _walk(function: Function, args: tuple[Any, ...], tree: DrawTree) -> dict[Hashable, float]:
    rng = BranchingRng(tree)
    law: dict[Hashable, float] = defaultdict(float)
    while True:
        try:
            outcome = outcome_of(function, args, rng)
            law[outcome] += tree.probability
        except Exception:
            # With a symbolic number the fault may be ours. Real draws will tell.
            if rng.was_symbolic:
                tree.abstain("it needs the value of a continuous draw")
            elif not tree.abstention:
                raise
        rng.end_run()
        if not tree.next_path():
            return law
