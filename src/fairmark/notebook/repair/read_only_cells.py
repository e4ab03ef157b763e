"""Keeps the new definitions that were typed into read-only cells, whose other edits are dropped."""

from fairmark.model.assignment import Role
from fairmark.notebook.read_submitted import Cell
from fairmark.notebook.repair import cell_text
from fairmark.notebook.repair.repair_state import READ_ONLY, Draft, Piece, Repair


def keep_additions(draft: Draft) -> None:
    for place, piece in draft.holders().items():
        cell = draft.master[place]
        if cell.role not in READ_ONLY or cell.kind != "code" or piece.text == cell.released:
            continue
        if piece.tidy == draft.released[place] or cell_text.is_as_released(piece.cell):
            continue
        draft.tell(Repair.EDITED, place)
        if added := _new_definitions(draft, piece, cell.source):
            # A test needs what was typed into it; what was typed into set-up needs the set-up.
            own = Piece(Cell("code", added))
            draft.swap(piece, *((own, piece) if cell.role is Role.TEST else (piece, own)))
            draft.tell(Repair.ADDED_TO, place)


def _new_definitions(draft: Draft, edited: Piece, source: str) -> str:
    given = (cell.source for cell in draft.master if cell.role is not Role.ANSWER)
    known = set().union(*(cell_text.defined(other) - cell_text.imported(other) for other in given))
    known = (
        known.difference(*draft.wanted.values())
        | cell_text.defined(source)
        | draft.answered_names()
    )
    return "\n".join(
        part
        for part in cell_text.statements(edited.text)
        if cell_text.defined(part) - known or ("import *" in part and part not in source)
    )
