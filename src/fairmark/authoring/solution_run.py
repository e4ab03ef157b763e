"""Runs the solved notebooks as a student would, checks and pictures too, and finds what raises."""

import json
import re
import textwrap
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from fairmark.authoring.derive_from_exercises import derived
from fairmark.authoring.known_answers import simulated
from fairmark.engine.pool import grade_all
from fairmark.model.assignment import SKIP_TAG, Assignment, MasterCell, MasterNotebook, Role

RAISES_TAG = "raises-exception"  # Jupyter's own mark for a cell that is meant to fail

_CHECK_FAILED = "CheckFailed"
_STOPPED = "Stopped"
_SHELL = re.compile(r"(?m)^\s*(!|%%(ba)?sh)")
_STUB = "NotImplementedError"  # of an exercise for practice
_VALIDATING = "__import__('os').environ['NBGRADER_EXECUTION'] = 'validate'\n"  # `check` then raises
_ADVICE = {
    "FileNotFoundError": "Put the file beside the notebook, or list it in c.Fairmark.files",
    "ModuleNotFoundError": "Install it where Fairmark is, or put it beside the notebook",
}


def raising_cells(
    assignment: Assignment, withheld: Collection[str], with_pictures: bool
) -> tuple[list[str], list[str]]:
    """Return the errors that would stop students, and those that may be meant or harmless.

    Students are stopped by a visible check that fails, a picture that raises, and the lack of a
    file, such as one of those `withheld`. Test cells are left to the proof.
    """
    whole = replace(with_raising_checks(assignment), checks=None)
    whole = _with_cells(whole, _unskipped) if with_pictures else whole
    [result] = grade_all(whole, [simulated(whole, "run-through")])
    faults: list[str] = []
    others: list[str] = []
    for master in assignment.masters:
        errors = list(_errors(master, result.notebooks.get(master.name)))
        breaks_checks = any(is_check(cell) for cell, _, _ in errors)
        may_download = any(_SHELL.search(c.source) for c in master.cells if c.kind == "code")
        failed = [error for error in errors if error[1] == _CHECK_FAILED]
        first = [error for error in errors if error[1] != _CHECK_FAILED][:1]  # the rest follow
        for cell, name, message in (*first, *failed):
            lacks_file = (name == "FileNotFoundError" and not may_download) or (
                name in _ADVICE and bool(withheld)
            )
            breaks_picture = SKIP_TAG in cell.tags and name != _STOPPED  # it may be skipped as slow
            text = f"{place_of(master.name, cell)}: {_describe(cell, name, message)}"
            (faults if breaks_checks or breaks_picture or lacks_file else others).append(text)
    return faults, others


def is_check(cell: MasterCell) -> bool:
    return cell.role is Role.LOCKED and bool(cell.metadata.get("nbgrader", {}).get("grade"))


def with_raising_checks(
    assignment: Assignment, then: Callable[[MasterCell], MasterCell] = lambda cell: cell
) -> Assignment:
    """Return the assignment with check cells that run and raise, each changed by `then`."""

    def raising(cell: MasterCell) -> MasterCell:
        if not is_check(cell):
            return cell
        text = _VALIDATING + cell.source
        return then(replace(_unskipped(cell), source=text, released=text))

    return _with_cells(assignment, raising)


def _unskipped(cell: MasterCell) -> MasterCell:
    return replace(cell, tags=tuple(tag for tag in cell.tags if tag != SKIP_TAG))


def _with_cells(assignment: Assignment, change: Callable[[MasterCell], MasterCell]) -> Assignment:
    masters = tuple(replace(m, cells=tuple(map(change, m.cells))) for m in assignment.masters)
    return replace(
        assignment, masters=masters, files=derived(assignment).files | {**assignment.files}
    )


def place_of(notebook: str, cell: MasterCell) -> str:
    opening = cell.released.strip().partition("\n")[0][:40]
    return f"{notebook}.ipynb, cell {cell.grade_id or repr(opening)}"


def _errors(
    master: MasterNotebook, notebook: bytes | None
) -> Iterator[tuple[MasterCell, str, str]]:
    """Yield each cell with its error's name and text. No notebook is left if grading stopped."""
    cells = {cell.id: cell for cell in master.cells}
    for ran in json.loads(notebook)["cells"] if notebook else ():
        cell = cells.get(ran["id"])
        if cell and cell.role is not Role.TEST and RAISES_TAG not in cell.tags:
            for output in ran.get("outputs", ()):
                if output["output_type"] == "error" and output["ename"] != _STUB:
                    yield cell, output["ename"], output["evalue"]


def _describe(cell: MasterCell, name: str, message: str) -> str:
    if name == _CHECK_FAILED:
        report = textwrap.indent(message, "    ")
        return f"your own solution fails this visible check. Mend one of them.\n{report}"
    advice = _ADVICE.get(name, "Mend it")
    if cell.role is not Role.ANSWER and not is_check(cell):
        advice += f". If it is meant to fail, or can't run confined, tag it {RAISES_TAG}"
    return f"with your solutions in place, it raises {name} ({message}). {advice}."
