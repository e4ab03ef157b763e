"""Derives, from an assignment's `Exercise`s, the students' checks and the known wrong answers."""

import functools
import os
import runpy
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from fairmark.bridge.run_course_code import blamed_on, call_in
from fairmark.engine.sandbox.scratch import lay_out
from fairmark.model.assignment import Assignment, KnownAnswer

if TYPE_CHECKING:
    from fairmark.checks.exercise import Exercise


@dataclass(frozen=True)
class Derived:
    files: dict[str, bytes] = field(default_factory=dict)  # for students
    wrong_cells: tuple[KnownAnswer, ...] = ()


@dataclass(frozen=True)
class _Order:
    """A key for the cache: two that are equal derive the same."""

    scripts: tuple[tuple[Path, bytes], ...]
    fingerprint: str
    assignment: Assignment = field(compare=False)


def derived(assignment: Assignment) -> Derived:
    """Return the visible checks and wrong answers. The author's code runs in a child process."""
    folder = assignment.checks
    paths = sorted({*folder.rglob("test_*.py"), *folder.rglob("*_test.py")}) if folder else []
    scripts = tuple((path, text) for path in paths if b"Exercise(" in (text := path.read_bytes()))
    return _derived(_Order(scripts, assignment.fingerprint, assignment)) if scripts else Derived()


@functools.lru_cache(maxsize=32)
def _derived(order: _Order) -> Derived:
    assignment = replace(order.assignment, editions=())
    return call_in(assignment.root, _derive, assignment, [path for path, _ in order.scripts])


def _derive(assignment: Assignment, scripts: list[Path]) -> Derived:
    from fairmark.authoring.visible_checks_file import visible_file
    from fairmark.checks.solution import SolvedNotebook
    from fairmark.checks.solved_exercise import SolvedExercise
    from fairmark.notebook.solution_markers import Markers
    from fairmark.notebook.variants import SHARED, parameters_of

    assert assignment.checks
    sys.dont_write_bytecode, os.environ["MPLBACKEND"] = True, "agg"
    with tempfile.TemporaryDirectory(prefix="fairmark-") as folder:
        files = Path(folder)
        lay_out(files, assignment.solution_files)
        sys.path[:0] = [str(assignment.checks), str(assignment.checks.parent), folder]
        notebooks = {master.name: SolvedNotebook(master, files) for master in assignment.masters}
        exercises = [
            SolvedExercise(e, notebooks[assignment.notebook_with(e.id, e.place).name])
            for e in _declared(scripts)
        ]
        for notebook in dict.fromkeys(e.notebook for e in exercises):
            notebook.refuse_fixed_numbers(parameters_of(assignment.variants, SHARED))
        unmarked = Markers().solution.unmarked
        cells = tuple(
            KnownAnswer(
                e.exercise.name, unmarked(e.wrong_text(w)), "wrong", (w.mistake.id,), w.place
            )
            for e in exercises
            for w in e.exercise.wrong_answers
        )
        return Derived(visible_file(assignment, exercises), cells)


def _declared(scripts: list[Path]) -> Iterator["Exercise"]:
    from fairmark.checks.exercise import Exercise

    for script in scripts:
        with blamed_on(script):
            names = runpy.run_path(str(script))
        yield from (value for value in names.values() if isinstance(value, Exercise))
