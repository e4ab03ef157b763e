"""Recognises the master's cells among the student's: by label, by id, then by text."""

from collections.abc import Sequence

from fairmark.model.assignment import MasterCell, Role
from fairmark.notebook.read_submitted import Cell
from fairmark.notebook.repair.cell_text import given_names, is_as_released
from fairmark.notebook.repair.repair_state import Draft, Piece

_ALIKE = 60  # per cent
_LONGEST_COMPARED = 1000


def match_labels(master: Sequence[MasterCell], cells: Sequence[Cell]) -> Draft:
    by_label = {cell.grade_id: place for place, cell in enumerate(master) if cell.grade_id}
    by_id = _trusted_ids(master, cells)
    places = [by_label.get(cell.grade_id or "", by_id.get(cell.id or "")) for cell in cells]
    pieces = map(Piece, cells, places)
    return Draft(master, [piece for piece in pieces if not _is_withdrawn_test(piece)])


def _trusted_ids(master: Sequence[MasterCell], cells: Sequence[Cell]) -> dict[str, int]:
    """Return each cell id's place, unless ids only count cells, as nbstripout's do, and shift."""
    by_id = {cell.id: place for place, cell in enumerate(master) if not cell.id.isdigit()}
    prompts = {cell.released for cell in master if cell.kind == "markdown" and cell.released}
    shifted = sum(
        cell.source in prompts and cell.source != master[by_id[cell.id]].released
        for cell in cells
        if cell.id in by_id
    )
    return {} if shifted > 1 else by_id


def _is_withdrawn_test(piece: Piece) -> bool:
    labels = piece.cell.nbgrader
    is_test = labels.get("grade") is True and not labels.get("solution")
    return piece.place is None and is_test and is_as_released(piece.cell)


def match_same_text(draft: Draft) -> None:
    """Match cells by their text: first those that the master has once, then repeated ones."""
    by_text: dict[str, list[Piece]] = {}
    for piece in draft.own():
        by_text.setdefault(piece.tidy, []).append(piece)
    absent = [place for place in draft.absent() if draft.released[place] in by_text]
    once = {text for text in by_text if text and draft.released.count(text) == 1}
    for place in absent:
        if draft.released[place] in once and len(same := by_text[draft.released[place]]) == 1:
            same[0].place = place
    for place in absent:
        if same := [piece for piece in by_text[draft.released[place]] if piece.place is None]:
            near = set(draft.gap(place))
            if (first := min(same, key=lambda p: p not in near)) in near or first.tidy in once:
                first.place = place
    stubs = {draft.released[place] for place in draft.places(Role.ANSWER)} - {""}
    draft.drop(piece for piece in draft.own() if piece.tidy in stubs)  # pasted, it undoes work


def match_edited(draft: Draft) -> None:
    """Match ordinary cells that were typed in and have no id. They stay as the student has them."""
    for place in draft.absent(Role.PLAIN):
        given, kind = draft.released[place], draft.master[place].kind
        answers = set().union(*draft.wanted.values()) - given_names(given)
        near = [p for p in draft.gap(place) if p.cell.kind == kind and not p.defines & answers]
        if not near:
            continue
        if given:
            from rapidfuzz import fuzz, process

            texts = [piece.text[: min(2 * len(given), _LONGEST_COMPARED)] for piece in near]
            head = given[:_LONGEST_COMPARED]
            if best := process.extractOne(head, texts, scorer=fuzz.ratio, score_cutoff=_ALIKE):
                near[best[2]].place = place
        elif not near[0].cell.grade_id and not _may_be_an_answer(draft, near[0]):
            near[0].place = place


def _may_be_an_answer(draft: Draft, piece: Piece) -> bool:
    return any(piece in draft.gap(place) for place in draft.absent(Role.ANSWER))
