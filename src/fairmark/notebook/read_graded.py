"""Reads the cells of a graded notebook."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any

import msgspec


class GradedOutput(msgspec.Struct):
    data: dict[str, Any] = {}
    metadata: dict[str, Any] = {}
    text: str | list[str] = ""
    ename: str = ""
    evalue: str = ""


class _NbgraderMetadata(msgspec.Struct):
    grade_id: str | None = None
    solution: bool = False


class _FairmarkMetadata(msgspec.Struct):
    own: bool = False  # the student added the cell


class _CellMetadata(msgspec.Struct):
    nbgrader: _NbgraderMetadata = msgspec.field(default_factory=_NbgraderMetadata)
    fairmark: _FairmarkMetadata = msgspec.field(default_factory=_FairmarkMetadata)


class GradedCell(msgspec.Struct):
    id: str = ""
    cell_type: str = "code"
    source: str | list[str] = ""
    metadata: _CellMetadata = msgspec.field(default_factory=_CellMetadata)
    outputs: list[GradedOutput] = []
    attachments: dict[str, dict[str, Any]] = {}

    @property
    def grade_id(self) -> str | None:
        return self.metadata.nbgrader.grade_id

    @property
    def is_added(self) -> bool:
        return self.metadata.fairmark.own

    @property
    def text(self) -> str:
        return "".join(self.source)


class _GradedNotebook(msgspec.Struct):
    cells: list[GradedCell]


def graded_cells(notebook: Path | bytes) -> list[GradedCell]:
    """Return its cells, or none if it is gone or damaged: the gradebook's marks still stand."""
    try:
        data = notebook if isinstance(notebook, bytes) else notebook.read_bytes()
        return msgspec.json.decode(data, type=_GradedNotebook).cells
    except (FileNotFoundError, msgspec.DecodeError):
        return []


def answer_cells(
    cells: Sequence[GradedCell], grade_id: str, *, is_task: bool = False
) -> list[GradedCell]:
    """Return the cell with this id, if any, and those that the student added right after it.

    A task's work may be in any cell up to the next graded one.
    """
    rest = list(dropwhile(lambda cell: cell.grade_id != grade_id, cells))
    added = takewhile(lambda cell: cell.grade_id is None and (is_task or cell.is_added), rest[1:])
    return [*rest[:1], *(cell for cell in added if cell.text.strip())]
