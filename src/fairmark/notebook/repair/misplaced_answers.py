"""Finds answers that are not in their own cells, and says where a person must decide.

A name that the student defines identifies an answer. Position only suggests one, for a blank.
"""

from fairmark.model.assignment import Role
from fairmark.notebook.read_submitted import Cell
from fairmark.notebook.repair import cell_text
from fairmark.notebook.repair.copies import join_prose, take_last
from fairmark.notebook.repair.repair_state import READ_ONLY, Draft, Piece, Repair

_SENTENCE = 20  # characters
_TYPO = 10  # mending one adds no more characters than this


def find_by_name(draft: Draft) -> None:
    """Take as a code answer the cell that defines its names, if its own cell does not."""
    holders = draft.holders()
    for place, names in draft.wanted.items():
        holder = holders.get(place)
        is_worked = holder and draft.is_work(holder, place)
        if not names or (holder and is_worked and (names & holder.mentions or holder.binds_unseen)):
            continue
        if not (found := _defining(draft, place, names)):
            continue
        _take(draft, place, found, holder)
        if holder is None and not any(piece.cell.grade_id for piece in draft.pieces):
            draft.tell(Repair.UNLABELLED, place)
        else:  # a marker must know that the cell shown is not the one that was written in
            is_marked = is_worked and draft.master[place].points is not None
            draft.tell(Repair.SUGGESTED if is_marked else Repair.ELSEWHERE, place)


def _defining(draft: Draft, place: int, names: set[str]) -> list[Piece]:
    """Return the cells that define this answer: in its own section, or else plainly elsewhere."""
    named = dict.fromkeys(piece for piece in draft.pieces for name in names if name in piece.text)
    if not (found := [piece for piece in named if _defines(draft, piece, place, names)]):
        return []
    section = set(draft.between(place - 1, _section_end(draft, place)))
    if near := [piece for piece in found if piece in section and _is_free(draft, piece)]:
        return near
    others = (cell for index, cell in enumerate(draft.master) if index != place)
    if any(cell.kind == "code" and cell_text.given_names(cell.source) & names for cell in others):
        return []
    # Far away, a variable of the same name may be only a step towards something else.
    return [
        piece
        for piece in found
        if cell_text.functions(piece.text) & names
        or piece.defines <= names
        or not _is_free(draft, piece)
    ]


def _defines(draft: Draft, piece: Piece, place: int, names: set[str]) -> bool:
    """Return whether the student, and not the instructor, defined one of the names in this cell."""
    if piece.place == place or draft.role(piece) in READ_ONLY or not piece.defines & names:
        return False
    code, typed = cell_text.unfenced(piece.text), set(draft.typed(piece).split("\n")) - {""}
    parts = cell_text.statements(code) or ([code] if piece.cell.kind == "code" else [])
    defining = "\n".join(part for part in parts if cell_text.defined(part) & names)
    return draft.is_work(piece, place) and not typed.isdisjoint(defining.split("\n"))


def _is_free(draft: Draft, piece: Piece) -> bool:
    """Return whether the student added this cell, or was given it empty."""
    return piece.place is None or (
        draft.role(piece) is Role.PLAIN and not draft.released[piece.place]
    )


def _section_end(draft: Draft, place: int) -> int:
    """Return the place of the next answer, or of its prompt if that answer is absent too."""
    end = min([p for p in draft.places(Role.ANSWER) if p > place], default=len(draft.master))
    return end - 1 if end - 1 > place and end in draft.absent() else end


def _take(draft: Draft, place: int, found: list[Piece], holder: Piece | None) -> None:
    from_here, gap = set(draft.between(place - 1, len(draft.master))), draft.gap(place)
    if movable := [piece for piece in found if piece in from_here and _is_free(draft, piece)]:
        answer = take_last(draft, movable, place)
        answer.is_distant = answer not in gap
    else:  # other cells may rely on this one where it stands, so it is repeated
        host = found[-1]
        taken = draft.answered_names() - draft.wanted[place]
        source = cell_text.without(host.text, taken) if host.defines & taken else host.text
        last = max(host, holder or host, key=draft.pieces.index)
        draft.swap(last, last, Piece(Cell("code", source or host.text), place, last is host))
    if holder and draft.is_work(holder, place):
        holder.place = None
    elif holder:
        _replace_stub(draft, holder, set().union(*(piece.defines for piece in found)))


