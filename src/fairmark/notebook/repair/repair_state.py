"""A student's notebook while it is being repaired, and the notes that say what was done."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, lru_cache

from fairmark.model.assignment import MasterCell, Role
from fairmark.model.submission import Note
from fairmark.model.wording import abridged
from fairmark.notebook.read_submitted import Cell
from fairmark.notebook.repair import cell_text

READ_ONLY = (Role.LOCKED, Role.TEST, Role.TASK)
_tidy_given = lru_cache(4096)(
    cell_text.tidy
)  # the instructor's texts come back with every submission


class Repair(Enum):
    """The wording of a note, and whether a person should look."""

    UNLABELLED = "Cells had lost their grading labels and were recognised anyway: {}.", False
    MOVED = "Cells were out of order and were put back: {}.", False
    RETYPED = "Cells had been changed to another type and were changed back: {}.", False
    MERGED = "Cells had been merged with a neighbour and were separated: {}.", False
    SPLIT = "Cells had been split and were joined again: {}.", False
    COPIED = "Cells had been copied, and each counts once: {}.", False
    MISSING = "Cells of the assignment were missing from their places, and were put in: {}.", False
    EDITED = "Read-only cells differed from the assignment's, whose text was used: {}.", False
    ADDED_TO = "Definitions typed into a read-only cell were moved to a new cell: {}.", False
    ELSEWHERE = "The answer to {} was found in another cell, and was graded.", False
    SUGGESTED = "A nearby cell was taken as the answer to {}; check that it was meant to be.", True
    RIVALS = "Two or more copies of the answer to {}; the later one was graded.", True
    REPEATED = "Another cell also holds an answer to {}; both were kept as they stand.", True
    GARBLED = "The answer to {} is not valid Python; another cell's text may be in it.", True
    BLANK = "The cell for {} is blank, but text typed elsewhere may be its answer.", True
    LOST = "No answer to {} was found: its cell was lost, or is new to the assignment.", True


@dataclass(eq=False)
class Piece:
    """A cell of the student's file, or a part of one."""

    cell: Cell
    place: int | None = None  # the index of the master cell that it is; None: the student's own
    is_distant: bool = False  # it was found away from its place, so it locates no other cell

    @property
    def text(self) -> str:
        return self.cell.source

    @cached_property
    def defines(self) -> set[str]:
        return cell_text.defined(self.text)

    @cached_property
    def mentions(self) -> set[str]:
        return cell_text.mentioned(self.text)

    @cached_property
    def binds_unseen(self) -> bool:
        """Whether it may bind names that its text doesn't show."""
        return bool(re.search(r"import \*|%run\b|\b(?:exec|globals)\(", self.text))

    @cached_property
    def tidy(self) -> str:
        return cell_text.tidy(self.text)


@dataclass
class Draft:
    master: Sequence[MasterCell]
    pieces: list[Piece]  # in the student's order
    repairs: dict[Repair, dict[int, None]] = field(default_factory=dict)

    @cached_property
    def released(self) -> list[str]:
        return [_tidy_given(cell.released) for cell in self.master]

    @cached_property
    def wanted(self) -> dict[int, set[str]]:
        """The names that each code answer should define, by place."""
        code = [place for place in self.places(Role.ANSWER) if self.master[place].kind == "code"]
        return {place: cell_text.wanted_names(self.master, place) for place in code}

    def places(self, *roles: Role) -> list[int]:
        return [place for place, cell in enumerate(self.master) if cell.role in roles]

    def role(self, piece: Piece) -> Role | None:
        return None if piece.place is None else self.master[piece.place].role

    def own(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.place is None]

    def holders(self) -> dict[int, Piece]:
        return {piece.place: piece for piece in self.pieces if piece.place is not None}

    def absent(self, *roles: Role) -> list[int]:
        held = self.holders()
        return [place for place in self.places(*roles or Role) if place not in held]

    def is_work(self, piece: Piece, place: int) -> bool:
        """Return whether a piece is an attempt at this answer, and not a stub of any release."""
        return cell_text.has_work(piece.text, self.master[place]) and not cell_text.is_old_stub(
            piece.cell
        )

    def typed(self, piece: Piece) -> str:
        """Return a piece's text without the lines that this or an earlier release handed out."""
        lines = [line for line in piece.tidy.split("\n") if line not in self._given_lines]
        return "" if cell_text.is_as_released(piece.cell) else "\n".join(lines).strip("\n")

    @cached_property
    def _given_lines(self) -> set[str]:
        return set("\n".join(self.released).split("\n")) - {""}

    def answered_names(self) -> set[str]:
        """Return the names that worked answers define, less imports, which any cell may repeat."""
        holders = self.holders()
        worked = (holders[p] for p in self.wanted if p in holders and self.is_work(holders[p], p))
        return set().union(*(piece.defines - cell_text.imported(piece.text) for piece in worked))

    def between(self, first: int, last: int) -> list[Piece]:
        """Return the pieces after master cells up to `first`, and before those from `last` on."""
        run = in_order(self.pieces)
        above = [piece for place, piece in run.items() if place <= first]
        below = [piece for place, piece in run.items() if place >= last]
        start = self.pieces.index(above[-1]) + 1 if above else 0
        return self.pieces[start : self.pieces.index(below[0]) if below else None]

    def gap(self, place: int) -> list[Piece]:
        """Return the student's own cells that stand where this master cell belongs."""
        return [piece for piece in self.between(place - 1, place + 1) if piece.place is None]

    def swap(self, old: Piece, *new: Piece) -> None:
        index = self.pieces.index(old)
        self.pieces[index : index + 1] = new

    def drop(self, pieces: Iterable[Piece]) -> None:
        dropped = set(pieces)
        self.pieces = [piece for piece in self.pieces if piece not in dropped]

    def tell(self, repair: Repair, place: int) -> None:
        self.repairs.setdefault(repair, {})[place] = None

    def notes(self) -> tuple[Note, ...]:
        notes = []
        for repair, places in self.repairs.items():
            wording, attention = repair.value
            names = [self.master[place].grade_id or f"cell {place + 1}" for place in places]
            notes.append(Note(wording.format(abridged(names)), attention))
        return tuple(notes)


def in_order(pieces: Iterable[Piece]) -> dict[int, Piece]:
    """Return the longest run of recognised cells that stand in the master's order, by place."""
    places: list[int] = []
    runs: list[tuple[int, int, Piece]] = []  # for each cell, the length of the run before it
    for piece in pieces:
        if piece.place is not None and not piece.is_distant:
            length = bisect_left(places, piece.place)
            places[length : length + 1] = [piece.place]
            runs.append((length, piece.place, piece))
    run: dict[int, Piece] = {}
    for length, place, piece in reversed(runs):
        if length == len(places) - len(run) - 1:
            run[place] = piece
    return dict(reversed(run.items()))
