"""Reads an answer. The input box, `check`, Submit and the grader all come here.

Only the public spec and the cell's text decide whether an answer is written out or computed, and
what a written one means. So the four can't disagree, and none of them needs the key.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal

from fairmark.questions.answers.answer_cell import Written, written_in
from fairmark.questions.answers.letters import read_choice, read_order, read_pairs, read_ticks
from fairmark.questions.answers.numbers import as_vector, read_numbers, require_size
from fairmark.questions.maths.formulas import read_formula
from fairmark.questions.maths.tokens import names_of
from fairmark.questions.placeholders import shown
from fairmark.questions.question import Spec, UnreadableAnswer, Vector

State = Literal["blank", "partial", "complete", "unreadable", "computed"]

MAX_CHARACTERS = 500
NOT_RUN = object()


@dataclass(frozen=True)
class Reading:
    """What an answer means. Its state is `computed` only while its cell has not been run."""

    state: State
    meaning: Any = None  # letters, letters by item, a vector, a formula or a text
    shown: str = ""  # the meaning, for people
    problem: str = ""  # why it can't be read, or what it lacks
    typed: str = ""

    def __str__(self) -> str:
        if self.state == "unreadable":
            return f"Your answer could not be read. {self.problem}"
        return f"Your answer was read as {self.shown}. {self.problem}".strip()


def read_cell(spec: Spec, source: str, value: object = NOT_RUN) -> Reading:
    """Read an answer cell. `value` is its variable after it ran, or None if it failed."""
    try:
        written = written_in(source, spec["name"])
    except UnreadableAnswer as error:
        return _unreadable(spec, error)
    reading = read_text(spec, written.text)
    if not _is_computed(spec["type"], written, reading):
        return reading
    return Reading("computed") if value is NOT_RUN else read_value(spec, value)


def _is_computed(kind: str, written: Written, reading: Reading) -> bool:
    """Return whether the answer is the cell's value. `2^3` or an unquoted letter is text."""
    if not written.is_code:
        return False
    if reading.meaning is None or kind == "text":
        return True
    if kind == "number":
        return written.uses_variables
    return kind != "formula" and written.uses_own_variables


def read_text(spec: Spec, text: str) -> Reading:
    """Read an answer that stands alone, outside any cell."""
    if not text.strip():
        return Reading("blank")
    try:
        if len(text) > MAX_CHARACTERS:
            raise UnreadableAnswer(f"It is longer than {MAX_CHARACTERS} characters.")
        return replace(_read(spec, " ".join(text.split())), typed=text)
    except UnreadableAnswer as error:
        return replace(_unreadable(spec, error), typed=text)


def read_value(spec: Spec, value: object) -> Reading:
    """Read what Python computed."""
    if isinstance(value, str) and value.strip():
        return read_text(spec, value)
    try:
        if value is None or isinstance(value, str):
            raise UnreadableAnswer(f"Its cell fails, or gives no value to {spec['name']}.")
        if spec["type"] == "number":
            return _numbers(require_size(as_vector(value), _size_asked(spec)))
        listed = value.tolist() if hasattr(value, "tolist") else value
        if spec.get("options") and _is_short_list(listed):
            return read_text(spec, str(listed))
        raise UnreadableAnswer("Put it between quotes.")
    except UnreadableAnswer as error:
        return _unreadable(spec, error)


def _size_asked(spec: Spec) -> int | None:
    """Return how many numbers a question wants, or None if that is not the same for everyone."""
    return spec.get("size") or len(spec.get("labels", ())) or (None if spec.get("vector") else 1)


def _is_short_list(value: object) -> bool:
    if not isinstance(value, list | tuple | set | dict) or not 0 < len(value) < MAX_CHARACTERS:
        return False
    parts = [*value, *value.values()] if isinstance(value, dict) else value
    return all(isinstance(p, str) or (isinstance(p, int) and abs(p) < 100) for p in parts)


def _unreadable(spec: Spec, error: UnreadableAnswer) -> Reading:
    return Reading("unreadable", problem=f"{error} {spec.get('how', '')}".strip())


def _read(spec: Spec, text: str) -> Reading:
    if spec["type"] == "text":
        return Reading("complete", text, repr(text))
    if len(text) > 2 and text[0] in "\"'“‘" and text[-1] in "\"'”’":
        text = text[1:-1]
    options = {option["letter"]: option["text"] for option in spec.get("options", ())}
    match spec["type"]:
        case "number":
            return _numbers(read_numbers(text, _size_asked(spec), spec.get("labels", ())))
        case "formula":
            formula = read_formula(text, names_of(spec["variables"], spec["aliases"]))
            return Reading("complete", formula, str(formula))
        case "matching":
            pairs = read_pairs(text, options, len(spec["items"]))
            missing = [str(n) for n in range(1, len(spec["items"]) + 1) if n not in pairs]
            written = [f"{number}{letter}" for number, letter in pairs.items()]
            return _listed(pairs, written, "It has no match for", missing)
        case "ordering":
            order = read_order(text, options)
            return _listed(order, list(order), "It leaves out", sorted(set(options) - set(order)))
    letters = (read_choice if spec["type"] == "choice" else read_ticks)(text, options)
    ticked = ", ".join(f"({letter})" for letter in letters)
    return Reading("complete", letters, ticked or "none of the options")


def _numbers(vector: Vector) -> Reading:
    short = [float(f"{number:.9g}") for number in vector]
    return Reading("complete", vector, shown(short if len(short) > 1 else short[0]))


def _listed(meaning: object, parts: list[str], lack: str, missing: list[str]) -> Reading:
    if missing:
        return Reading("partial", meaning, ", ".join(parts), f"{lack} {', '.join(missing)}.")
    return Reading("complete", meaning, ", ".join(parts))
