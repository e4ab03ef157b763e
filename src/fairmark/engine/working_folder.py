"""Puts together the files that a submission's code finds around it, as nbgrader would."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from fairmark.model.assignment import Assignment, MasterNotebook, Role
from fairmark.model.submission import PlacedCell
from fairmark.notebook.write_released import cell_json, notebook_json


def working_files(
    assignment: Assignment, given: Mapping[str, bytes], own: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Lay `given` over the student's files. It comes first too, to win over a folder's name."""
    originals = {name: data for name, data in assignment.originals.items() if name in own}
    return {**given, **assignment.starter_files, **own, **originals, **given}


def notebook_file(master: MasterNotebook, cells: Sequence[PlacedCell]) -> bytes:
    """Return a restored notebook as its student could have saved it: with no hidden test."""
    notebook = notebook_json(master, [_entry(cell, index) for index, cell in enumerate(cells)])
    return msgspec.json.format(msgspec.json.encode(notebook, enc_hook=dict), indent=1)


def _entry(cell: PlacedCell, index: int) -> dict[str, Any]:
    if master := cell.master:
        is_instructors = master.role is not Role.ANSWER and cell.source == master.source
        return cell_json(master, master.released if is_instructors else cell.source)
    lines = cell.source.splitlines(keepends=True)
    entry = {"cell_type": cell.kind, "id": f"added-{index}", "metadata": {}, "source": lines}
    return {**entry, "execution_count": None, "outputs": []} if cell.kind == "code" else entry
