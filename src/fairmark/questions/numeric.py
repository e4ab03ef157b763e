"""Reads numbers and vectors, typed or computed."""

import math
import re
from contextlib import suppress
from typing import Any

from fairmark.questions.expressions import plain
from fairmark.questions.formulas import meanings, refuse_if_long, sides
from fairmark.questions.question import Unreadable
from fairmark.questions.words import without_lead, without_unit

Vector = tuple[float, ...]  # a single number is a vector of one

MAX_ENTRIES = 100

_DECIMAL = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_THOUSANDS = r"[-+]?[1-9][0-9]{0,2}(?:[, _][0-9]{3})+(?:\.[0-9]*)?"
_LABEL = r" ?[^\W\d][\w{} ]*[=:]"
_FIRM_SEPARATOR = r";|(?<=[0-9]) ?\| ?(?=[-+]?[0-9])"
_SEPARATORS = (
    _FIRM_SEPARATOR,
    r",?\s+(?:and|&|vs\.?)\s+|,\s+",
    r",",
    r"(?<![-+*/^\s])\s+(?![*/^\s]|[-+]\s)",
)
_BASIS = re.compile(r"(?<![^\W\d])[ijk]\b")


def read_numbers(text: str, vector: bool) -> tuple[Vector, ...]:
    """Each thing that the text may mean; `1,234` means two. `m = 1/19 ≈ 0.05` means 1/19."""
    refuse_if_long(text)
    *earlier, last = sides(_unlabelled(text) if vector else _bare_number(text))
    for side in earlier:
        if re.search("[0-9]", side) and side == without_unit(side):  # not `5 steps gives 0.12`
            with suppress(Unreadable):
                worked = _read_side(side, vector)
                return worked + _made_whole(worked[0], last)
    return _read_side(last, vector)


def _made_whole(worked: Vector, last: str) -> tuple[Vector, ...]:
    """In `119.2 -> 120 steps` the rounding may be a part of the answer."""
    whole = re.fullmatch(r"-?[0-9]{1,15}", without_unit(last))
    is_rounding = whole and len(worked) == 1 and 0 < abs(int(whole[0]) - worked[0]) < 1
    return ((float(whole[0]),),) if whole and is_rounding else ()


def with_commas(text: str) -> str:
    """`a=1 b=2` is `a=1, b=2`."""
    settings = re.findall(r"[^\W\d]\w* ?[=:] ?[-+./0-9e]+", text)
    return ", ".join(settings) if " ".join(settings) == text else text


def _unlabelled(text: str) -> str:
    """`v1 = 9, v2 = 3` is `9, 3`."""
    text = with_commas(text)
    if re.search(rf"[0-9)][^=:]*(?:[,;]| and ){_LABEL}", text):
        return re.sub(rf"(^|[,;(\[]| and ){_LABEL}", r"\1", text)
    return text


def _bare_number(text: str) -> str:
    """Of a limit given as `0 < eta < 1/40`, of `120th`, and of `4 3/5`."""
    text = re.sub(r"(?<=[0-9])(?:st|nd|rd|th)\b(?! ?√)", "", text)
    text = re.sub(r"^(?:0 ?< ?)?[^\W\d]\w* ?<(?!=)", "", text).strip()
    return re.sub(r"^([-+]?)([0-9]+) ([0-9]{1,2}/[0-9]+)$", r"\1(\2 + \3)", text)


def _read_side(text: str, vector: bool) -> tuple[Vector, ...]:
    text = unwrapped(without_unit(without_lead(text)))
    if not vector:
        with suppress(Unreadable):
            return tuple((number,) for number in _scalar(text))
    if vector and (worked := _entry_by_entry(_as_tuples(text))):
        with suppress(Unreadable):
            return (tuple(_scalar(entry)[0] for entry in worked),)
    entries = _entries(text)
    if len(entries) == 1:
        return tuple((number,) for number in _scalar(text))
    return tuple(dict.fromkeys([*_vectors(entries), *_with_decimal_commas(text)]))


def _vectors(entries: list[str]) -> list[Vector]:
    """With any comma inside an entry as a decimal comma, and as a mark of thousands."""
    numbers = [_scalar(unwrapped(entry)) for entry in entries]
    return [tuple(entry[choice] for entry in numbers) for choice in (0, -1)]


def _with_decimal_commas(text: str) -> list[Vector]:
    """`-2,-1,5` may be two numbers."""
    entries = re.split(r",(?=[-+])", text)
    if len(entries) > 1 and all(re.fullmatch(r"[-+]?[0-9]+(?:,[0-9]+)?", e) for e in entries):
        return _vectors(entries)
    return []


