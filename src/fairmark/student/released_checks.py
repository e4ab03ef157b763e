"""Reads the visible checks that release wrote for each `Exercise`: inputs and values, no code."""

import copy
import functools
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from fairmark.checks.literals import read
from fairmark.checks.trials import Trial, TriedAnswer
from fairmark.checks.values import as_array, kind_of
from fairmark.checks.verdicts import Wrong
from fairmark.model.result import Mistake
from fairmark.student.visible_checks import VisibleCheck

EXERCISES_FILE = "exercises.json"


def released_checks(folder: Path) -> dict[str, list[VisibleCheck]]:
    """Return each exercise's checks, if the folder has the released file."""
    try:
        exercises = json.loads((folder / EXERCISES_FILE).read_bytes())["fairmark_exercises"]
    except (OSError, ValueError, LookupError, TypeError):
        return {}
    return {name: _ReleasedExercise(name, **fields).checks() for name, fields in exercises.items()}


def form_of(value: Any) -> str:
    """Return all that students are told of a variable's wanted value."""
    array = as_array(value)
    if array is None:
        return ""
    return "a single number or truth value" if array.size == 1 else "several numbers"


class _ReleasedExercise:
    def __init__(self, name: str, hint: str, mistakes: list[list[str]], parts: list[Any]) -> None:
        self._name, self._hint, self._parts = name, hint, parts
        self._mistakes = [Mistake(*mistake) for mistake in mistakes]

    def checks(self) -> list[VisibleCheck]:
        return [
            VisibleCheck(functools.partial(self._run, n), self._hint, p["title"], p["central"])
            for n, p in enumerate(self._parts)
        ]

    @functools.cached_property
    def _trials(self) -> list[list[Trial]]:
        return [[self._trial(part, **t) for t in part.get("trials", ())] for part in self._parts]

    def _trial(self, part: Any, args: str, wanted: str, wrong: Sequence[str], call: str) -> Trial:
        def results() -> list[tuple[Mistake, Any] | None]:
            pairs = zip(self._mistakes, wrong, strict=True)
            return [(mistake, read(text)) if text else None for mistake, text in pairs]

        forgives = frozenset(part["forgives"])
        return Trial(read(part["measure"]), read(args), read(wanted), results, forgives, call)

    def _run(self, number: int, student: Any) -> None:
        part, answer = self._parts[number], getattr(student, self._name)
        if "function" in part:
            function: Callable[..., Any] = read(part["function"])
            for args in read(part["inputs"]):
                function(student, *copy.deepcopy(args))
        elif "trials" in part:
            attempt = TriedAnswer(answer, lambda: [t for trials in self._trials for t in trials])
            judge = attempt.expect_unchanged if part["unchanged"] else attempt.expect
            judge(self._trials[number])
        elif part["form"] and form_of(answer) != part["form"]:
            raise Wrong(evidence=f"It is {kind_of(answer)}, but it should be {part['form']}.")
