"""Puts a student's work into the instructor's notebook.

The master is walked, not the student's file, so damage costs no honest points and an edited test
gains none. Ordinary cells are the student's to edit, move or delete, as in nbgrader.
"""

from fairmark.model.assignment import MasterCell, MasterNotebook, Role
from fairmark.model.submission import Note, PlacedCell
from fairmark.notebook.read_submitted import Cell, Document
from fairmark.notebook.repair import (
    cell_order,
    copies,
    match_cells,
    merges_and_splits,
    misplaced_answers,
    read_only_cells,
)
from fairmark.notebook.repair.cell_text import differs_from_stub, is_old_stub, unfenced
from fairmark.notebook.repair.repair_state import READ_ONLY, Draft, Piece, Repair

_STEPS = (
    match_cells.match_same_text,
    match_cells.match_edited,
    merges_and_splits.separate_merged,
    merges_and_splits.join_split,
    copies.choose_among_copies,
    read_only_cells.keep_additions,
    misplaced_answers.find_by_name,
    misplaced_answers.suggest_by_position,
    misplaced_answers.flag_doubtful,
)


def restore(
    master: MasterNotebook, document: Document | None
) -> tuple[tuple[PlacedCell, ...], tuple[Note, ...]]:
    """Return each master cell once, in order, with the student's own between, and the notes.

    Code that the student took away is left empty if it would undo their work, or if it is
    ordinary code that nothing needs.
    """
    if document is None:
        return tuple(map(_as_given, master.cells)), ()
    draft = match_cells.match_labels(master.cells, document.cells)
    for step in _STEPS:
        step(draft)
    freed = cell_order.free_ordinary_cells(draft)
    own, holders = cell_order.own_cells_by_place(draft), draft.holders()
    cells = [_own(piece.cell) for piece in own.get(-1, ())]
    emptied = {}
    for place, cell in enumerate(master.cells):
        placed = _placed(draft, place, holders.get(place))
        if place not in holders and cell.role not in READ_ONLY and cell.kind == "code":
            emptied[len(cells)] = Piece(Cell("code", freed.get(place, cell.released)), place)
            placed = PlacedCell(cell.kind, "", cell)
        cells += [placed, *(_own(piece.cell) for piece in own.get(place, ()))]
    if emptied:
        cell_order.put_back(draft, cells, emptied)
    return tuple(cells), draft.notes()


def is_answered(cell: PlacedCell) -> bool:
    """Return whether the student wrote anything here beyond what they were given."""
    if cell.master is None:
        return bool(cell.source.strip())
    return cell.master.role not in READ_ONLY and differs_from_stub(cell.source, cell.master)


def _own(cell: Cell) -> PlacedCell:
    return PlacedCell(cell.kind, cell.source, None, cell.attachments)


def _as_given(cell: MasterCell) -> PlacedCell:
    source = cell.source if cell.role in READ_ONLY else cell.released
    return PlacedCell(cell.kind, source, cell, cell.attachments)


def _placed(draft: Draft, place: int, piece: Piece | None) -> PlacedCell:
    cell = draft.master[place]
    if piece is None:
        if cell.role is Role.ANSWER:
            draft.tell(Repair.LOST, place)
        elif cell.role is Role.TASK or (cell.role in READ_ONLY and cell.kind == "code"):
            draft.tell(Repair.MISSING, place)
        return _as_given(cell)
    theirs = piece.cell
    is_unlabelled = cell.role in (Role.ANSWER, Role.TEST) and theirs.grade_id != cell.grade_id
    if is_unlabelled and not any(place in places for places in draft.repairs.values()):
        draft.tell(Repair.UNLABELLED, place)
    if is_retyped := theirs.kind != cell.kind and "code" in (theirs.kind, cell.kind):
        draft.tell(Repair.RETYPED, place)
    if cell.role in READ_ONLY or theirs.source == cell.released or is_old_stub(theirs):
        return _as_given(cell)  # which holds any fix that the instructor has made since
    source = unfenced(theirs.source) if is_retyped else theirs.source
    return PlacedCell(cell.kind, source, cell, {**cell.attachments, **theirs.attachments})
