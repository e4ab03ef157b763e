"""Moves a student's answers and own cells from one edition of a notebook into another."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from fairmark.model.assignment import MasterCell, MasterNotebook, Role
from fairmark.model.submission import PlacedCell

_EDITABLE = (Role.PLAIN, Role.ANSWER)


def counterparts(old: Iterable[MasterCell], new: Sequence[MasterCell]) -> dict[str, MasterCell]:
    """Return the old cell that each new one continues, by the new one's id."""
    left = {cell.id: cell for cell in old}
    by_grade_id = {cell.grade_id: cell for cell in left.values() if cell.grade_id}
    found = {c.id: left.pop(was.id) for c in new if (was := by_grade_id.get(c.grade_id or ""))}
    found |= {c.id: left.pop(c.id) for c in new if c.id not in found and c.id in left}
    for cell in (cell for cell in new if cell.id not in found):  # a script may renew every id
        same = (c for c in left.values() if (c.role, c.released) == (cell.role, cell.released))
        if not cell.grade_id and (was := next(same, None)):
            found[cell.id] = left.pop(was.id)
    return {cell.id: was for cell in new if (was := found.get(cell.id)) and was.kind == cell.kind}


def transfer(placed: Sequence[PlacedCell], target: MasterNotebook) -> list[PlacedCell]:
    """Return the target's cells, with all that the student wrote in `placed`."""
    was = counterparts((cell.master for cell in placed if cell.master), target.cells)
    becomes = {old.id: new_id for new_id, old in was.items()}
    theirs: dict[str, PlacedCell] = {}
    following: dict[str | None, list[PlacedCell]] = {}  # by the last cell above that is still there
    above = None
    for cell in placed:
        if cell.master and cell.master.id in becomes:
            above = becomes[cell.master.id]
            theirs[above] = cell
        elif cell.master is None or (is_edited(cell) and cell.source.strip()):
            following.setdefault(above, []).append(cell)
    cells: list[PlacedCell] = []
    waiting = following.get(None, [])
    for given in target.cells:
        # A cell that was withdrawn stays below the ordinary cells that took its place.
        if given.id in was or given.role is not Role.PLAIN or not any(c.master for c in waiting):
            cells += map(_own, waiting)
            waiting = []
        cells += _merged(given, theirs.get(given.id))
        waiting += following.get(given.id, [])
    return [*cells, *map(_own, waiting)]


def is_edited(cell: PlacedCell) -> bool:
    given = cell.master
    return given is not None and given.role in _EDITABLE and cell.source != given.released


def _merged(given: MasterCell, theirs: PlacedCell | None) -> list[PlacedCell]:
    """Return one cell, or both versions where student and instructor each changed it."""
    text = given.released if given.role in _EDITABLE else given.source
    fresh = PlacedCell(given.kind, text, given, given.attachments)
    if theirs is None or theirs.master is None or not is_edited(theirs):
        return [fresh]
    is_unchanged = given.role is Role.PLAIN and given.released == theirs.master.released
    if is_unchanged or given.role is Role.ANSWER:
        return [replace(theirs, master=given)]
    return [fresh, _own(theirs)] if theirs.source.strip() else [fresh]


def _own(cell: PlacedCell) -> PlacedCell:
    return replace(cell, master=None)
