"""Joins an `Exercise` to its notebook's solution, and runs its hidden checks."""

import contextlib
import copy
import functools
import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, Literal

import numpy as np

from fairmark.checks.beside import beside
from fairmark.checks.exercise import Exercise, ExercisePart
from fairmark.checks.laws import Abstained
from fairmark.checks.printed_text import silenced
from fairmark.checks.solution import Solution, SolvedNotebook, answered_with
from fairmark.checks.trials import Arguments, Failed, Measure, Trial, TriedAnswer
from fairmark.checks.verdicts import Wrong
from fairmark.checks.wrong_answers import WrongAnswer
from fairmark.model.assignment import Parameters
from fairmark.model.errors import FairmarkError
from fairmark.model.result import Mistake

__tracebackhide__ = True

Side = Literal["visible", "hidden"]

_MOST_KEPT = 2048  # trials, each for one set of numbers


class SolvedExercise:
    """Computes each wanted value once, or once for each set of numbers that it may depend on."""

    def __init__(self, exercise: Exercise, notebook: SolvedNotebook) -> None:
        self.exercise, self.notebook = exercise, notebook
        self.parts = exercise.parts
        self._kept: dict[object, list[Trial]] = {}
        self.wrong_text = functools.cache(self._wrong_text)
        known = {wrong.mistake.id for wrong in exercise.wrong_answers}
        for name in sorted({name for part in self.parts for name in part.forgives} - known):
            raise self._fault(f"forgives {name}, which is none of its mistakes. Add it")

    def run(self, part: ExercisePart, student: Any, parameters: Parameters, cell: str) -> None:
        """Run a hidden check, with the solution's earlier functions in place of the student's.

        An answer may lean on what its own helpers return, so it also passes if right with those.
        A variable is computed again, from the student's `cell`, only if it is wrong as it stands.
        """
        solution, called = Solution(self.notebook, parameters), list[str]()

        def stand_in(name: str) -> Callable[..., Any]:
            def call(*args: Any, **kwargs: Any) -> Any:
                called.append(name)
                with contextlib.chdir(self.notebook.files):
                    return getattr(solution, name)(*args, **kwargs)

            return call

        earlier = {n: stand_in(n) for n in self.notebook.earlier_functions(self.exercise.name)}
        name, is_variable = self.exercise.name, self.exercise.is_variable
        try:
            with student.using(**earlier) if earlier else contextlib.nullcontext():
                self._judge(part, student, parameters)
        except FairmarkError:
            raise
        except Exception:
            with contextlib.suppress(Exception):
                if called:
                    return self._judge(part, student, parameters)
                if is_variable and earlier:
                    with student.using(**earlier):
                        value = _computed_again(getattr(student, next(iter(earlier))), cell, name)
                    if called:
                        return self._judge(part, SimpleNamespace(**{name: value}), parameters)
            raise

    def _judge(self, part: ExercisePart, student: Any, parameters: Parameters) -> None:
        if part.function:
            extras = self._extras(part.function, parameters)
            for given in part.hidden:
                for args in self.arguments(given, "hidden", parameters):
                    part.function(student, *copy.deepcopy(args or ()), **extras)
            return

        def every_trial() -> list[Trial]:
            return [t for other in self.parts for t in self.trials(other, "hidden", parameters)]

        attempt = TriedAnswer(getattr(student, self.exercise.name), every_trial)
        judge = attempt.expect_unchanged if part.unchanged else attempt.expect
        judge(self.trials(part, "hidden", parameters))

    def trials(self, part: ExercisePart, side: Side, parameters: Parameters) -> list[Trial]:
        inputs = () if part.function else getattr(part, side)
        return [t for given in inputs for t in self._trials_of(given, part, side, parameters)]

    def _trials_of(
        self, given: Any, part: ExercisePart, side: Side, parameters: Parameters
    ) -> list[Trial]:
        key = (part, side, id(given), self._numbers_used(given, parameters))
        if key not in self._kept:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            inputs = self.arguments(given, side, parameters)
            self._kept[key] = [self._trial(part, args, parameters) for args in inputs]
        return self._kept[key]

    def _numbers_used(self, given: Any, parameters: Parameters) -> str:
        asked = _asked_for(given) if callable(given) else ()
        if "parameters" in asked:
            return repr(parameters)
        if "solution" in asked or not self.notebook.is_shared(frozenset([self.exercise.name])):
            return self.notebook.own_numbers(parameters)
        return ""

    def arguments(self, given: Any, side: Side, parameters: Parameters) -> list[Arguments]:
        """Return the calls that an input stands for, drawing them if it is a function."""
        if given is None and self.exercise.is_variable:
            return [None]
        if not callable(given):
            return [given if isinstance(given, tuple) else (given,)]
        extras = self._extras(given, parameters)
        if "rng" in _asked_for(given):
            inputs = [id(each) for part in self.parts for each in getattr(part, side)]
            # From the solution's text, so that no student can foresee what is drawn.
            secret = self.notebook.answer_text(self.exercise.name)
            seed = hashlib.sha256(f"{secret}/{side}/{inputs.index(id(given))}".encode())
            extras["rng"] = np.random.default_rng(list(seed.digest()))
        try:
            with contextlib.chdir(self.notebook.files):
                drawn = given(**extras)
        except FairmarkError:
            raise
        except Exception as error:
            raise self._fault(f"has an input that raises {error!r}. Mend it") from error
        calls = drawn if isinstance(drawn, list) else [drawn]
        if not calls or not all(isinstance(args, tuple) for args in calls):
            raise self._fault("has an input function that must return a tuple, or a list of them")
        return calls

    def _extras(self, function: Callable[..., Any], parameters: Parameters) -> dict[str, Any]:
        offered = {
            "parameters": SimpleNamespace(**parameters),
            "solution": Solution(self.notebook, parameters),
            "files": self.notebook.files,
        }
        return {name: offered[name] for name in _asked_for(function) if name in offered}

    def _trial(self, part: ExercisePart, args: Arguments, parameters: Parameters) -> Trial:
        answer = getattr(Solution(self.notebook, parameters), self.exercise.name)
        if args is None and callable(answer):
            raise self._fault("is a function, so it needs inputs. Give it hidden=[...]")
        measure = self._measure(part, answer)
        with self._as_in_the_notebook():
            wanted = measure.result(answer, args, exact=True)
        if isinstance(wanted, Failed):
            if isinstance(wanted.error, Abstained):
                raise self._fault(f"has no exact law: {wanted.error}. Use fewer outcomes")
            raise self._fault(f"fails on your own solution in {part.title!r} {wanted.evidence}")
        if (
            args
            and measure.argument is not None
            and not measure.agree(wanted, args[measure.argument])
        ):
            raise self._fault(f"has a solution that changes {part.unchanged}. Mend one of them")

        def wrong() -> list[tuple[Mistake, Any] | None]:
            return [self._wrong(w, measure, args, parameters) for w in self.exercise.wrong_answers]

        return Trial(measure, args, wanted, functools.cache(wrong), part.forgives)

    def _measure(self, part: ExercisePart, answer: Any) -> Measure:
        if not part.unchanged:
            return part.measure
        names = list(inspect.signature(answer).parameters)
        if part.unchanged not in names:
            raise self._fault(f"has no argument {part.unchanged}. Name one of: {', '.join(names)}")
        position = names.index(part.unchanged)
        return replace(
            part.measure, rtol=0, atol=0, what=part.unchanged, view=None, argument=position
        )

    def _wrong(
        self, wrong: WrongAnswer, measure: Measure, args: Arguments, parameters: Parameters
    ) -> tuple[Mistake, Any] | None:
        """Return what a wrong answer gives, unless that can't be compared."""
        text = self.wrong_text(wrong)
        try:
            answer = answered_with(self.notebook, parameters, text)[self.exercise.name]
        except Exception as error:
            raise FairmarkError(
                f"{wrong.place}: this wrong answer raises {error!r}. Mend it."
            ) from None
        with self._as_in_the_notebook(), contextlib.suppress(Wrong):
            result = measure.result(answer, args, exact=True)
            if not (isinstance(result, Failed) and isinstance(result.error, Abstained)):
                return wrong.mistake, result
        return None

    def _wrong_text(self, wrong: WrongAnswer) -> str:
        name = self.exercise.name
        solution = self.notebook.answer_text(name)
        return wrong.text(name, solution, is_variable=self.exercise.is_variable)

    @contextlib.contextmanager
    def _as_in_the_notebook(self) -> Iterator[None]:
        with contextlib.chdir(self.notebook.files), silenced(), np.errstate(all="ignore"):
            yield

    def _fault(self, problem: str) -> FairmarkError:
        exercise = self.exercise
        return FairmarkError(f"{exercise.place}: {exercise.name} {problem.rstrip('.')}.")


@beside
def _computed_again(_: Any, cell: str, name: str) -> Any:
    """Return a variable after its cell has run in a copy of the notebook's globals."""
    namespace = dict(vars(sys.modules["__main__"]))
    exec(cell, namespace)
    return namespace[name]


@functools.cache
def solved(exercise: Exercise, notebook: SolvedNotebook) -> SolvedExercise:
    return SolvedExercise(exercise, notebook)


@functools.cache
def _asked_for(function: Callable[..., Any]) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)