def _as_tuples(text: str) -> str:
    """`3i - 4j` is `3(1, 0) - 4(0, 1)`, and LaTeX's `binom{3}{4}` is `(3, 4)`."""
    text = re.sub(r"binom\{([^{}]*)\}\{([^{}]*)\}", r"(\1, \2)", text)
    axes = "ijk" if "k" in _BASIS.findall(text) else "ij"
    if not set(axes) <= set(_BASIS.findall(text)):
        return text
    return _BASIS.sub(lambda unit: str(tuple(int(axis == unit[0]) for axis in axes)), text)


def _entry_by_entry(text: str) -> list[str]:
    """Arithmetic on vectors, such as `(1, 2) - (4, 6)/2`, as a sum for each entry."""
    pieces = re.split(r"((?<![^\W\d])[(\[](?:[^()\[\]]|\([^()]*\))*[)\]])", text)
    between, brackets = pieces[::2], [_entries(piece[1:-1].strip()) for piece in pieces[1::2]]
    sizes = {len(entries) for entries in brackets} - {1}
    if len(sizes) != 1 or re.search("[,;]", "".join(between)):
        return []
    return [
        between[0]
        + "".join(
            f"({entries[i % len(entries)]}){after}"
            for entries, after in zip(brackets, between[1:], strict=True)
        )
        for i in range(sizes.pop())
    ]


def unwrapped(text: str) -> str:
    """Without what encloses the whole: brackets, `float64(...)`, a transpose, quotes."""
    text = re.sub(r"(?<=[)\]])(?:\.T|\^\(?T\)?)$", "", text.strip(" '\","))
    while found := re.fullmatch(
        r"(?:(?:float|int)\d*|c|Matrix|list|tuple)?[(\[{<⟨](.*)[)\]}>⟩]", text, re.DOTALL
    ):
        if min(_depths(found[1]), default=0) < 0:
            break
        text = found[1].strip(" ,")
    return text


def _depths(text: str) -> list[int]:
    depth = 0
    return [depth := depth + (c in "([{") - (c in ")]}") for c in text]


def cut(text: str, separator: str) -> list[str]:
    """At each match of `separator` that is in no bracket."""
    depths = _depths(text)
    cuts = [m.span() for m in re.finditer(separator, text) if depths[m.start()] == 0]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]


def _entries(text: str) -> list[str]:
    """Split at the firmest separator there is, so that `1,4; -0,8` keeps its decimal commas."""
    for separator in _SEPARATORS:
        if len(pieces := cut(text, separator)) > 1:
            entries = [without_unit(without_lead(piece)) for piece in pieces]
            if separator == _FIRM_SEPARATOR or "." not in text:
                return entries
            return [part for entry in entries for part in _entries(entry)]  # no decimal commas
    return [text]


def _scalar(text: str) -> list[float]:
    text = re.sub(r"(?<=[0-9])[kK]$", "e3", text)
    pointed = text.replace(",", ".")
    numbers = [float(re.sub("[, _]", "", text))] if re.fullmatch(_THOUSANDS, text) else []
    if re.fullmatch(_DECIMAL, pointed):
        numbers.insert(0, float(pointed))
    numbers = numbers or [formula.at({}) for formula in meanings(text)]
    if math.isnan(numbers[0]):
        raise Unreadable("It has no value: it divides by zero, is not real, or is too large.")
    return [number for number in numbers if not math.isnan(number)] + _restated(text)


def _restated(text: str) -> list[float]:
    """`1/12 (0.083)` may be a product, or one number said twice."""
    twice = re.fullmatch(r"([^ ]+/[^ ]+) \( ?(-?[0-9]*\.[0-9]+)\)", text)
    if twice:
        with suppress(Unreadable):
            return [n for n in _scalar(twice[1]) if math.isclose(n, float(twice[2]), rel_tol=0.05)]
    return []


def as_vector(value: Any) -> Vector:
    """A computed number, or a list or array of them, flattened."""
    waiting, numbers = [value], []
    for _ in range(4 * MAX_ENTRIES):
        item = waiting.pop()
        if getattr(item, "size", 0) > MAX_ENTRIES:
            break
        item = item if isinstance(item, list | tuple) else plain(item)
        if isinstance(item, list | tuple):
            waiting += reversed(item[: MAX_ENTRIES + 1])
        else:
            numbers.append(_real(item))
        if not waiting:
            break
    if waiting or not 0 < len(numbers) <= MAX_ENTRIES:
        raise Unreadable(f"It must hold between 1 and {MAX_ENTRIES} numbers.")
    return tuple(numbers)


def _real(item: Any) -> float:
    if not isinstance(item, str | bytes | bool):
        with suppress(TypeError, ValueError, OverflowError):
            if not math.isnan(number := float(item)):
                return number
    raise Unreadable("Its value is not a real number.")
