"""Writes the graded notebook, which nbgrader's formgrader and our feedback pages both read.

The instructor's cells keep their ids. A student's own cell has `fairmark.own` in its metadata,
and the output that holds an exercise's score and findings has `fairmark.findings` in its.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec

from fairmark.model.assignment import MasterCell, MasterNotebook, Role
from fairmark.model.result import ExerciseResult, Finding
from fairmark.model.submission import PlacedCell
from fairmark.notebook.linked_pictures import LinkedPictures
from fairmark.notebook.sanitize import Json, safe_markdown, safe_output
from fairmark.notebook.write_released import notebook_json, spare_ids, with_checksum


def graded_notebook(
    master: MasterNotebook,
    cells: Sequence[PlacedCell],
    outputs: Mapping[int, Sequence[Mapping[str, Any]]],
    exercises: Sequence[ExerciseResult],
    files: Mapping[str, bytes] | None = None,
    modules: Callable[[MasterCell], Sequence[str]] = lambda _: (),
) -> bytes:
    """Return the .ipynb file. `outputs` are by index into `cells`, and are not trusted.

    A task is followed by the `modules` that answer it, as cells of the student's.
    """
    results = {result.id: result for result in exercises if result.notebook == master.name}
    written, own_ids, pictures = [], spare_ids(master), LinkedPictures(files or {})
    for index, cell in enumerate(cells):
        entry = _entry(cell, cell.master.id if cell.master else next(own_ids), pictures)
        if cell.kind == "code":
            shown = [safe for output in outputs.get(index, ()) if (safe := safe_output(output))]
            if cell.master and cell.master.grade_id in results:
                shown.append(_verdict(results[cell.master.grade_id]))
            entry |= {"execution_count": None, "outputs": shown}
        written.append(entry)
        for text in modules(cell.master) if cell.master and cell.master.role is Role.TASK else ():
            listing = _entry(PlacedCell("code", text), next(own_ids), pictures)
            written.append(listing | {"execution_count": None, "outputs": []})
    notebook = notebook_json(master, written)
    return msgspec.json.format(msgspec.json.encode(notebook, enc_hook=dict), indent=1) + b"\n"


def _entry(cell: PlacedCell, cell_id: str, pictures: LinkedPictures) -> Json:
    source, attachments = cell.source, {}
    if cell.kind != "code":
        if cell.master and source in (cell.master.released, cell.master.source):
            attachments = dict(cell.master.attachments)
        else:
            source, attachments = safe_markdown(*pictures.attach(source, cell.attachments))
    metadata = _metadata(cell.master) if cell.master else {"fairmark": {"own": True}}
    entry = {"cell_type": cell.kind, "id": cell_id, "metadata": metadata, "source": source}
    return {**entry, "attachments": attachments} if attachments else entry


def _metadata(cell: MasterCell) -> Json:
    if not cell.grade_id or "nbgrader" not in cell.metadata:
        return dict(cell.metadata)
    labels = dict(cell.metadata["nbgrader"])
    if cell.points is None and labels.get("grade"):  # a check cell has no row in the gradebook
        labels |= {"grade": False, "locked": True}
        labels.pop("points", None)
    # nbgrader takes an answer that matches its checksum for one left blank.
    given = cell.released if cell.role is Role.ANSWER else cell.source
    return with_checksum({**cell.metadata, "nbgrader": labels}, cell.kind, given)


def _verdict(result: ExerciseResult) -> Json:
    score = "to be marked" if result.score is None else f"{result.score:g}"
    lines = [f"{result.id}: {score} out of {result.max_score:g}"]
    lines += [line for finding in result.findings for line in _finding_lines(finding)]
    return {
        "output_type": "display_data",
        "data": {"text/plain": "\n".join(lines)},
        "metadata": {"fairmark": {"findings": True}},
    }


def _finding_lines(finding: Finding) -> list[str]:
    details = [*(mistake.explanation for mistake in finding.mistakes), finding.evidence]
    indented = [f"    {line}" for detail in details for line in detail.splitlines()]
    return [f"{'✓' if finding.passed else '✗'} {finding.title}", *indented]
