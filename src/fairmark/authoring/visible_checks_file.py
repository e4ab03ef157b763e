"""Writes the file from which `check` runs an `Exercise`'s visible checks."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from fairmark.checks.exercise import ExercisePart
from fairmark.checks.literals import Unwritable, Writer
from fairmark.checks.solution import Solution
from fairmark.checks.solved_exercise import SolvedExercise
from fairmark.checks.trials import Failed, Trial
from fairmark.checks.values import shown
from fairmark.engine.protocol.installed_code import is_installed
from fairmark.model.assignment import Assignment, Parameters
from fairmark.model.errors import FairmarkError
from fairmark.notebook.variants import SHARED, parameters_of
from fairmark.notebook.write_released import json_bytes
from fairmark.student.released_checks import EXERCISES_FILE, form_of

_DIGITS = 13
_OTHER_STUDENTS = ("0" * 8, "1" * 8, "2" * 8)


def visible_file(assignment: Assignment, exercises: Sequence[SolvedExercise]) -> dict[str, bytes]:
    """Return the file by its name, or nothing if there are no exercises."""
    entries = {e.exercise.name: _entry(e, assignment) for e in exercises}
    return {EXERCISES_FILE: json_bytes({"fairmark_exercises": entries})} if entries else {}


def _entry(solved: SolvedExercise, assignment: Assignment) -> dict[str, Any]:
    exercise = solved.exercise
    tokens = (SHARED, *_OTHER_STUDENTS) if assignment.variants else (SHARED,)
    try:
        parts, *others = [
            list(_VisibleParts(solved, parameters_of(assignment.variants, t))) for t in tokens
        ]
    except Unwritable as value:
        raise FairmarkError(
            f"{exercise.place}: a visible check of {exercise.name} holds {value}, which students "
            "can't be given. Use plain data, and functions from a module that the notebook imports."
        ) from None
    if any(other != parts for other in others):
        raise FairmarkError(
            f"{exercise.place}: a visible check of {exercise.name} depends on the student's own "
            "numbers, or changes from run to run. Make that input a hidden one."
        )
    mistakes = [(w.mistake.id, w.mistake.explanation) for w in exercise.wrong_answers]
    is_compared = any("trials" in part for part in parts)
    return {"hint": exercise.hint, "mistakes": mistakes * is_compared, "parts": parts}


class _VisibleParts:
    """Iterates over an exercise's visible checks, as JSON."""

    def __init__(self, solved: SolvedExercise, parameters: Parameters) -> None:
        self._solved, self._parameters = solved, parameters
        self._write = Writer(self._is_public).write
        self._write_result = Writer(self._is_public, _DIGITS).write

    def __iter__(self) -> Iterator[dict[str, Any]]:
        parts = [part for part in self._solved.parts if part.visible]
        for part in parts:
            yield {"title": part.title, "central": part.central, **self._fields(part)}
        if not parts:
            answer = getattr(Solution(self._solved.notebook, self._parameters), self._name)
            form = "" if self._solved.parts[0].measure.view else form_of(answer)
            yield {"title": f"Is {form or 'defined'}.", "central": False, "form": form}

    @property
    def _name(self) -> str:
        return self._solved.exercise.name

    def _fields(self, part: ExercisePart) -> dict[str, Any]:
        if part.function:
            calls = (self._solved.arguments(i, "visible", self._parameters) for i in part.visible)
            inputs = [args for each in calls for args in each]
            return {"function": self._write(part.function), "inputs": self._write(inputs)}
        trials = self._solved.trials(part, "visible", self._parameters)
        return {
            "measure": self._write(trials[0].measure),
            "forgives": sorted(part.forgives),
            "unchanged": bool(part.unchanged),
            "trials": [self._trial(trial) for trial in trials],
        }

    def _trial(self, trial: Trial) -> dict[str, Any]:
        measure, args = trial.measure, trial.args or ()
        write = self._write_result if measure.argument is None else self._write
        quoted = [getattr(a, "__name__", "...") if callable(a) else shown(a) for a in args]
        call = f"{self._name}({', '.join(quoted + ['rng'] * measure.random)})"
        is_value = not (
            measure.random or measure.raises or measure.view or measure.argument is not None
        )
        return {
            "args": self._write(args),
            "wanted": write(trial.wanted),
            "wrong": [_written(write, wrong[1]) if wrong else "" for wrong in trial.wrong()],
            "call": f"{call} should give {shown(trial.wanted)}" if is_value else call,
        }

    def _is_public(self, module: str) -> bool:
        path = getattr(sys.modules.get(module), "__file__", None)
        is_handed_out = bool(path) and Path(str(path)).is_relative_to(self._solved.notebook.files)
        return is_handed_out or is_installed(module) or module in ("numpy", "pandas")


def _written(write: Any, result: Any) -> str:
    """Return a wrong answer's result, or nothing if that is no plain value."""
    try:
        return str(write(replace(result, error=None) if isinstance(result, Failed) else result))
    except Unwritable:
        return ""
