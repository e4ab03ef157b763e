"""One of the instructor's cells: its role, and what students see of it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import unquote

from fairmark.model.assignment import SKIP_TAG, MasterCell, Role
from fairmark.model.errors import FairmarkError
from fairmark.notebook.solution_markers import Markers
from fairmark.notebook.write_released import with_checksum

Json = Mapping[str, Any]

# Metadata is released by name: an editor or an instructor may keep anything in the rest.
_CELL_METADATA = ("deletable", "editable", "format", "jupyter", "raw_mimetype", "slideshow", "tags")
_FLAGS = ("grade", "solution", "locked")
IDENTIFIER = re.compile(r"[a-zA-Z0-9_-]+")


@dataclass(frozen=True)
class Style:
    """How a course wants its notebooks released: nbgrader's settings of the same names."""

    markers: Markers = field(default_factory=Markers)
    lock_solution_cells: bool = True
    lock_grade_cells: bool = True
    lock_readonly_cells: bool = True
    lock_all_cells: bool = False


@dataclass(frozen=True)
class SourceCell:
    json: Json
    place: str  # how a message names the cell

    @property
    def text(self) -> str:
        return "".join(self.json["source"])


def source_cells(notebook: Json, path: str) -> list[SourceCell]:
    cells = []
    for number, cell in enumerate(notebook["cells"], 1):
        grade_id = cell.get("metadata", {}).get("nbgrader", {}).get("grade_id")
        name = f" ({grade_id})" if grade_id else ""
        cells.append(SourceCell(cell, f"{path}, cell {number}{name}"))
    return cells


def master_cell(source: SourceCell, style: Style) -> MasterCell:
    """Return an instructor's cell, with the text and metadata that students get."""
    cell, given = released_cell(source), source.json.get("metadata", {})
    marks = _marks(given.get("nbgrader", {}), source.place)
    released = _released(source, marks, style.markers)
    metadata = {key: given[key] for key in _CELL_METADATA if key in given} | _locks(marks, style)
    if "nbgrader" in given:
        metadata["nbgrader"] = marks
    shown = {n: a for n, a in cell.attachments.items() if f"attachment:{n}" in unquote(released)}
    metadata = with_checksum(metadata, cell.kind, released)
    return replace(cell, released=released, metadata=metadata, attachments=shown)


def released_cell(source: SourceCell) -> MasterCell:
    """Return a cell as it stands, with its role."""
    metadata = source.json.get("metadata", {})
    marks = _marks(metadata.get("nbgrader", {}), source.place)
    tags = tuple(metadata.get("tags", ()))
    role = _role(marks, tags, source)
    scored = role is Role.TASK or (marks["grade"] and role is not Role.LOCKED)
    return MasterCell(
        id=source.json.get("id", ""),
        kind=source.json["cell_type"],
        role=role,
        source=source.text,
        released=source.text,
        grade_id=marks["grade_id"] if _is_named(marks) else None,
        points=float(marks["points"]) if scored else None,
        tags=tags,
        metadata=metadata,
        attachments=source.json.get("attachments", {}),
    )


def _is_named(marks: Json) -> bool:
    return any(marks.get(flag) for flag in (*_FLAGS, "task"))


def _marks(given: Json, place: str) -> dict[str, Any]:
    """Return a cell's nbgrader metadata, checked and in its current schema."""
    marks = {key: given[key] for key in ("grade_id", "points", "task") if key in given}
    marks |= {flag: bool(given.get(flag)) for flag in _FLAGS} | {"schema_version": 3}
    if _is_named(marks) and not IDENTIFIER.fullmatch(str(marks.get("grade_id") or "")):
        raise FairmarkError(f"{place} needs an id made of letters, digits, _ and -. Give it one.")
    points = marks.get("points")
    if (marks["grade"] or marks.get("task")) and not (
        isinstance(points, int | float) and 0 <= points < float("inf")
    ):
        raise FairmarkError(f"{place} is graded, so it needs points: a number, 0 or more.")
    return marks


def _role(marks: Json, tags: tuple[str, ...], source: SourceCell) -> Role:
    if SKIP_TAG in tags and (marks["solution"] or (marks["grade"] and marks["points"])):
        raise FairmarkError(
            f"{source.place} counts for marks, so it must run. Take its {SKIP_TAG} tag off."
        )
    if marks.get("task"):
        return Role.TASK
    if marks["solution"]:
        return Role.ANSWER
    if marks["grade"] and source.json["cell_type"] != "code":
        raise FairmarkError(
            f"{source.place} has points but no code. Make it a manually graded answer or a task."
        )
    if marks["grade"] and SKIP_TAG not in tags:
        return Role.TEST
    return Role.LOCKED if marks["grade"] or marks["locked"] else Role.PLAIN


def _released(source: SourceCell, marks: Json, markers: Markers) -> str:
    text = source.text
    stub = markers.code_stub if source.json["cell_type"] == "code" else markers.text_stub
    if marks["solution"] and not markers.solution.is_in(text):
        return stub
    for region, replacement, allowed, home in (
        (markers.solution, stub, marks["solution"], "an answer"),
        (markers.hidden_tests, None, marks["grade"], "a test"),
        (markers.mark_scheme, None, marks["grade"] or marks.get("task"), "a graded or task"),
    ):
        if region.enforced and not allowed and region.is_in(text):
            raise FairmarkError(
                f"{source.place} holds {region.begin} but is not {home} cell. "
                "Set its type in JupyterLab's Create Assignment panel."
            )
        text = region.replace(text, source.place, replacement)
    return text


def _locks(marks: Json, style: Style) -> dict[str, bool]:
    solution, grade = marks["solution"], marks["grade"]
    if solution and (style.lock_solution_cells or (grade and style.lock_grade_cells)):
        return {"deletable": False}
    readonly = not solution and (grade or marks["locked"]) and style.lock_readonly_cells
    if style.lock_all_cells or readonly or (grade and style.lock_grade_cells):
        return {"deletable": False, "editable": False}
    return {}
