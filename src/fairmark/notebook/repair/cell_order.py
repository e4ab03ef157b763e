"""Places the student's own and ordinary cells among the master's answers and read-only cells."""

from bisect import bisect_left
from dataclasses import replace

from fairmark.model.assignment import Role
from fairmark.model.submission import PlacedCell
from fairmark.notebook.read_submitted import Cell
from fairmark.notebook.repair.repair_state import Draft, Piece, Repair, in_order


def free_ordinary_cells(draft: Draft) -> dict[int, str]:
    """Make ordinary code that was moved or turned into text the student's own, where it stands.

    Returns its text by place.
    """
    labelled = [p for p in draft.pieces if draft.role(p) not in (None, Role.PLAIN)]
    in_place = len(in_order(labelled))
    is_shuffled = in_place < sum(not piece.is_distant for piece in labelled)
    steady = set(in_order(draft.pieces if is_shuffled else _in_step(draft)).values())
    freed = {}
    for place, piece in draft.holders().items():
        if draft.role(piece) is not Role.PLAIN:
            if piece not in steady and not piece.is_distant:
                draft.tell(Repair.MOVED, place)
            continue
        kinds = {piece.cell.kind, draft.master[place].kind}
        # In a shuffled notebook it goes back with the rest, unless it would undo an answer.
        stays = piece not in steady and (not is_shuffled or piece.defines & draft.answered_names())
        # What was typed into an empty cell must be free to follow a moved answer.
        is_helper = in_place < len(labelled) and not draft.released[place]
        if "code" in kinds and (stays or is_helper or len(kinds) > 1):
            freed[place], piece.place = piece.text, None
        elif piece not in steady:
            piece.is_distant = True
    return freed


def _in_step(draft: Draft) -> list[Piece]:
    """Return the recognised cells, less the ordinary ones that were moved past labelled ones."""
    held = {place: piece for place, piece in draft.holders().items() if not piece.is_distant}
    fences = [place for place, piece in held.items() if draft.role(piece) is not Role.PLAIN]
    passed, kept = 0, []
    for place, piece in held.items():
        if bisect_left(fences, place) == passed:
            kept.append(piece)
        passed += draft.role(piece) is not Role.PLAIN
    return kept


def own_cells_by_place(draft: Draft) -> dict[int, list[Piece]]:
    """Return the student's own cells, by the place of the master cell above them (-1: none)."""
    steady, absent = set(in_order(draft.pieces).values()), set(draft.absent())
    slots: dict[Piece, int] = {}
    slot = -1
    for piece in draft.pieces:
        slot = piece.place if piece.place is not None and piece in steady else slot
        # A cell that is put back runs before the student's cells in its gap, so theirs win.
        while slot + 1 in absent and draft.master[slot + 1].role is not Role.TEST:
            slot += 1
        slots[piece] = slot if piece.place is None else piece.place
    own = draft.own()
    if own and len(steady) + len(own) < len(draft.pieces):
        _follow_needs(draft, slots)
    placed: dict[int, list[Piece]] = {}
    for piece in own:
        placed.setdefault(slots[piece], []).append(piece)
    return placed


def _follow_needs(draft: Draft, slots: dict[Piece, int]) -> None:
    """Keep each own cell below the cells whose names it uses, and above those that use its."""
    binder: dict[str, Piece] = {}
    needs: dict[Piece, set[Piece]] = {}
    for piece in draft.pieces:
        if (piece.cell if piece.place is None else draft.master[piece.place]).kind == "code":
            needs[piece] = {binder[name] for name in piece.mentions & binder.keys()}
            binder |= dict.fromkeys(piece.defines, piece)
    for piece in draft.own():
        slots[piece] = max([slots[piece], *(slots[other] for other in needs.get(piece, ()))])
    for piece in reversed(needs):
        latest = slots[piece] if piece.place is None else piece.place - 1
        for other in needs[piece]:
            if other.place is None:
                slots[other] = min(slots[other], latest)


def put_back(draft: Draft, cells: list[PlacedCell], emptied: dict[int, Piece]) -> None:
    """Put back each emptied stub, and each ordinary cell that is needed, if it undoes no work."""
    run = [Piece(Cell("code", cell.source if cell.kind == "code" else "")) for cell in cells]
    written = {piece for piece, cell in zip(run, cells, strict=True) if not _is_given(cell)}
    answers = set().union(*draft.wanted.values())
    for index, piece in reversed(emptied.items()):
        above = run[:index]
        if piece.place is None or any(_may_undo(piece, work) for work in written & set(above)):
            continue
        if draft.role(piece) is Role.PLAIN:
            lacking = piece.defines.difference(*(other.defines for other in above))
            is_needed = piece.binds_unseen or _is_used(lacking, run[index + 1 :])
            if not is_needed or piece.defines & answers:
                continue
            draft.tell(Repair.MISSING, piece.place)
        run[index], cells[index] = piece, replace(cells[index], source=piece.text)


def _is_given(cell: PlacedCell) -> bool:
    return cell.master is not None and cell.source in (cell.master.source, cell.master.released)


def _may_undo(piece: Piece, work: Piece) -> bool:
    is_unclear = (piece.binds_unseen and work.mentions) or (work.binds_unseen and piece.defines)
    return bool(is_unclear or piece.defines & work.mentions)


def _is_used(names: set[str], below: list[Piece]) -> bool:
    """Return whether one of the names is mentioned before a cell defines it."""
    for piece in below:
        names = names - piece.defines
        if names & piece.mentions:
            return True
    return False
