"""Tells the input boxes and Submit what an answer cell says, by the grader's own reader."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

import msgspec

from fairmark.questions.answers.numbers import split_entries
from fairmark.questions.answers.read_answer import Reading, State, read_cell
from fairmark.questions.placeholders import shown
from fairmark.questions.question import Labels, UnreadableAnswer
from fairmark.student.unanswered import read_notebook

_COMPUTED = "This cell computes the answer. Run it, and then its check, to see what is read."


@dataclass(frozen=True)
class LetteredText:
    letter: str
    text: str


@dataclass(frozen=True)
class PublicSpec:
    """A question's spec as a notebook holds it, where a student may have damaged it."""

    name: str
    type: Literal["choice", "several", "matching", "ordering", "number", "formula", "text"]
    how: str = ""
    options: tuple[LetteredText, ...] = ()
    items: tuple[object, ...] = ()
    vector: bool = False
    size: int | None = None
    labels: Labels = ()
    variables: tuple[str, ...] = ()
    aliases: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class InputState:
    """What a question's inputs show."""

    answer: str  # letters as the inputs spell them; anything else as it was typed
    state: State
    note: str  # plain text
    entries: list[str]  # for the box of each label


def input_state(spec: PublicSpec, source: str) -> InputState:
    """Return what the inputs above an answer cell show for its text."""
    how = "" if spec.labels else spec.how  # its example is of a whole list, not of one box
    reading = read_cell(asdict(spec) | {"how": how}, source)
    notes = {"computed": _COMPUTED, "unreadable": f"This can't be read yet. {reading.problem}"}
    is_typed = reading.shown and not spec.options
    note = notes.get(reading.state, f"Read as {reading.shown}" if is_typed else reading.problem)
    answer = _letters(reading) if spec.options else reading.typed
    return InputState(answer, reading.state, note, _entries(reading, spec.labels))


def unfinished(notebook: Path) -> Iterator[str]:
    """Yield the questions whose saved answer lacks a part, or can't be read."""
    for cell in read_notebook(notebook).cells:
        with suppress(KeyError, TypeError, msgspec.ValidationError):  # not a question's cell
            spec = msgspec.convert(cell.metadata["fairmark"]["question"], PublicSpec)
            if input_state(spec, cell.source).state in ("partial", "unreadable"):
                yield spec.name


def _letters(reading: Reading) -> str:
    return reading.shown if isinstance(reading.meaning, dict) else ", ".join(reading.meaning or ())


def _entries(reading: Reading, labels: Labels) -> list[str]:
    with suppress(UnreadableAnswer):
        if labels and len(typed := split_entries(reading.typed[:1000], labels)) == len(labels):
            return typed
    return list(map(shown, reading.meaning)) if labels and reading.meaning else [reading.typed]
