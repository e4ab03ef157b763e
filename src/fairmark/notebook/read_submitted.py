"""Reads a notebook that a student handed in, whatever state it is in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from fairmark.files.decoding import Decoded, decode
from fairmark.model.assignment import CellKind
from fairmark.model.course import Limits
from fairmark.model.errors import FairmarkError
from fairmark.model.invalid_characters import needs_scrubbing, scrubbed
from fairmark.model.submission import Note
from fairmark.notebook.corrupt_json import rescue
from fairmark.notebook.set_up_cell import without_set_up

# Each JSON value that is built costs about 100 bytes, however few it took in the file.
_VALUES_PER_CELL = 400
_KINDS: Mapping[str, CellKind] = {"markdown": "markdown", "heading": "markdown", "raw": "raw"}
_NULL = msgspec.Raw(b"null")


class Unreadable(FairmarkError):
    """Nothing in the file can be graded. The message continues a sentence that names the file."""


@dataclass(frozen=True)
class Cell:
    kind: CellKind
    source: str
    metadata: Mapping[str, Any] = field(default_factory=dict)
    id: str | None = None
    attachments: Mapping[str, Any] = field(default_factory=dict)

    @property
    def nbgrader(self) -> Mapping[str, Any]:
        return _mapping(self.metadata.get("nbgrader"))

    @property
    def grade_id(self) -> str | None:
        return _name(self.nbgrader.get("grade_id"))

    @property
    def spec(self) -> Mapping[str, Any]:
        """The question that the cell says it answers, which a student may have damaged."""
        return _mapping(_mapping(self.metadata.get("fairmark")).get("question"))


@dataclass(frozen=True)
class Document:
    cells: tuple[Cell, ...]
    metadata: dict[str, Any] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()  # each continues a sentence that names the file
    whole: bool = True  # False: cells may have been lost


class _SlimCell(msgspec.Struct, gc=False):
    cell_type: str
    source: msgspec.Raw = _NULL
    metadata: msgspec.Raw = _NULL
    id: msgspec.Raw = _NULL
    attachments: msgspec.Raw = _NULL


class _SlimNotebook(msgspec.Struct):
    cells: list[_SlimCell]
    metadata: msgspec.Raw = _NULL


_SLIM = msgspec.json.Decoder(_SlimNotebook)


def read_document(data: bytes, limits: Limits) -> Document:
    """Return a notebook file's cells and metadata, without outputs, or raise Unreadable."""
    if len(data) > limits.file_mb * 2**20:
        raise Unreadable(f"is over the limit of {limits.file_mb} MB; clear its outputs")
    if not data or data.isspace():
        raise Unreadable("is empty, perhaps from a failed upload")
    try:
        decoded = _json_text(data, limits)
        notebook, damage = rescue(decoded.text)
    except RecursionError:
        raise _too_deep(limits) from None
    _check_nesting(notebook, limits)
    notebook = scrubbed(notebook) if needs_scrubbing(decoded.text) else notebook
    entries = _entries(notebook)
    if len(entries) > limits.cells:
        raise _too_many(limits)
    cells = tuple(_own_work(_cell(entry) for entry in entries if isinstance(entry, dict)))
    notes = tuple(_notes(cells, data, decoded, damage))
    return Document(cells, _mapping(notebook.get("metadata")), notes, whole=not damage)


def _own_work(cells: Iterable[Cell]) -> Iterator[Cell]:
    for cell in cells:
        if (source := without_set_up(cell.source)) is not None:
            yield cell if source is cell.source else replace(cell, source=source)


def _json_text(data: bytes, limits: Limits) -> Decoded:
    most_values = limits.cells * _VALUES_PER_CELL
    if len(data) > most_values and data.count(b'"cell_type"') > most_values // 4:
        raise _too_many(limits)
    slim = _without_outputs(data)
    try:
        decoded = decode(slim, "utf-8", errors="strict")  # as nbformat defines a notebook
    except UnicodeDecodeError:
        decoded = decode(slim)
    if len(decoded.text) > most_values and sum(map(decoded.text.count, ",[{")) > most_values:
        raise Unreadable(f"holds more than the limit of {most_values:,} values")
    return decoded


def _without_outputs(data: bytes) -> bytes:
    """Return the file with its outputs skipped unparsed, or as it is if it is irregular."""
    try:
        return msgspec.json.encode(_SLIM.decode(data))
    except (msgspec.DecodeError, UnicodeDecodeError):
        return data


def _entries(notebook: Mapping[str, Any]) -> list[Any]:
    """Return the list of cells, which format 3 kept in worksheets."""
    sheets = notebook.get("worksheets")
    holders = sheets if isinstance(sheets, list) and "cells" not in notebook else [notebook]
    lists = [cells for one in holders if isinstance(cells := _mapping(one).get("cells"), list)]
    if not lists:
        raise Unreadable("is not a notebook; hand in the .ipynb file that Jupyter saves")
    return [entry for cells in lists for entry in cells]


def _check_nesting(notebook: dict[str, Any], limits: Limits) -> None:
    level: list[Any] = [notebook]
    for _ in range(limits.nesting):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return
    raise _too_deep(limits)


def _too_deep(limits: Limits) -> Unreadable:
    return Unreadable(f"is nested deeper than the limit of {limits.nesting} levels")


def _too_many(limits: Limits) -> Unreadable:
    return Unreadable(f"has more than the limit of {limits.cells:,} cells")


def _cell(entry: Mapping[str, Any]) -> Cell:
    metadata = _mapping(entry.get("metadata"))
    return Cell(
        kind=_KINDS.get(_name(entry.get("cell_type")) or "", "code"),
        source=multiline_text(entry.get("source") or entry.get("input")).replace("\r\n", "\n"),
        metadata=metadata,
        id=_name(entry.get("id")) or _name(metadata.get("id")),  # Colab keeps it in the metadata
        attachments=_mapping(entry.get("attachments")),
    )


def multiline_text(value: object) -> str:
    """Return text as notebooks store it, whole or by lines, as one string."""
    if isinstance(value, list):
        return "".join([line for line in value if isinstance(line, str)])
    return value if isinstance(value, str) else ""


def _notes(cells: tuple[Cell, ...], data: bytes, decoded: Decoded, damage: str) -> Iterator[Note]:
    if decoded.is_guess:
        text = f"was read as {decoded.encoding}, which is a guess; save it as UTF-8"
        yield Note(text, attention=True)
    if damage:
        yield Note(damage, attention=True, lost=True)
    if any("\ufffd" in cell.source for cell in cells) and "\ufffd".encode() not in data:
        text = "has characters that are not valid Unicode, each read as \ufffd; save it as UTF-8"
        yield Note(text, attention=True)
    if any("<<<<<<< " in cell.source and "\n>>>>>>> " in cell.source for cell in cells):
        yield Note("has a cell with an unresolved merge conflict", attention=True)


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _name(value: object) -> str | None:
    return value if isinstance(value, str) and value else None
