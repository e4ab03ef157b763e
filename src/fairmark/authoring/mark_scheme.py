"""Reads the model answer and the mark scheme from an instructor's cell."""

import re
from dataclasses import dataclass

from fairmark.model.assignment import MasterCell, Role
from fairmark.model.marking import RubricItem
from fairmark.notebook.solution_markers import Markers, Region

_ITEM = re.compile(
    r"[\s#]*[-*] +([-+−]?(?:\d*[.,])?\d+) *(?:points?|pts?|marks?)? *: *(\S.*)", re.IGNORECASE
)


@dataclass(frozen=True)
class Scheme:
    model: str
    items: tuple[RubricItem, ...]
    notes: str  # what the mark scheme says besides its items


def read_scheme(cell: MasterCell, markers: Markers) -> Scheme:
    entries: list[tuple[str, str]] = []
    notes, follows_item = [], False
    for line in _inside(markers.mark_scheme, cell.source):
        if item := _ITEM.fullmatch(line):
            entries.append((item[1], item[2]))
        elif follows_item and re.match(r"#? {2,}\w", line):  # a long item, wrapped
            entries[-1] = entries[-1][0], f"{entries[-1][1]} {line.lstrip('#')}"
            continue
        else:
            notes.append(line.lstrip("# ") if cell.kind == "code" else line)
        follows_item = bool(item)
    items = tuple(_item(number, *entry) for number, entry in enumerate(entries, 1))
    model = markers.model_answer(cell.source, cell.id)
    return Scheme("" if cell.role is Role.TASK else model.strip(), items, "\n".join(notes).strip())


def _inside(region: Region, source: str) -> list[str]:
    bodies = (after.partition(region.end)[0] for after in source.split(region.begin)[1:])
    return [line for body in bodies for line in body.split("\n")[1:-1]]


def _item(number: int, points: str, text: str) -> RubricItem:
    value = float(points.replace(",", ".").replace("−", "-"))
    return RubricItem(f"scheme-{number}", value, " ".join(text.split()))
