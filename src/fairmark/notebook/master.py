"""Turns an instructor's notebook into a MasterNotebook.

Questions are imported where they are met, so that a course without any starts sooner.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from fairmark.model.assignment import MasterCell, MasterNotebook, Variants
from fairmark.model.errors import FairmarkError
from fairmark.notebook.source_cells import (
    IDENTIFIER,
    Json,
    SourceCell,
    Style,
    master_cell,
    released_cell,
    source_cells,
)
from fairmark.notebook.write_released import with_checksum
from fairmark.questions.question import is_question

# Released by name: an editor or an instructor may keep anything in the rest.
_NOTEBOOK_METADATA = ("kernelspec", "language_info", "title", "authors", "rise", "toc")
_LONGEST_ID = 64


def build_master(
    name: str, cells: Iterable[SourceCell], metadata: Json, style: Style
) -> MasterNotebook:
    """Return the notebook with each cell's role and released text, and its questions laid out."""
    built: dict[str, MasterCell] = {}
    places: dict[str, str] = {}
    for source in cells:
        for cell in _cells_of(source, style):
            label = cell.id if cell.prediction else cell.grade_id
            if label in places:
                raise FairmarkError(
                    f"{source.place}: the id {label} is taken by {places[label]}. "
                    "Rename one of them."
                )
            if label:
                places[label] = source.place
            unique = _unique_id(cell, built)
            built[unique] = replace(cell, id=unique)
    kept = {key: metadata[key] for key in _NOTEBOOK_METADATA if key in metadata}
    return MasterNotebook(name, tuple(built.values()), kept)


def released_master(name: str, notebook: Json) -> MasterNotebook:
    """Return a notebook that students were given, which holds no secret."""
    cells: dict[str, MasterCell] = {}
    for cell in map(released_cell, source_cells(notebook, f"{name}.ipynb")):
        unique = _unique_id(cell, cells)
        cells[unique] = replace(cell, id=unique)
    return MasterNotebook(name, tuple(cells.values()), notebook["metadata"])


def refit(master: MasterNotebook, released: Json, style: Style) -> MasterNotebook:
    """Return the master after a course's own preprocessors have changed the released notebook."""
    before = {cell.id: cell for cell in master.cells}
    cells: dict[str, MasterCell] = {}
    for source in source_cells(released, master.name):
        cell = before.get(source.json.get("id", "")) or master_cell(source, style)
        secret = cell.source if cell.source != cell.released else source.text
        metadata = with_checksum(source.json["metadata"], cell.kind, source.text)
        key = _unique_id(cell, cells)
        cells[key] = replace(cell, id=key, source=secret, released=source.text, metadata=metadata)
    return MasterNotebook(master.name, tuple(cells.values()), released["metadata"])


def with_sized_questions(master: MasterNotebook, variants: Variants) -> MasterNotebook:
    """Return the master with each key's size known: `2 * start` is a vector if `start` is one."""
    if not any(cell.question for cell in master.cells):
        return master
    from fairmark.notebook.question_cells import sized_cell

    cells = (sized_cell(cell, variants) if cell.question else cell for cell in master.cells)
    return replace(master, cells=tuple(cells))


def _cells_of(source: SourceCell, style: Style) -> Iterator[MasterCell]:
    if source.json["cell_type"] == "markdown" and is_question(source.text):
        from fairmark.notebook.question_cells import question_cells

        yield from question_cells(source, style)
    else:
        yield master_cell(source, style)


def _unique_id(cell: MasterCell, taken: Mapping[str, MasterCell]) -> str:
    """Return an id that every run repeats. Old notebooks have none, and a header's may clash."""
    name = cell.id if IDENTIFIER.fullmatch(cell.id) else cell.grade_id or ""
    while not name or len(name) > _LONGEST_ID or name in taken:
        salt = len(taken) if name in taken else ""
        name = hashlib.sha256(f"{name}{salt}{cell.released}".encode()).hexdigest()[:8]
    return name
