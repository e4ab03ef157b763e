"""Builds a newer edition of a notebook around a student's work, and says what changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from fairmark.model.assignment import MasterCell, MasterNotebook, Role, prompt_id
from fairmark.model.submission import PlacedCell
from fairmark.model.wording import abridged
from fairmark.notebook.carry_answers import counterparts, is_edited, transfer
from fairmark.notebook.read_submitted import Document
from fairmark.notebook.repair.restore import is_answered, restore
from fairmark.notebook.variants import without_stamp
from fairmark.notebook.write_released import cell_json, json_bytes, notebook_json, spare_ids
from fairmark.questions.answers.relettering import moved_answer

_QUOTED = 40  # characters by which a cell without an id is named


@dataclass(frozen=True)
class UpdatedNotebook:
    content: bytes
    changes: tuple[str, ...]


def updated_notebook(
    document: Document, old: MasterNotebook | None, new: MasterNotebook, moves: Mapping[str, Any]
) -> UpdatedNotebook:
    """Return `new` with the work in `document`, which began as `old` if that is known."""
    placed = restore(old, document)[0] if old else _restored_without_original(document, new)
    given = [cell.master for cell in placed if cell.master]
    was = counterparts(given, new.cells)
    cells, again = [], []
    for cell in transfer(placed, new):
        if cell.master and cell.master.spec and is_edited(cell):
            name, before = cell.master.grade_id or "", was[cell.master.id]
            text = moved_answer(cell.source, before, cell.master, moves.get(name, {}))
            again += [name] if text is None else []
            cell = replace(cell, source=text or _asked_again(cell.source, before, cell.master))
        cells.append(cell)
    new = replace(new, metadata={**document.metadata, **new.metadata})
    return UpdatedNotebook(_written(new, cells), tuple(_changes(given, cells, again)))


def has_work(document: Document, given: MasterNotebook) -> bool:
    return any(map(is_answered, restore(given, document)[0]))


def _restored_without_original(document: Document, new: MasterNotebook) -> list[PlacedCell]:
    """Restore into the new edition, taking what each cell used to be from the notebook itself."""
    theirs = {cell.grade_id: cell for cell in document.cells if cell.grade_id}

    def as_it_was(cell: PlacedCell) -> PlacedCell:
        if (given := cell.master) is None:
            return cell
        found = theirs.get(given.grade_id or "")
        if given.spec:
            given = replace(given, metadata=found.metadata if found and found.spec else {})
        elif given.role is Role.PLAIN and is_edited(cell):
            given = replace(given, released="")  # either of them may have changed it
        elif found and given.role is Role.LOCKED:
            given = replace(given, released=found.source)
        return replace(cell, master=given)

    return list(map(as_it_was, restore(new, document)[0]))


def _asked_again(source: str, old: MasterCell, new: MasterCell) -> str:
    typed = [line for line in source.splitlines() if line not in old.released.splitlines()]
    earlier = ["# Before this question changed, you wrote:", *(f"#   {line}" for line in typed)]
    return "\n".join([*earlier, new.released])


def _changes(
    given: Sequence[MasterCell], cells: Sequence[PlacedCell], again: Sequence[str]
) -> Iterator[str]:
    new = [cell.master for cell in cells if cell.master]
    was = counterparts(given, new)
    questions = {prompt_id(c.grade_id): c.grade_id for c in (*given, *new) if c.spec}
    questions |= {prompt_id(c.id): c.id for c in (*given, *new) if c.prediction}

    def names(listed: Sequence[MasterCell]) -> list[str]:
        named = (questions.get(c.grade_id or "") or _name(c) for c in listed)
        return list(dict.fromkeys(named))

    changed = names([c for c in new if c.id in was and _text(c) != _text(was[c.id])])
    answered = names([c.master for c in cells if c.master and c.master.grade_id and is_edited(c)])
    lists = {
        "Changed: {}.": changed,
        "New: {}.": names([cell for cell in new if cell.id not in was]),
        "Taken out: {}.": names([cell for cell in given if cell not in was.values()]),
        "Your answer to {} is kept. Look it over, since the exercise has changed.": [
            name for name in answered if name in changed and name not in again
        ],
        "Answer {} again. What you wrote no longer fits, and is kept there as a comment.": again,
    }
    yield from (text.format(abridged(found, most=12)) for text, found in lists.items() if found)


def _text(cell: MasterCell) -> str:
    return without_stamp(cell.released)


def _name(cell: MasterCell) -> str:
    opening = _text(cell).lstrip("# ").partition("\n")[0]
    is_named = cell.grade_id and cell.role is not Role.LOCKED
    quoted = f"“{opening[:_QUOTED]}{'…' * (len(opening) > _QUOTED)}”"
    return (cell.grade_id or "") if is_named else quoted


def _written(master: MasterNotebook, cells: Sequence[PlacedCell]) -> bytes:
    entries, own_ids = [], spare_ids(master)
    for cell in cells:
        given = cell.master or MasterCell(next(own_ids), cell.kind, Role.PLAIN, "", "")
        entries.append(
            cell_json(replace(given, kind=cell.kind, attachments=cell.attachments), cell.source)
        )
    return json_bytes(notebook_json(master, entries))
