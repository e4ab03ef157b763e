"""Shows a marker where two answers differ."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from rapidfuzz.distance import Levenshtein

_TOKEN = re.compile(r"\s*(?:\w+|\S)")
_CONTEXT = 8  # tokens on each side of a difference


@dataclass(frozen=True)
class DiffPiece:
    kind: Literal["same", "added", "dropped"]
    text: str


def differences(old: str, new: str) -> list[DiffPiece]:
    """Return every change from `old` to `new`, spacing aside, with a few words around it."""
    before, after = _TOKEN.findall(old.strip()), _TOKEN.findall(new.strip())
    steps = Levenshtein.opcodes([t.strip() for t in before], [t.strip() for t in after])
    pieces: list[DiffPiece] = []
    for is_same, run in groupby(steps, key=lambda step: step.tag == "equal"):
        spans = list(run)
        dropped = before[spans[0].src_start : spans[-1].src_end]
        added = after[spans[0].dest_start : spans[-1].dest_end]
        if is_same:
            is_last = spans[-1] == steps[-1]
            pieces.append(DiffPiece("same", _abridged(added, is_first=not pieces, is_last=is_last)))
        else:
            pieces += [DiffPiece("dropped", "".join(dropped)), DiffPiece("added", "".join(added))]
    return [piece for piece in pieces if piece.text]


def _abridged(words: list[str], *, is_first: bool, is_last: bool) -> str:
    head, tail = [] if is_first else words[:_CONTEXT], [] if is_last else words[-_CONTEXT:]
    is_long = len(words) > len(head) + len(tail) + 2 * _CONTEXT
    return "".join([*head, " … ", *tail] if is_long else words)
