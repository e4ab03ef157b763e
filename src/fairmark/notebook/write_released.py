"""Writes a master as the notebook that students receive, byte for byte as nbformat would."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from itertools import count
from types import MappingProxyType
from typing import Any

from fairmark.model.assignment import MasterCell, MasterNotebook


def notebook_bytes(
    master: MasterNotebook, answers: Mapping[str, str] = MappingProxyType({})
) -> bytes:
    """Return the released notebook, with these answers typed in by grade id."""
    cells = [cell_json(c, answers.get(c.grade_id or "", c.released)) for c in master.cells]
    return json_bytes(notebook_json(master, cells))


def notebook_json(master: MasterNotebook, cells: list[dict[str, Any]]) -> dict[str, Any]:
    return {"cells": cells, "metadata": master.metadata, "nbformat": 4, "nbformat_minor": 5}


def cell_json(cell: MasterCell, source: str) -> dict[str, Any]:
    written: dict[str, Any] = {
        "cell_type": cell.kind,
        "id": cell.id,
        "metadata": cell.metadata,
        "source": source.splitlines(keepends=True),
    }
    if cell.kind == "code":
        written |= {"execution_count": None, "outputs": []}
    elif cell.attachments:
        written["attachments"] = cell.attachments
    return written


def spare_ids(master: MasterNotebook) -> Iterator[str]:
    """Yield ids for the student's own cells, which none of the master's cells has."""
    taken = {cell.id for cell in master.cells}
    return (spare for number in count(1) if (spare := f"own-{number}") not in taken)


def json_bytes(value: Any) -> bytes:
    return (json.dumps(value, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()


def with_checksum(metadata: Mapping[str, Any], kind: str, source: str) -> dict[str, Any]:
    """Return cell metadata with the checksum by which nbgrader tells that a cell is untouched."""
    marks = metadata.get("nbgrader", {})
    grade, solution = marks.get("grade", False), marks.get("solution", False)
    locked = not solution and (grade or marks.get("locked", False))
    if not (solution or locked):
        return dict(metadata)
    points = float(marks["points"]) if grade else ""
    text = f"{source}{kind}{grade}{solution}{locked}{marks['grade_id']}{points}"
    checksum = hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()
    return {**metadata, "nbgrader": {**marks, "cell_type": kind, "checksum": checksum}}
