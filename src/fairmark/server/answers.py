"""Tells the inputs what an answer cell says, so that they agree with the grader."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Literal

import msgspec

from fairmark.notebook.reading import Document
from fairmark.questions.cells import Typed, typed_in
from fairmark.questions.question import Labels, Unreadable
from fairmark.questions.reading import Reading, read_answer
from fairmark.server.calls import Root


@dataclass(frozen=True)
class Option:
    letter: str
    text: str


@dataclass(frozen=True)
class PublicSpec:
    """As a notebook holds it, where a student may have damaged it."""

    name: str
    type: Literal["choice", "several", "matching", "ordering", "number", "formula"]
    options: tuple[Option, ...] = ()
    items: tuple[object, ...] = ()
    vector: bool = False
    labels: Labels = ()
    variables: tuple[str, ...] = ()
    aliases: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class AnswerCell:
    spec: PublicSpec
    source: str


@dataclass(frozen=True)
class Read:
    answer: str  # letters as the inputs spell them; a number or formula as it was typed
    state: Literal["blank", "partial", "complete", "unreadable", "code"]
    note: str = ""  # plain text


def read(root: Root, request: AnswerCell) -> Read:
    return _read(request.spec, request.source)


def unfinished(notebook: Document) -> Iterator[str]:
    """The questions whose answer lacks a part, or can't be read."""
    for cell in notebook.cells:
        with suppress(KeyError, TypeError, msgspec.ValidationError):  # not a question's cell
            spec = msgspec.convert(cell.metadata["fairmark"]["question"], PublicSpec)
            if _read(spec, cell.source).state in ("partial", "unreadable"):
                yield spec.name


def _read(spec: PublicSpec, source: str) -> Read:
    typed = typed_in(source, spec.name)
    as_typed = "" if spec.options else typed.text
    try:
        reading = read_answer(asdict(spec), typed)
    except Unreadable as error:
        return _unread(as_typed, typed, error)
    if reading is None:
        return Read("", "blank")
    state: Literal["partial", "complete"] = "partial" if reading.gap else "complete"
    if spec.options:
        return Read(_letters(reading), state, reading.gap)
    return Read(as_typed, state, f"Read as {reading.shown}")


def _unread(answer: str, typed: Typed, error: Unreadable) -> Read:
    if typed.quoted:
        return Read(answer, "unreadable", f"This can't be read yet. {error}")
    return Read(answer, "code", "This looks like Python. Run the cell, and then its check.")


def _letters(reading: Reading) -> str:
    return reading.shown if isinstance(reading.meaning, dict) else ", ".join(reading.meaning)
