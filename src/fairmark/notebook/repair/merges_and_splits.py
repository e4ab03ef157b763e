"""Separates cells that were merged, and joins cells that were split."""

from dataclasses import replace
from textwrap import dedent

from fairmark.model.assignment import Role
from fairmark.notebook.read_submitted import Cell
from fairmark.notebook.repair.cell_text import compiles, is_python, tidy
from fairmark.notebook.repair.repair_state import READ_ONLY, Draft, Piece, Repair

_FURTHEST_HALF = 4  # cells between the halves of a split


def separate_merged(draft: Draft) -> None:
    """Cut the instructor's text out of each cell that has swallowed a neighbour."""
    absent, lost = set(draft.absent()), set(draft.absent(Role.ANSWER))
    for place in draft.places(Role.PLAIN, *READ_ONLY):
        cell, text = draft.master[place], draft.released[place]
        if not text or absent.isdisjoint({place - 1, place, place + 1}):
            continue
        for host in draft.between(place - 2, place + 2) if place in absent else draft.pieces:
            is_host = host.place == place or (place in absent and not _quotes(draft, host, text))
            # More text around an ordinary cell's is ordinary work, unless it may be an answer.
            matters = cell.role is not Role.PLAIN or lost & {place - 1, place + 1}
            is_work = host.cell.kind == "code" or draft.role(host) is Role.ANSWER
            spoils = cell.kind != "code" and is_work and host.place != place
            if is_host and (matters or spoils) and _cut_out(draft, host, place):
                draft.tell(Repair.MERGED, place)
                break


def _quotes(draft: Draft, host: Piece, text: str) -> bool:
    return host.place is not None and text in draft.released[host.place]


def _cut_out(draft: Draft, host: Piece, place: int) -> bool:
    """Split the host around this master cell's text, and return whether it held that and more."""
    text = draft.released[place]
    before, found, after = f"\n{host.tidy}\n".partition(f"\n{text}\n")
    if not found or not (before + after).strip():
        return False
    above, below = (_remainder(draft, host, part, place) for part in (before, after))
    if host.place is not None and host.place != place:
        for piece in above if host.place < place else below:
            piece.place = host.place
    draft.swap(host, *above, Piece(Cell(draft.master[place].kind, text), place), *below)
    return True


def _remainder(draft: Draft, host: Piece, text: str, place: int) -> list[Piece]:
    """Return a part of a merged cell, which may be code though the whole was not."""
    is_code = draft.master[place].kind == "code" and compiles(text)
    cell = Cell("code" if is_code else host.cell.kind, tidy(text), {}, None, host.cell.attachments)
    return [Piece(cell)] if text.strip() else []


def join_split(draft: Draft) -> None:
    """Join code that was cut in the middle of a statement."""
    joined: list[Piece] = []
    for piece in draft.pieces:
        above = joined[-_FURTHEST_HALF:]
        if (first := _first_half(draft, above, piece)) is None:
            joined.append(piece)
            continue
        whole = replace(first.cell, source=f"{first.text}\n{piece.text}")
        joined[above.index(first) - len(above)] = Piece(whole, first.place)
        if first.place is not None:
            draft.tell(Repair.SPLIT, first.place)
    draft.pieces = joined


def _first_half(draft: Draft, above: list[Piece], piece: Piece) -> Piece | None:
    """Return the cell that this one continues: one that is unfinished, else the nearest."""
    if piece.cell.kind != "code" or not piece.text.lstrip("\n").startswith(tuple(" \t)]}")):
        return None
    fitting = [
        first
        for first in reversed(above)
        if first.cell.kind == "code" and draft.role(first) not in READ_ONLY
        if piece.place in (None, first.place) and is_python(f"{first.text}\n{piece.text}")
    ]
    unfinished = [first for first in fitting if not is_python(first.text)]
    runs_alone = is_python(dedent(piece.text))  # IPython runs a cell that is indented throughout
    return next(iter(unfinished if runs_alone else unfinished or fitting), None)
