"""Notes the cells that met a limit or the confinement, neither of which a kernel has."""

import re
from collections.abc import Iterator, Sequence

from fairmark.engine.executor import ExecutedNotebook
from fairmark.engine.notebook_run import CellRun, TimeBudget
from fairmark.model.result import ExerciseResult
from fairmark.model.submission import Note

_EXCESS = re.compile(r"(used|started|wrote) more than")
# How Python and other programs word what the sandbox refuses. These only call for a person.
_REFUSAL = re.compile(
    "Permission denied|Operation not permitted|Function not implemented|File too large"
    "|Invalid cross-device link|failure in name resolution|Too many open files|MemoryError"
)


def obstacle_notes(
    executed: ExecutedNotebook, scored: Sequence[ExerciseResult], budget: TimeBudget
) -> Iterator[Note]:
    """Yield a note for each such cell. It asks for attention if it may have cost a mark."""
    lost = any(e.answered and e.score is not None and e.score < e.max_score for e in scored)
    for index, run in executed.runs.items():
        if run.stopped and run.stopped != budget.reason:
            text = f"{_place(executed, index)} {run.stopped}. Grading went on with the next cell."
            yield Note(text, attention=lost and bool(_EXCESS.match(run.stopped)))
        elif lost and (refusal := _refusal(run)):
            text = f"{_place(executed, index)} met a restriction of the grader ({refusal})."
            yield Note(f"{text} That may have cost a mark.", attention=True)


def _place(executed: ExecutedNotebook, index: int) -> str:
    master = executed.notebook.cells[index].master
    return f"In {executed.notebook.master.name}, cell {(master and master.grade_id) or index + 1}"


def _refusal(run: CellRun) -> str | None:
    texts = (str(out.get(key, "")) for out in run.outputs for key in ("ename", "evalue", "text"))
    return next((found[0] for text in texts if (found := _REFUSAL.search(text))), None)
