"""Scores a test cell as nbgrader does, but for the differences in docs/nbgrader-courses.md."""

import builtins
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from fairmark.engine.compile_tests import may_bind_anything
from fairmark.engine.notebook_run import CellRun
from fairmark.engine.protocol.cells import nodes
from fairmark.engine.protocol.messages import ALWAYS_EQUAL, UNDEFINED, Raised
from fairmark.engine.solution_results import CheckFault, Solved
from fairmark.model.assignment import MasterCell, Role
from fairmark.model.result import Finding
from fairmark.model.submission import Note
from fairmark.notebook.repair.cell_text import given_names

_TITLE = "Passes the notebook's tests"


def score_test(
    cell: MasterCell, run: CellRun, solved: Callable[[], Solved], notes: list[Note]
) -> tuple[float, Finding]:
    """Score a run of a test cell. `solved` runs the instructor's solution, so it is costly."""
    points = cell.points or 0.0
    if run.raised and run.raised.name == ALWAYS_EQUAL:
        text = f"{cell.grade_id} was given an object that claims to equal everything."
        notes.append(Note(text, attention=True))
    if evidence := _failure(cell, run):
        if points and _error(run) != "NotImplementedError":
            notes += _doubts(cell, run, solved())
        return 0.0, Finding(_TITLE, False, evidence=evidence)
    score = _credit(run.value, points, lambda: solved()[-1][1].value)
    if score < points and (type(run.value) not in (int, float) or math.isnan(run.value)):
        text = f"{cell.grade_id} ends in {run.value}, which was read as its result."
        notes.append(Note(f"{text} nbgrader would give full marks.", attention=True))
    if score > points:
        text = f"{cell.grade_id} came to {score:g} points, and was cut to its maximum, {points:g}."
        notes.append(Note(text, attention=True))
    return min(score, points), Finding(_TITLE, score >= points)


def _doubts(cell: MasterCell, run: CellRun, solved: Solved) -> list[Note]:
    """Ask for attention if the solution fails the test too. Raise if this machine is why."""
    own = solved[-1][1]
    if not _failure(cell, own):
        return []
    is_stub = any(_error(each) == "NotImplementedError" for _, each in solved) or all(
        c.source == c.released for c, _ in solved if c.role is not Role.TEST
    )
    trouble = _cause_in_machine(solved)
    # Stubs prove nothing of the machine, and a test may open a file that students are to write.
    if trouble and not is_stub and _error(run) == _error(own) != "FileNotFoundError":
        raise CheckFault(
            f"The test cell {cell.grade_id} fails here on your own solution, whose notebook "
            f"{trouble}. Install what it needs, list its data in c.Fairmark.data_folders or raise "
            "the limit; then run the command again."
        )
    if not trouble and _error(own) != "SyntaxError" and (is_stub or _error(own) == "NameError"):
        return []  # the source notebook holds no solution
    return [Note(f"{cell.grade_id} fails on the instructor's solution too.", attention=True)]


def _cause_in_machine(solved: Solved) -> str | None:
    """Return the trouble that failed the last cell, in it or through names left undefined."""
    causes: dict[str, str] = {}  # by name; "*" stands for any
    cause = None
    for cell, run in solved:
        cause = _trouble(run)
        if run.raised and (missing := UNDEFINED.match(run.raised.message)):
            cause = causes.get(missing[1]) or causes.get("*")
        if cause:
            unknown = any(map(may_bind_anything, nodes(cell.source)))
            causes |= dict.fromkeys(["*"] if unknown else given_names(cell.source), cause)
    return cause


def _trouble(run: CellRun) -> str | None:
    """Describe a lack of a library, a file, the network or time."""
    kind = getattr(builtins, _error(run), None)
    if run.raised and isinstance(kind, type) and issubclass(kind, ImportError | OSError):
        return f"raises {run.raised.name}: {run.raised.message[:200]}"
    return run.stopped


def _error(run: CellRun) -> str:
    return run.raised.builtin if run.raised else run.stopped or ""


def _credit(value: Any, points: float, reference: Callable[[], Any]) -> float:
    if isinstance(value, bool | np.bool_):
        return 0.0 if not value and _is_true(reference()) else points
    if not isinstance(value, int | float | np.integer | np.floating) or _is_duration(value):
        return points
    number = float(min(max(value, -1), 1e300)) if value == value else math.nan
    if number < 0 or number == points:
        return points
    if math.isnan(number) or isinstance(value, np.generic):
        expected = reference()
        is_a_score = isinstance(expected, int | float | np.number) and expected == points
        if not (is_a_score or (math.isnan(number) and _is_true(expected))):
            return points
    return 0.0 if math.isnan(number) else number


def _is_duration(value: Any) -> bool:
    """Tell a duration, which numpy counts among the integers."""
    return isinstance(value, np.timedelta64)


def _is_true(value: Any) -> bool:
    return isinstance(value, bool | np.bool_) and bool(value)


def _failure(cell: MasterCell, run: CellRun) -> str:
    if run.stopped:
        return f"Your code {run.stopped}."
    if run.raised:
        return _raised(cell, run.raised)
    return "The tests reported a failure." if run.complaint else ""


def _raised(cell: MasterCell, raised: Raised) -> str:
    """Describe an error: without the worker's words if they could quote a hidden test."""
    if raised.builtin == "NotImplementedError":
        return "This is not answered yet."
    lines = cell.source.splitlines()
    number = raised.test_line or 0
    line = lines[number - 1].strip() if 0 < number <= len(lines) else ""
    is_visible = line and line in map(str.strip, cell.released.splitlines())
    where = f"The test `{line}`" if is_visible else "A hidden test"
    if cell.source == cell.released:
        what = f"{raised.name[:80]}: {raised.message[:300]}".rstrip(": ")
    else:
        what = raised.builtin if hasattr(builtins, raised.builtin) else "an error"
    return f"{where} failed." if what == "AssertionError" else f"{where} failed with {what}."
