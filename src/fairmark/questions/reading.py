"""Reads an answer with the public spec alone, so that `check` and the grader read it alike."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from fairmark.questions.cells import Typed
from fairmark.questions.equivalence import agrees, domain_of
from fairmark.questions.formulas import MAX_CHARACTERS, Formula, read_formula, refuse_if_long
from fairmark.questions.labels import by_labels, numbered_labels
from fairmark.questions.letters import read_letters, read_pairs, unnumbered
from fairmark.questions.numeric import Vector, as_vector, read_numbers
from fairmark.questions.question import Spec, Unreadable
from fairmark.questions.rounding import FIGURES, is_coarse
from fairmark.questions.templating import shown
from fairmark.questions.tokens import names_of
from fairmark.questions.words import read_among_words


@dataclass(frozen=True)
class Reading:
    meaning: Any  # letters, letters by item, or every vector or formula that it may be
    shown: str
    gap: str = ""  # what an incomplete answer lacks

    def __str__(self) -> str:
        return f"Your answer was read as {self.shown}. {self.gap}".strip()


def read_answer(spec: Spec, typed: Typed, value: object = None) -> Reading | None:
    """None when there is no answer. Raises Unreadable when there is one that makes no sense."""
    computed = not typed.quoted and value is not None and not (isinstance(value, str) and not value)
    names_things = spec["type"] == "number" and re.search(r"(?<![\w.])[^\W\d]", typed.text)
    if computed and (typed.worked or names_things or not typed.text):
        with suppress(Unreadable):
            return _read_value(spec, value)
    if not typed.text.strip():
        return None
    try:
        return _read_text(spec, typed.text)
    except Unreadable:
        if not computed:
            raise
        with suppress(Unreadable):
            return _read_value(spec, value)
        raise


def why_unreadable(spec: Spec, error: Unreadable) -> str:
    return f"Your answer could not be read. {error} {spec['how']}"


def _read_value(spec: Spec, value: object) -> Reading:
    if isinstance(value, str):
        return _read_text(spec, value)
    if spec["type"] == "number":
        return _numbers(spec, (as_vector(value),))
    listed = value.tolist() if hasattr(value, "tolist") else value
    if spec["type"] != "formula" and isinstance(listed, list | tuple | set | dict):
        parts = [*listed, *listed.values()] if isinstance(listed, dict) else listed
        if len(parts) < MAX_CHARACTERS and all(_is_small(part) for part in parts):
            return _read_text(spec, str(listed))
    raise Unreadable("Put it between quotes.")


def _is_small(part: object) -> bool:
    return isinstance(part, str) or (isinstance(part, int) and abs(part) < MAX_CHARACTERS)


def _read_text(spec: Spec, text: str) -> Reading:
    refuse_if_long(text)
    text = " ".join(text.split()).strip("\"'“”‘’")
    if spec["type"] == "number":
        return _numbers(spec, _read_number_text(text, spec))
    if spec["type"] == "formula":
        formulas = _read_formulas(text, spec)
        return Reading(formulas, " or ".join(map(str, formulas)))
    options = {option["letter"]: option["text"] for option in spec["options"]}
    if spec["type"] == "matching":
        return _matching(text, options, len(spec["items"]))
    if spec["type"] == "ordering":
        return _ordering(text, options)
    return _ticks(text, options, single=spec["type"] == "choice")


def _read_number_text(text: str, spec: Spec) -> tuple[Vector, ...]:
    number, vector = (partial(_read_vectors, vector=many) for many in (False, True))
    if not spec["vector"]:
        return number(text)
    if labels := spec.get("labels"):
        return by_labels(text, labels, number, vector) or vector(text)
    # Without the author's word, the prompt may have asked for the entries in either order.
    readings = by_labels(text, numbered_labels(text), number, vector)
    with suppress(Unreadable):
        readings += vector(text)
    return tuple(dict.fromkeys(readings)) or vector(text)


@lru_cache(maxsize=4096)
def _read_vectors(text: str, vector: bool) -> tuple[Vector, ...]:
    def agree(one: tuple[Vector, ...], other: tuple[Vector, ...]) -> bool:
        return is_coarse(other[0], one[0], figures=2) or is_coarse(one[0], other[0], FIGURES)

    if vector:  # in `5 with replacement and 0 without`, the first words end only an entry
        with suppress(Unreadable):
            return read_among_words(text, _read_several, agree)
    return read_among_words(text, partial(read_numbers, vector=vector), agree)


def _read_several(text: str) -> tuple[Vector, ...]:
    vectors = read_numbers(text, vector=True)
    if len(vectors[0]) == 1:
        raise Unreadable("It is one number.")
    return vectors


def _read_formulas(text: str, spec: Spec) -> tuple[Formula, ...]:
    def agree(one: tuple[Formula, ...], other: tuple[Formula, ...]) -> bool:
        return agrees(other[0], one[0], domain_of(spec["variables"], {}))

    names = names_of(spec["variables"], spec["aliases"])
    return read_among_words(text, partial(read_formula, names=names), agree, names)


def _numbers(spec: Spec, vectors: tuple[Vector, ...]) -> Reading:
    short = [[float(f"{x:.9g}") for x in vector] for vector in vectors]
    written = " or ".join(shown(v if len(v) > 1 else v[0]) for v in short)
    if spec["vector"] == (len(vectors[0]) > 1):
        return Reading(vectors, written)
    asked = "several numbers" if spec["vector"] else "one number"
    return Reading(vectors, written, f"The question asks for {asked}.")


def _ticks(text: str, options: dict[str, str], single: bool) -> Reading:
    if not single and text.lower().strip(" .") == "none":
        return Reading((), "none of the options")
    letters = tuple(sorted(set(read_letters(text, options, single))))
    if single and len(letters) > 1:
        raise Unreadable("It has more than one letter.")
    return Reading(letters, ", ".join(f"({letter})" for letter in letters))


def _matching(text: str, options: dict[str, str], items: int) -> Reading:
    pairs = read_pairs(text, options, items)
    missing = ", ".join(str(number) for number in range(1, items + 1) if number not in pairs)
    written = ", ".join(f"{number}{letter}" for number, letter in pairs.items())
    return Reading(pairs, written, missing and f"It has no match for {missing}.")


def _ordering(text: str, options: dict[str, str]) -> Reading:
    letters = read_letters(unnumbered(text), options)
    if len(set(letters)) < len(letters):
        raise Unreadable("A letter comes twice.")
    missing = ", ".join(letter for letter in options if letter not in letters)
    return Reading(letters, ", ".join(letters), missing and f"It leaves out {missing}.")
