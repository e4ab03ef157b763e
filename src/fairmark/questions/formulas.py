"""Reads a typed formula, and works out its value with floats alone, so that none can explode."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from fairmark.questions.notation import normalised
from fairmark.questions.question import Unreadable
from fairmark.questions.tokens import CONSTANTS, Names, tokenised

MAX_CHARACTERS = 500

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
_RELATION = re.compile(r"[<>:]?=+>?|[≈≃≅≤≥~→⇒]|->|(?<=[^\W\d]):")
_LABEL = re.compile(r"[^\W\d][\w ]*(?:[(\[][\w ,]*[)\]])?")


@dataclass(frozen=True)
class Formula:
    steps: tuple[tuple[str, str], ...]  # for a stack machine

    def at(self, point: Mapping[str, float]) -> float:
        """NaN where it has no real value."""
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
        """With every product written out, to show the student how it was read."""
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


def refuse_if_long(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"It is longer than {MAX_CHARACTERS} characters.")


def sides(text: str) -> list[str]:
    """The normalised parts of `Var = s^2/b`."""
    refuse_if_long(text)
    return [side.strip() for side in _RELATION.split(normalised(text).rstrip(".;"))]


@lru_cache(maxsize=4096)
def read_formula(text: str, names: Names) -> tuple[Formula, ...]:
    """The meanings of a typed formula. A name may stand on either side of its `=`."""
    parts = sides(text)
    try:
        return meanings(parts[-1], names)
    except Unreadable:
        if len(parts) == 2 and _LABEL.fullmatch(parts[1]) and not parts[0].isidentifier():
            return meanings(parts[0], names)
        raise


def meanings(text: str, names: Names = ()) -> tuple[Formula, ...]:
    """The strict reading, and for `a/2b` also the one that people mean on paper, a/(2b)."""
    from fairmark.questions.grammar import parse

    if not re.search(r"(?:min|max|pow|power)\s*\(", text):
        text = re.sub(r"(?<=[0-9]),(?=[0-9])", ".", text)
    tokens = tokenised(text, names)
    strict = Formula(parse(tokens))
    if "/" not in text or all(token.kind != "JOIN" for token in tokens):
        return (strict,)
    airy = " / " in text  # then a space no longer sets a factor apart from the denominator
    tight = [
        replace(t, kind="TIGHT") if t.kind == "JOIN" and (airy or not t.spaced) else t
        for t in tokens
    ]
    on_paper = Formula(parse(tight))
    probe = {variable: 0.31 + 0.013 * i for i, (_, variable) in enumerate(names)}
    same = math.isclose(strict.at(probe), on_paper.at(probe)) or strict == on_paper
    return (strict,) if same else (strict, on_paper)
