"""Finds the edition and variant that a submission was written on, and restores it into them."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from fairmark.engine.executor import RestoredNotebook
from fairmark.model.assignment import Assignment, Edition, MasterCell, MasterNotebook, Role
from fairmark.model.submission import Note, Submission
from fairmark.model.wording import abridged
from fairmark.notebook.carry_answers import counterparts, transfer
from fairmark.notebook.question_selection import draw_of, drawn, pool, without
from fairmark.notebook.read_submitted import Cell, Document
from fairmark.notebook.repair.restore import restore
from fairmark.notebook.variants import (
    SHARED,
    parameters_in,
    personalise,
    stamps_in,
    token_of,
    without_stamp,
)

if TYPE_CHECKING:
    from fairmark.questions.edited_questions import Key


class Editions:
    """An assignment's editions, with its source as the last of them."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._all = (*assignment.editions, assignment.draft)
        self._places = {edition.id: place for place, edition in enumerate(self._all)}
        cells = [cell for e in self._all for master in e.masters for cell in master.cells]
        self._has_variants = any(e.variants for e in self._all) or any(c.spec for c in cells)
        self._templates = functools.cache(self._find_templates)
        self._keys = functools.cache(self._find_keys)
        self._added = functools.cache(self._find_added)
        self._texts = functools.lru_cache(maxsize=64)(self._find_texts)

    def variant(
        self, submission: Submission, documents: Mapping[str, Document], notes: list[Note]
    ) -> str | None:
        """Return the token of the numbers and order of options that the student saw."""
        if not self._has_variants:
            return None
        own = token_of(self._assignment.name, submission.login or submission.student)
        stamps = (stamp for document in documents.values() for stamp in stamps_in(document))
        seen = next((stamp.token for stamp in stamps if stamp.token), own)
        partners = (token_of(self._assignment.name, login) for login in submission.partners)
        if seen != own and seen not in partners:
            whose = "the shared" if seen == SHARED else "someone else's"
            text = f"The notebook has {whose} numbers and options (variant {seen}); it was graded"
            is_odd = seen != SHARED or submission.had_own_copy
            notes.append(Note(f"{text} on those, not on the student's own.", attention=is_odd))
        return seen

    def restored(
        self, name: str, document: Document | None, token: str
    ) -> tuple[RestoredNotebook, list[Note]]:
        """Return the student's work amid today's tests, and the prompts that they saw."""
        place = self._place_of(name, document, token)
        edition = self._all[place]
        parameters = parameters_in(self._assignment, edition, token)
        seen, graded, unasked = _as_drawn(*self._templates(place, name), token)
        master = personalise(graded, parameters, token, edition.id)
        given = master if seen is graded else personalise(seen, parameters, token, edition.id)
        cells, repairs = restore(given, document)
        notes = list(repairs)
        if given is not master:
            cells = tuple(transfer(cells, master))
            notes += _about_additions(seen, graded) if document else []
        if document and self._has_variants:
            notes += _about_other_copies(seen, given, document)
        keys = self._keys(place) if self._has_variants else {}
        notebook = RestoredNotebook(master, cells, parameters, (), edition.id, keys, unasked)
        return notebook, notes

    def given(self, name: str, document: Document, token: str) -> tuple[Edition, MasterNotebook]:
        """Return the edition that a notebook was written on, and its master there."""
        place = self._place_of(name, document, token)
        return self._all[place], self._templates(place, name)[0]

    def _place_of(self, name: str, document: Document | None, token: str) -> int:
        """Look up the notebook's stamp. Without one, find the edition whose texts it holds."""
        latest = max(len(self._all) - 2, 0)
        if document is None:
            return latest
        for stamp in stamps_in(document):
            if stamp.edition in self._places:
                return self._places[stamp.edition]
        places = [p for p in self._places.values() if not self._lacks_work(p, name, document)]
        if len(places) == 1:
            return places[0]
        texts = {without_stamp(cell.source) for cell in document.cells}

        def fit(place: int) -> tuple[int, bool, int]:
            found = sum(text in texts for text in self._texts(place, name, token))
            return found, place <= latest, place

        return max(places, key=fit)

    def _lacks_work(self, place: int, name: str, document: Document) -> bool:
        """Whether the notebook has an exercise that this edition did not have."""
        added = self._added(place, name)
        return bool(added) and any(cell.grade_id in added for cell in document.cells)

    def _find_added(self, place: int, name: str) -> set[str | None]:
        seen, graded = ({cell.grade_id for cell in m.cells} for m in self._templates(place, name))
        return graded - seen - {None}

    def _find_texts(self, place: int, name: str, token: str) -> list[str]:
        seen, edition = self._templates(place, name)[0], self._all[place]
        numbers = parameters_in(self._assignment, edition, token)
        given = personalise(seen, numbers, token, edition.id)
        return [without_stamp(cell.released) for cell in given.cells]

    def _find_templates(self, place: int, name: str) -> tuple[MasterNotebook, MasterNotebook]:
        """Return the notebook as it was given out and as it is graded, the same if they agree."""
        current = next(master for master in self._assignment.masters if master.name == name)
        seen = self._assignment.as_released(current, self._all[place])
        graded = _as_graded(seen, current)
        return (graded if _shown(seen) == _shown(graded) else seen), graded

    def _find_keys(self, place: int) -> "Mapping[str, Key]":
        # Imported here, so that a course without questions starts sooner.
        from fairmark.notebook.question_history import keys_for

        return keys_for(self._all[-1:]) | keys_for(self._all[place:])


