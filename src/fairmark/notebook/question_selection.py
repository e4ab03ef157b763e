"""Selects each student's questions from a notebook's pool. Its metadata says how many."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from fairmark.model.assignment import DRAW, Assignment, MasterCell, MasterNotebook, prompt_id


def draw_of(master: MasterNotebook) -> int | None:
    count: int | None = master.metadata.get(DRAW)
    return count


def with_draw(master: MasterNotebook, count: int | None) -> MasterNotebook:
    metadata = {key: value for key, value in master.metadata.items() if key != DRAW}
    return replace(master, metadata=metadata | ({DRAW: count} if count else {}))


def pool(master: MasterNotebook) -> list[MasterCell]:
    """Return the answer cell of each question. Its id is the question's name."""
    return [cell for cell in master.cells if cell.spec]


def drawn(master: MasterNotebook, token: str, seen: Collection[str] = ()) -> MasterNotebook:
    """Return the notebook with only the questions of the holder of `token`.

    Each question is ranked on its own, so adding or removing one changes at most one of a
    student's. Those already `seen` come first.
    """
    if not (count := draw_of(master)):
        return master

    def rank(name: str) -> tuple[bool, bytes]:
        return name not in seen, hashlib.sha256(f"{token}/draw/{name}".encode()).digest()

    return without(master, sorted((cell.id for cell in pool(master)), key=rank)[count:])


def without(master: MasterNotebook, questions: Iterable[str]) -> MasterNotebook:
    ids = {id_ for name in questions for id_ in (name, prompt_id(name))}
    return replace(master, cells=tuple(cell for cell in master.cells if cell.id not in ids))


def undrawn_points(masters: Sequence[MasterNotebook]) -> float:
    """Return the points that a student is not asked for. Drawn questions are worth the same."""
    return sum(cell.points or 0 for m in masters if draw_of(m) for cell in pool(m)[draw_of(m) :])


def total_points(masters: Sequence[MasterNotebook]) -> float:
    return sum(cell.points or 0 for m in masters for cell in m.exercises) - undrawn_points(masters)


def with_every_question(assignment: Assignment) -> Assignment:
    """Return the assignment as a proof grades it, with nothing left to the draw."""
    if not any(map(draw_of, assignment.masters)):
        return assignment
    masters = tuple(with_draw(master, None) for master in assignment.masters)
    return replace(assignment, masters=masters, editions=())
