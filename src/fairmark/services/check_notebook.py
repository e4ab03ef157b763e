"""Runs a saved notebook from the top and judges its test cells as grading will."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from fairmark.files.listing import notebook_paths
from fairmark.model.assignment import SKIP_TAG
from fairmark.notebook.read_submitted import Cell, Document
from fairmark.notebook.repair.cell_text import is_as_released
from fairmark.student.kernel import Kernel, Ran
from fairmark.student.notebook_check import CheckFailed
from fairmark.student.unanswered import is_question, read_notebook, unanswered

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


@dataclass(frozen=True)
class Validated:
    name: str
    problem: str = ""  # empty when it passes
    counts: bool = True  # False: an error outside any test, told because it may explain others


@dataclass(frozen=True)
class NotebookCheck:
    verdicts: Iterator[Validated]  # the notebook runs as these are taken
    unanswered: list[str]
    has_questions: bool


def notebooks_at(path: Path) -> list[Path]:
    return notebook_paths(path) if path.is_dir() else [path]


def check_notebook(path: Path, seconds: float) -> NotebookCheck:
    """Check a saved notebook in a new kernel, giving each cell that many seconds."""
    document = read_notebook(path)
    verdicts = _verdicts(document, path.resolve().parent, seconds)
    return NotebookCheck(verdicts, unanswered(path), any(map(is_question, document.cells)))


def _verdicts(document: Document, folder: Path, seconds: float) -> Iterator[Validated]:
    """Yield a verdict on each test cell, and on any other cell that goes wrong."""
    kernelspec = document.metadata.get("kernelspec")
    name = str(kernelspec.get("name")) if isinstance(kernelspec, dict) else ""
    with closing(Kernel(name, folder, seconds)) as kernel:
        for number, cell in enumerate(document.cells, 1):
            label = cell.grade_id or f"cell {number}"
            ran = kernel.run(cell.source, cell.grade_id) if _must_run(cell) else Ran()
            if _is_edited(cell):
                yield Validated(label, "It is locked but was edited. Marking uses the original.")
            elif _is_test(cell) or ran.stopped or _is_ours(ran):
                yield Validated(label, _problem(cell, ran))
            elif ran.error and not ran.error.startswith("NotImplementedError"):
                yield Validated(label, _error(ran), counts=False)


def _is_test(cell: Cell) -> bool:
    marks = cell.nbgrader
    return cell.kind == "code" and bool(marks.get("grade")) and not marks.get("solution")


def _must_run(cell: Cell) -> bool:
    tags = cell.metadata.get("tags")
    skipped = isinstance(tags, list) and SKIP_TAG in tags
    return _is_test(cell) or (cell.kind == "code" and not skipped)


def _is_edited(cell: Cell) -> bool:
    marks = cell.nbgrader
    return "checksum" in marks and not marks.get("solution") and not is_as_released(cell)


def _problem(cell: Cell, ran: Ran) -> str:
    if ran.stopped:
        return f"{ran.stopped}\n{_error(ran)}" if _is_ours(ran) else ran.stopped
    if ran.error:
        return _error(ran)
    if ran.stderr:
        return f"It reported a failure:\n{ran.stderr.rstrip()}"
    with suppress(TypeError, ValueError):
        if 0 <= float(ran.value) < float(cell.nbgrader.get("points", 0)):
            return f"It earns {ran.value} of {cell.nbgrader['points']:g} points."
    return ""


def _is_ours(ran: Ran) -> bool:
    return ran.error.startswith(CheckFailed.__name__)


def _error(ran: Ran) -> str:
    """Return the message, and the line that IPython points at in the cell that was run."""
    if _is_ours(ran):
        return "\n".join(ran.trace)
    pointed = re.search(r"(?m)^-*> *(\d+) (.*)", _COLOUR.sub("", "\n".join(ran.trace)))
    return ran.error + (f"\nline {pointed[1]}: {pointed[2].strip()}" if pointed else "")