def _shown(master: MasterNotebook) -> list[object]:
    return [
        draw_of(master),
        *((c.id, c.kind, c.role, c.grade_id, c.released) for c in master.cells),
    ]


def _as_drawn(
    seen: MasterNotebook, graded: MasterNotebook, token: str
) -> tuple[MasterNotebook, MasterNotebook, set[str]]:
    """Return both with the student's questions only, and any of these that they never saw."""
    if not (draw_of(seen) or draw_of(graded)):
        return seen, graded, set()
    given = drawn(seen, token)
    if seen is graded:
        return given, given, set()
    asked = {cell.id for cell in pool(given)}
    own = drawn(graded, token, asked)
    counted = {cell.id for cell in pool(own)}
    return given, without(own, {cell.id for cell in pool(seen)} - asked - counted), counted - asked


def _as_graded(seen: MasterNotebook, current: MasterNotebook) -> MasterNotebook:
    """Return today's tests, read-only code and points, with every other cell as it was seen."""
    was = counterparts(seen.cells, current.cells)
    becomes = {old.id: new_id for new_id, old in was.items()}
    withdrawn: dict[str | None, list[MasterCell]] = {}  # by the last cell above that is still there
    above = None
    for cell in seen.cells:
        above = becomes.get(cell.id, above)
        if cell.id not in becomes and cell.role is not Role.TEST:
            kept = MasterCell(cell.id, cell.kind, Role.PLAIN, cell.released, cell.released)
            withdrawn.setdefault(above, []).append(replace(kept, tags=cell.tags))
    cells = list(withdrawn.get(None, ()))
    for cell in current.cells:
        if cell.id in was:
            cells += [_as_seen(cell, was[cell.id]), *withdrawn.get(cell.id, ())]
        elif cell.role is not Role.PLAIN and (cell.kind == "code" or cell.role is not Role.LOCKED):
            cells.append(cell)
    return replace(current, cells=tuple(cells))


def _as_seen(cell: MasterCell, old: MasterCell) -> MasterCell:
    if cell.kind == "code" and cell.role in (Role.LOCKED, Role.TEST):
        return cell
    source = cell.source if cell.role in (Role.ANSWER, Role.TASK) else old.released
    question = {"fairmark": old.metadata["fairmark"]} if old.spec and cell.spec else {}
    metadata, attachments = {**cell.metadata, **question}, {**cell.attachments, **old.attachments}
    return replace(
        cell, source=source, released=old.released, metadata=metadata, attachments=attachments
    )


def _about_additions(seen: MasterNotebook, graded: MasterNotebook) -> list[Note]:
    was = counterparts(seen.cells, graded.cells)
    added = [c.grade_id or "" for c in graded.cells if c.role is Role.ANSWER and c.id not in was]
    text = f"The work is on an edition that did not yet ask for {abridged(added)}."
    return [Note(text, attention=True)] if added else []


def _about_other_copies(
    template: MasterNotebook, given: MasterNotebook, document: Document
) -> Sequence[Note]:
    """Return a note on cells that show other numbers or options than those graded."""
    theirs = {cell.grade_id or cell.id: cell for cell in document.cells}
    odd = []
    for blank, cell in zip(template.cells, given.cells, strict=True):
        found = theirs.get(cell.grade_id or cell.id)
        if found and _shows_otherwise(found, cell, is_personal=blank.released != cell.released):
            odd.append(cell.grade_id or cell.id)
    text = f"Some cells show other numbers or options than were graded: {abridged(odd)}."
    return [Note(text, attention=True)] if odd else []


def _shows_otherwise(found: Cell, given: MasterCell, is_personal: bool) -> bool:
    if given.spec and found.spec:
        return any(found.spec.get(part) != given.spec.get(part) for part in ("options", "items"))
    texts = {" ".join(without_stamp(text).split()) for text in (found.source, given.released)}
    return is_personal and given.role is Role.LOCKED and len(texts) > 1
