"""Turns an instructor's notebook into a MasterNotebook.

Questions are imported where they are met, so that a course without any starts sooner.
"""

import hashlib
from collections.abc import Iterable, Iterator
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
    built: list[MasterCell] = []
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
            built.append(cell)
    kept = {key: metadata[key] for key in _NOTEBOOK_METADATA if key in metadata}
    return MasterNotebook(name, _with_ids(built), kept)


def released_master(name: str, notebook: Json) -> MasterNotebook:
    """Return a notebook that students were given, which holds no secret."""
    cells = map(released_cell, source_cells(notebook, f"{name}.ipynb"))
    return MasterNotebook(name, _with_ids(cells), notebook["metadata"])


def refit(master: MasterNotebook, released: Json, style: Style) -> MasterNotebook:
    """Return the master after a course's own preprocessors have changed the released notebook."""
    before = {cell.id: cell for cell in master.cells}
    cells = []
    for source in source_cells(released, master.name):
        cell = before.get(source.json.get("id", "")) or master_cell(source, style)
        secret = cell.source if cell.source != cell.released else source.text
        metadata = with_checksum(source.json["metadata"], cell.kind, source.text)
        cells.append(replace(cell, source=secret, released=source.text, metadata=metadata))
    return MasterNotebook(master.name, _with_ids(cells), released["metadata"])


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


def _with_ids(cells: Iterable[MasterCell]) -> tuple[MasterCell, ...]:
    """Give each cell an id that every run repeats, since its own may be missing or taken."""
    taken: dict[str, MasterCell] = {}
    for cell in cells:
        name = cell.id if IDENTIFIER.fullmatch(cell.id) else cell.grade_id or ""
        while not name or len(name) > _LONGEST_ID or name in taken:
            salt = len(taken) if name in taken else ""
            name = hashlib.sha256(f"{name}{salt}{cell.released}".encode()).hexdigest()[:8]
        taken[name] = replace(cell, id=name)
    return tuple(taken.values())
