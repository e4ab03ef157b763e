"""Reads a number or a list of numbers, typed or computed."""

import math
import re
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import Any

from fairmark.model.wording import counted
from fairmark.questions.key_expressions import plain
from fairmark.questions.maths.formulas import parse, with_decimal_points, without_name
from fairmark.questions.maths.notation import normalised, spellings
from fairmark.questions.question import Labels, UnreadableAnswer, Vector

MAX_ENTRIES = 100

_NAMING = "[=:≈]"  # what follows a label
_DECIMAL = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_PLAIN = rf"{_DECIMAL}(?:/[0-9]+|%)?"
_IN_THOUSANDS = r"[-+]?[1-9][0-9]{0,2}(?:[ _][0-9]{3})+(?:\.[0-9]*)?"


def read_numbers(text: str, size: int | None, labels: Labels = ()) -> Vector:
    """Return the numbers of an answer that should have `size` of them."""
    entries = (
        [without_name(_tidied(text).rstrip(";"))] if size == 1 else split_entries(text, labels)
    )
    if "" in entries:
        raise UnreadableAnswer(f"Entry {entries.index('') + 1} has no number.")
    # In a list a comma separates, unless semicolons do.
    commas_separate = size != 1 and ";" not in text
    numbers = (n for entry in entries for n in _values(entry, size != 1, commas_separate))
    return require_size(tuple(numbers), size)


def require_size(vector: Vector, size: int | None) -> Vector:
    if size and len(vector) != size:
        found = counted(len(vector), "number")
        raise UnreadableAnswer(f"It has {found}, and the question asks for {size}.")
    return vector


def split_entries(text: str, labels: Labels) -> list[str]:
    """Return the text of each entry of a list, in the order of the labels if it names them."""
    text = _tidied(text)
    head, *named = re.split(_NAMING, text)
    if len(named) == 1 and _place(head, labels) is None:
        text = without_name(text)
    text = _unwrapped(text)
    if re.fullmatch(rf"{_PLAIN}(?: {_PLAIN})+", text):  # as numpy prints an array
        return text.split()
    entries = _cut(text, ";" if ";" in text else ",")
    return _by_label(entries, labels) if re.search(_NAMING, text) else entries


def _tidied(text: str) -> str:
    text = re.sub("['\"“”‘’]", "", normalised(text)).rstrip(".")
    return " ".join(re.sub(r"(?<=[0-9)]) ?x ?(?=[0-9(])", " * ", text).split())


def _unwrapped(text: str) -> str:
    """Return a list without its transpose and the brackets around the whole."""
    text = re.sub(r"(?<=[)\]])(?:\.T|\^[({]?T[)}]?)$", "", text)
    while (found := re.fullmatch(r"[(\[{⟨<](.*)[)\]}⟩>]", text)) and min(_depths(found[1])) == 0:
        text = found[1].strip(" ,")
    return text


def _depths(text: str) -> list[int]:
    """Return how many brackets are open before each character, and at the end."""
    depth = 0
    return [0, *(depth := depth + (c in "([{") - (c in ")]}") for c in text)]


def _cut(text: str, separator: str) -> list[str]:
    depths = _depths(text)
    cuts = [at for at, character in enumerate(text) if character == separator and not depths[at]]
    spans = zip([-1, *cuts], [*cuts, len(text)], strict=True)
    return [text[start + 1 : end].strip() for start, end in spans]


def _by_label(entries: list[str], labels: Labels) -> list[str]:
    named = [re.fullmatch(f"(.*){_NAMING}(.*)", entry) for entry in entries]
    placed = {_place(found[1], labels): found[2].strip() for found in named if found}
    if len(entries) != len(labels) or placed.keys() != set(range(len(labels))):
        names = ", ".join(names[0] for names in labels)
        rule = f"Name each entry once ({names}), or none." if labels else "Leave out the names."
        raise UnreadableAnswer(rule)
    return [placed[place] for place in range(len(labels))]


def _place(name: str, labels: Labels) -> int | None:
    """Return the index of the entry with this label. Case matters only to tell two apart."""
    typed = name.replace(" ", "")
    known = [{s.replace(" ", "") for label in names for s in spellings(label)} for names in labels]
    for form in (str, str.casefold):
        places = [i for i, spelt in enumerate(known) if form(typed) in map(form, spelt)]
        if len(places) == 1:
            return places[0]
    return None


def _values(text: str, in_list: bool, commas_separate: bool) -> list[float]:
    if re.fullmatch(_DECIMAL, text) or (not commas_separate and re.fullmatch(_IN_THOUSANDS, text)):
        return [float(re.sub("[ _]", "", text))]
    if in_list and (gap := re.search(r"(?<![\w.])([0-9.]+) ([-+])([0-9.]+)", text)):
        left, sign, right = gap.groups()
        raise UnreadableAnswer(
            f"{gap[0]} may be one entry or two. Write {left} {sign} {right}, or add a comma."
        )
    if re.fullmatch(r"[-+]?[0-9]+ ?\\frac\{[0-9]+\}\{[0-9]+\}", text):
        raise UnreadableAnswer("A number before a fraction may add or multiply. Put in + or *.")
    if not commas_separate and not re.fullmatch(r"[(\[][^()\[\]]*,[^()\[\];]*[)\]]", text):
        text = with_decimal_points(text)
    text = re.sub(r"^([-+]?)([0-9]+) ([0-9]{1,2}/[0-9]+)$", r"\1(\2 + \3)", text)  # 4 3/5
    numbers = [formula.at({}) for formula in parse(text, ())]
    if any(map(math.isnan, numbers)):
        raise UnreadableAnswer("It has no value: it divides by zero, is not real, or is too large.")
    return numbers


def as_vector(value: Any) -> Vector:
    """Return a computed number, or a list or array of them, flattened."""
    waiting, numbers = [value], []
    for _ in range(4 * MAX_ENTRIES):  # a list may hold itself
        shape = getattr(waiting[-1], "shape", ())  # a tensor's `size` is a method
        if isinstance(shape, tuple) and math.prod(shape) > MAX_ENTRIES:
            break
        item = waiting.pop()
        item = item if isinstance(item, list | tuple) else plain(item)
        if isinstance(item, list | tuple):
            waiting += reversed(item[: MAX_ENTRIES + 1])
        else:
            numbers.append(_real(item))
        if not waiting:
            break
    if waiting or not 0 < len(numbers) <= MAX_ENTRIES:
        raise UnreadableAnswer(f"It must hold between 1 and {MAX_ENTRIES} numbers.")
    return tuple(numbers)


def _real(item: Any) -> float:
    """Return the item as a float, if it is of a kind that a worker sends back as a number."""
    if isinstance(item, Real | Decimal) and not isinstance(item, bool):
        with suppress(ValueError, OverflowError):
            if not math.isnan(number := float(item)):
                return number
    raise UnreadableAnswer("Its value is not a plain real number. Try float() around it.")
