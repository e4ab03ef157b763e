"""Writes the cells' own points where the prose says `<<points:ID>>`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fairmark.model.assignment import MasterCell, MasterNotebook
from fairmark.model.errors import FairmarkError
from fairmark.notebook.question_selection import total_points
from fairmark.notebook.write_released import with_checksum

_PLACEHOLDER = re.compile(r"<<\s*points?\s*:([^<>\n]*)>>", re.IGNORECASE)
_ALL = "*"


def with_points(masters: Sequence[MasterNotebook]) -> tuple[MasterNotebook, ...]:
    """Return the notebooks with "2 points" or the like in place of each placeholder."""
    anywhere = {cell.grade_id: cell.points or 0 for m in masters for cell in m.exercises}
    total = total_points(masters)
    filled = []
    for master in masters:
        points = anywhere | {cell.grade_id: cell.points or 0 for cell in master.exercises}
        cells = (_filled(cell, points | {_ALL: total}, master.name) for cell in master.cells)
        filled.append(replace(master, cells=tuple(cells)))
    return tuple(filled)


def _filled(cell: MasterCell, points: dict[str | None, float], notebook: str) -> MasterCell:
    def worth(found: re.Match[str]) -> str:
        names = [name.strip() for name in found[1].split("+")]
        if unknown := [name for name in names if name not in points]:
            raise FairmarkError(
                f"{notebook}.ipynb says {found[0]}, but no cell {unknown[0]} carries points. "
                f"Name one of: {', '.join(map(str, points))}."
            )
        number = f"{sum(points[name] for name in names):g}"
        return "1 point" if number == "1" else f"{number} points"

    source, released = (_PLACEHOLDER.sub(worth, text) for text in (cell.source, cell.released))
    if (source, released) == (cell.source, cell.released):
        return cell
    metadata = with_checksum(cell.metadata, cell.kind, released)
    return replace(cell, source=source, released=released, metadata=metadata)
