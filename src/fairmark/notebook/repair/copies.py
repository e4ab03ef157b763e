"""Chooses which copy of a repeated cell counts, without knowing what any would score."""

from fairmark.model.assignment import Role
from fairmark.notebook.read_submitted import Cell
from fairmark.notebook.repair.repair_state import Draft, Piece, Repair


def choose_among_copies(draft: Draft) -> None:
    """Leave one piece at each place. The others run as the student's own cells, as in Jupyter."""
    held: dict[int, list[Piece]] = {}
    for piece in draft.pieces:
        if piece.place is not None:
            held.setdefault(piece.place, []).append(piece)
    for place, copies in held.items():
        if len(copies) > 1:
            _choose(draft, place, copies)


def _choose(draft: Draft, place: int, copies: list[Piece]) -> None:
    cell = draft.master[place]
    for piece in copies:
        piece.place = None
    near = set(draft.gap(place))
    if cell.role is not Role.PLAIN:
        draft.tell(Repair.COPIED, place)
    if cell.role is not Role.ANSWER:
        max(copies, key=lambda p: (p.tidy == draft.released[place], p in near)).place = place
        return
    worked = [piece for piece in copies if draft.is_work(piece, place)]
    spare = [piece for piece in copies if not draft.is_work(piece, place)]
    taken = _in_place_of_others(draft, place)
    free = [piece for piece in worked if piece not in taken]
    if home := [piece for piece in worked if piece in near]:
        names = draft.wanted.get(place, set())
        original = max(home, key=lambda p: (bool(p.defines & names), p.cell.id == cell.id))
        rivals = [piece for piece in free if piece in near] or [original]
        texts = {piece.tidy for piece in rivals}
        spare += [piece for piece in free if piece not in near and piece.tidy in texts]
    else:
        rivals = free
    if rivals:
        (take_last if cell.kind == "code" else join_prose)(draft, rivals, place)
    else:
        max(spare or copies, key=lambda piece: piece in near).place = place
    draft.drop(piece for piece in spare if piece.place is None)


def _in_place_of_others(draft: Draft, place: int) -> set[Piece]:
    """Return the cells that stand where another answer is lacking, and so may be that answer."""
    answered = {p for p, piece in draft.holders().items() if draft.is_work(piece, p)}
    lacking = set(draft.places(Role.ANSWER)) - answered - {place}
    return {piece for other in lacking for piece in draft.gap(other)}


def join_prose(draft: Draft, parts: list[Piece], place: int) -> None:
    """Make one answer of all the parts, so that the marker reads them all."""
    text = "\n\n".join(dict.fromkeys(part.text for part in parts))
    pictures = {name: data for part in parts for name, data in part.cell.attachments.items()}
    draft.swap(parts[0], Piece(Cell(draft.master[place].kind, text, attachments=pictures), place))
    draft.drop(parts[1:])


def take_last(draft: Draft, copies: list[Piece], place: int) -> Piece:
    """Make the last copy that defines the answer's names the answer, and return it."""
    names = draft.wanted[place]
    live = [piece for piece in copies if piece.cell.kind == "code"] or copies
    *others, chosen = [piece for piece in live if piece.defines & names] or live
    chosen.place = place
    draft.drop(piece for piece in copies if piece is not chosen and piece.tidy == chosen.tidy)
    for other in others:
        overlaps = not chosen.defines & names or other.defines & chosen.defines & names
        if overlaps and other.tidy != chosen.tidy:
            draft.tell(Repair.RIVALS, place)
    return chosen
