"""Finds out where a function's randomness comes from."""

import dis
import random
from functools import partial
from types import CodeType, FunctionType
from typing import Any, Literal

import numpy as np

from fairmark.checks.beside import beside
from fairmark.checks.outcomes import Function, count_outcomes, outcome_of
from fairmark.checks.printed_text import silenced
from fairmark.checks.verdicts import Wrong
from fairmark.model.result import Mistake

__tracebackhide__ = True

Source = Literal["rng", "none", "restarted", "foreign", "state"]

_SEEDING = {"seed", "default_rng", "RandomState", "Random", "Generator", "random_state"}
_DRAWING = {"random", "integers", "randint", "randrange", "choice", "permutation", "shuffle"}
_ENTROPY = {"urandom", "secrets", "time", "datetime", "uuid"}

NOT_RANDOM = Mistake(
    "not_random",
    "Your function gives the same result on every call. It must make a fresh draw from `rng`.",
)
RESEED = Mistake(
    "reseed",
    "You seed or copy a generator inside the function, so every call repeats the same draw. The "
    "caller seeds `rng` once for the whole run. Just draw from it.",
    "Call a function that seeds itself five times in front of the class.",
)
FOREIGN_RNG = Mistake(
    "foreign_rng",
    "Your draws come from somewhere other than the argument `rng`, such as `np.random`, `random` "
    "or a generator of your own. The caller then cannot repeat a run. Use the methods of `rng`.",
    "Show two runs from one seed that differ because one line used np.random.",
)
KEEPS_STATE = Mistake(
    "keeps_state",
    "Your function remembers something from earlier calls. Each call must depend on its "
    "arguments alone.",
)

_UNREPEATABLE = "Two calls with rng in the same state gave different results."
_FAULTS = {
    "none": (NOT_RANDOM, "Whatever rng gives, the result is the same."),
    "restarted": (RESEED, "Several calls in a row with one rng all gave the same result."),
    "foreign": (FOREIGN_RNG, _UNREPEATABLE),
    "state": (KEEPS_STATE, _UNREPEATABLE),
}


def expect_fresh_draws(function: Function, *args: Any, calls: int = 12) -> None:
    """Raise `Wrong`, naming the mistake, unless `randomness_of` the function is `"rng"`."""
    if fault := source_fault(function, *args, calls=calls):
        raise fault


def source_fault(function: Function, *args: Any, calls: int = 12) -> Wrong | None:
    source = randomness_of(function, *args, calls=calls)
    if source == "rng":
        return None
    mistake, evidence = _FAULTS[source]
    return Wrong(mistake, evidence=evidence)


def randomness_of(function: Function, *args: Any, calls: int = 12) -> Source:
    """Return where `function(*args, rng)` gets its randomness.

    Choose arguments with many outcomes: a right function is taken for a constant one when 25
    times `calls` calls all happen to agree. Its code is read only to tell faults apart.
    """
    seen = _replay(function, *args, calls=calls)
    if seen["repeats"] and seen["used_rng"] and not seen["moves_on"]:  # perhaps by chance
        seen["moves_on"] = len(count_outcomes(function, *args, draws=25 * calls, seed=0)) > 1
    words = vocabulary(function, *args) if not (seen["repeats"] and seen["moves_on"]) else set()
    if not seen["repeats"]:
        draws_elsewhere = not seen["used_rng"] and words & (_SEEDING | _DRAWING | _ENTROPY)
        borrowed = seen["used_global"] or draws_elsewhere
        return "foreign" if borrowed else "state"
    if seen["moves_on"]:
        return "rng"
    seeds_itself = "bit_generator" in words or (words & _SEEDING and not seen["used_rng"])
    return "restarted" if seen["follows_seed"] or seeds_itself else "none"


@beside
def _replay(function: Function, *args: Any, calls: int) -> dict[str, bool]:
    def from_seed(seed: int) -> Any:
        return outcome_of(function, args, np.random.default_rng(seed))

    rng = np.random.default_rng(calls)
    start, shared = rng.bit_generator.state, _global_states()
    with silenced():
        in_a_row = {outcome_of(function, args, rng) for _ in range(calls)}
        first = [from_seed(seed) for seed in range(calls)]
        again = [from_seed(seed) for seed in reversed(range(calls))]
    return {
        "repeats": first == again[::-1],
        "follows_seed": len(set(first)) > 1,
        "moves_on": len(in_a_row) > 1,
        "used_rng": rng.bit_generator.state != start,
        "used_global": _global_states() != shared,
    }


def _global_states() -> tuple[Any, ...]:
    legacy: Any = np.random.get_state()
    return random.getstate(), legacy[1].tobytes(), legacy[2]


@beside
def vocabulary(*functions: Any) -> set[str]:
    """Return the names, keywords and operators in these functions and their helpers.

    It tells apart two mistakes that behave alike. Never decide with it whether code is right.
    """
    words: set[str] = set()
    bound = [part for f in functions if isinstance(f, partial) for part in (f.func, *f.args)]
    waiting = [f for f in (*functions, *bound) if isinstance(f, FunctionType)]
    done = set(waiting)
    while waiting:
        function = waiting.pop()
        words |= (own := _words_in(function.__code__))
        helpers = _helpers(function.__globals__, own) - done
        done |= helpers
        waiting += helpers
    return words


def _helpers(namespace: dict[str, Any], names: set[str]) -> set[FunctionType]:
    named = map(namespace.get, names)
    return {f for f in named if isinstance(f, FunctionType) and f.__globals__ is namespace}


def _words_in(code: CodeType) -> set[str]:
    words = set(code.co_names)
    words |= {step.argrepr for step in dis.get_instructions(code) if step.opname == "BINARY_OP"}
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            words |= _words_in(constant)
        elif isinstance(constant, tuple):  # a call's keywords
            words |= {word for word in constant if isinstance(word, str)}
    return words