def _replace_stub(draft: Draft, stub: Piece, answered: set[str]) -> None:
    """Keep of a stub only what it sets up for the answer."""
    rest = Piece(Cell("code", cell_text.without(stub.text, answered)))
    draft.swap(stub, *[rest] if rest.defines else [])


def suggest_by_position(draft: Draft) -> None:
    """Fill each blank or absent answer with what was written beside it, and ask for attention."""
    holders = draft.holders()
    for place in draft.places(Role.ANSWER):
        cell, stub = draft.master[place], holders.get(place)
        if (
            stub
            and cell_text.differs_from_stub(stub.text, cell)
            and not cell_text.is_old_stub(stub.cell)
        ):
            continue
        suggest = _suggest_code if cell.kind == "code" else _suggest_prose
        if suggest(draft, place, stub):
            draft.tell(Repair.SUGGESTED, place)
        elif stub and any(_may_answer(draft, piece, place) for piece in draft.own()):
            draft.tell(Repair.BLANK, place)


def _suggest_code(draft: Draft, place: int, stub: Piece | None) -> bool:
    # Beside a stub that has names or a test, other code runs where it stands, and needs no reader.
    if stub and (draft.wanted[place] or draft.master[place].points is None):
        return False
    for piece in draft.gap(place):
        if piece.cell.kind == "code" and cell_text.code_lines(piece.text) and draft.typed(piece):
            piece.place = place
            if stub:
                _replace_stub(draft, stub, piece.defines)
            return True
    return False


def _suggest_prose(draft: Draft, place: int, stub: Piece | None) -> bool:
    near = [p for p in draft.gap(place) if draft.typed(p) and draft.is_work(p, place)]
    prose = [p for p in near if p.cell.kind != "code" or not cell_text.code_lines(p.text)]
    prose = prose or [piece for piece in near if not cell_text.is_python(piece.text)]
    if not prose and stub and (typed := _typed_beside(draft, place)):
        draft.swap(stub, stub, *(prose := [Piece(Cell("markdown", typed))]))
    if prose:
        next_is_lost = not stub and place + 1 in draft.absent(Role.ANSWER)
        join_prose(draft, prose[:1] if next_is_lost else prose, place)
        draft.drop([stub] if stub else [])
    return bool(prose)


def _typed_beside(draft: Draft, place: int) -> str:
    """Return the lines that were added to the prose above and below this answer."""
    return "\n".join(
        draft.typed(piece)
        for other, piece in draft.holders().items()
        if abs(other - place) == 1 and draft.role(piece) is not Role.ANSWER
        if piece.cell.kind != "code" and len(piece.tidy) > len(draft.released[other]) + _TYPO
    ).strip()


def _may_answer(draft: Draft, piece: Piece, place: int) -> bool:
    typed = draft.typed(piece) if piece.cell.kind != "code" else ""
    return bool(draft.wanted[place] & cell_text.defined(typed) if place in draft.wanted else typed)


def flag_doubtful(draft: Draft) -> None:
    """Ask for attention where an answer is given twice, or has a neighbour's text in it."""
    holders = draft.holders()
    prompts = {p for p, cell in enumerate(draft.master) if cell.kind != "code" and cell.released}
    for place in draft.places(Role.ANSWER):
        if (answer := holders.get(place)) is None or answer.text == draft.master[place].released:
            continue
        if place not in draft.repairs.get(Repair.RIVALS, ()) and _is_repeated(draft, answer, place):
            draft.tell(Repair.REPEATED, place)
        beside = prompts & {place - 1, place + 1}
        starts = [draft.released[other][:_SENTENCE] for other in beside]
        quotes = any(len(start) == _SENTENCE and start in answer.text for start in starts)
        is_merged = quotes or beside - holders.keys() or Repair.MERGED in draft.repairs
        if is_merged and place in draft.wanted and not cell_text.is_python(answer.text):
            draft.tell(Repair.GARBLED, place)


def _is_repeated(draft: Draft, answer: Piece, place: int) -> bool:
    """Return whether the answer has a differing copy, or its function is defined again later."""
    cell, names = draft.master[place], draft.wanted.get(place, set())
    for piece in draft.own():
        if piece.cell.kind != cell.kind or piece.tidy == answer.tidy:
            continue
        shared = piece.defines & names & answer.defines
        if piece.cell.grade_id == cell.grade_id and (shared or not names):
            return True
        is_again = (
            shared and shared & cell_text.functions(piece.text) and piece.tidy not in answer.tidy
        )
        if is_again and draft.pieces.index(piece) > draft.pieces.index(answer):
            return True
    return False
