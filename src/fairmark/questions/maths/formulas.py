"""Reads a typed formula, and evaluates it in floats, so that 9^9^9 takes no time or memory."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from fairmark.questions.maths.notation import normalised
from fairmark.questions.maths.tokens import CONSTANTS, Names, tokenised
from fairmark.questions.question import UnreadableAnswer

_UNARY: dict[str, Callable[[float], float]] = {
    "-": operator.neg,
    "abs": abs,
    "square": lambda x: math.pow(x, 2),
    "factorial": lambda x: math.gamma(x + 1),
    "ceil": lambda x: float(math.ceil(round(x, 9))),
    "floor": lambda x: float(math.floor(round(x, 9))),
    **{n: getattr(math, n) for n in ("sqrt", "exp", "log", "log2", "log10")},
    **{n: getattr(math, n) for n in ("sin", "cos", "tan", "tanh")},
}
_BINARY: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "min": min,
    "max": max,
}
_RANKS = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}
_ATOM = 4
_NAME = re.compile(r"(?:[^\W\d](?:[\w'′^*]|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\})*)?")
_GROUPED = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?(?![0-9,])")


@dataclass(frozen=True)
class Formula:
    steps: tuple[tuple[str, str], ...]  # for a stack machine

    def at(self, point: Mapping[str, float]) -> float:
        """Return the formula's value at a point, or NaN where it has no real one."""
        stack: list[float] = []
        try:
            for kind, text in self.steps:
                if kind == "binary":
                    stack.append(_BINARY[text](stack.pop(-2), stack.pop()))
                elif kind == "unary":
                    stack.append(_UNARY[text](stack.pop()))
                elif kind == "name":
                    stack.append(point[text] if text in point else CONSTANTS[text])
                else:
                    stack.append(float(text))
        except (ArithmeticError, ValueError):
            return math.nan
        return stack[0]

    def __str__(self) -> str:
        """Write out every product, to show the student how it was read."""
        stack: list[tuple[str, int]] = []
        for kind, text in self.steps:
            if kind == "binary":
                stack.append(_written(stack.pop(-2), text, stack.pop()))
            elif kind == "unary" and text == "-":
                stack.append((f"-{_bracketed(stack.pop(), 2)}", 1))
            else:
                stack.append((f"{text}({stack.pop()[0]})" if kind == "unary" else text, _ATOM))
        return stack[0][0]


def _written(left: tuple[str, int], sign: str, right: tuple[str, int]) -> tuple[str, int]:
    if sign not in _RANKS:
        return f"{sign}({left[0]}, {right[0]})", _ATOM
    rank = _RANKS[sign]
    if sign == "^":
        return f"{_bracketed(left, _ATOM)}^{_bracketed(right, _ATOM)}", rank
    return f"{_bracketed(left, rank)} {sign} {_bracketed(right, rank + 1)}", rank


def _bracketed(part: tuple[str, int], least_rank: int) -> str:
    return part[0] if part[1] >= least_rank else f"({part[0]})"


@lru_cache(maxsize=4096)
def read_formula(text: str, names: Names) -> Formula:
    """Read one formula in these variables, with or without a `name =` before it."""
    first, *others = parse(with_decimal_points(without_name(normalised(text).rstrip(".;"))), names)
    if others:
        raise UnreadableAnswer("It is a list, and the question asks for one formula.")
    return first


@lru_cache(maxsize=4096)
def parse(text: str, names: Names) -> tuple[Formula, ...]:
    """Return each entry of a normalised expression. Most have one."""
    from fairmark.questions.maths.grammar import compiled

    return tuple(map(Formula, compiled(tokenised(text, names))))


def without_name(text: str) -> str:
    """Return what follows the `Var(v) =` that may open an answer."""
    name, *sides = re.split("[=≈]", text)
    if len(sides) > 1 or (sides and not _NAME.fullmatch(name.strip())):
        raise UnreadableAnswer("Give the answer alone, without words or working.")
    return (sides[0] if sides else name).strip().removeprefix("~").strip()


def with_decimal_points(text: str) -> str:
    """Return `0,5` as `0.5` and `1,234,567` as `1234567`. Refuses `1,234`, which may be either."""

    def ungrouped(found: re.Match[str]) -> str:
        whole, pointed = found[0].replace(",", ""), found[0].replace(",", ".")
        if pointed.count(".") == 1:
            raise UnreadableAnswer(f"{found[0]} may mean {whole} or {pointed}. Write one of these.")
        return whole

    if re.search(r"(?:min|max|pow|power)\s*\(", text):  # its commas separate arguments
        return text
    return re.sub(r"(?<=[0-9]),(?=[0-9])", ".", _GROUPED.sub(ungrouped, text))
