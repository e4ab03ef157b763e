"""Defines `Exercise`: the inputs and wrong answers of a code exercise, written in one place."""

import functools
import inspect
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from fairmark.checks.compare_values import ATOL, RTOL
from fairmark.checks.trials import Measure
from fairmark.checks.wrong_answers import WrongAnswer
from fairmark.model.errors import FairmarkError
from fairmark.model.result import Mistake

_Function = TypeVar("_Function", bound=Callable[..., Any])


@dataclass(frozen=True, eq=False)
class ExercisePart:
    """One check of an exercise. It compares results with the solution's, or calls `function`."""

    title: str
    visible: tuple[Any, ...]
    hidden: tuple[Any, ...]
    measure: Measure
    weight: float = 1
    central: bool = False
    forgives: frozenset[str] = frozenset()
    unchanged: str = ""  # the argument that a call must leave alone
    function: Callable[..., Any] | None = None


class Exercise:
    """Defines the checks of the answer cell `name`, whose wanted values come from its solution.

    An input is a tuple of arguments, or a function that returns one or a list of them. With no
    inputs at all, the answer is a variable. See docs/checks.md.
    """

    def __init__(
        self,
        name: str,
        *,
        visible: Iterable[Any] = (),
        hidden: Iterable[Any] = (),
        unchanged: str | Sequence[str] = (),
        random: bool = False,
        view: Callable[[Any], Any] | None = None,
        rtol: float = RTOL,
        atol: float = ATOL,
        what: str = "",
        hint: str = "",
    ) -> None:
        self.id, self.name, self.hint = name, name.rpartition("/")[2], hint
        self.place = _caller()
        self.wrong_answers: list[WrongAnswer] = []
        self._measure = Measure(rtol, atol, what or "your result", view, random)
        self._unchanged = [unchanged] if isinstance(unchanged, str) else list(unchanged)
        self._parts = [
            ExercisePart(f"Gives the right result for example {n}.", (given,), (), self._measure)
            for n, given in enumerate(visible, 1)
        ] + [
            ExercisePart(
                f"Gives the right result for hidden input {n}.", (), (given,), self._measure
            )
            for n, given in enumerate(hidden, 1)
        ]

    def case(
        self,
        title: str,
        *,
        visible: Iterable[Any] = (),
        hidden: Iterable[Any] = (),
        weight: float = 1,
        central: bool = False,
        forgives: Iterable[Mistake | str] = (),
        **measure: Any,
    ) -> None:
        """Add a check that passes if all its inputs give the solution's result.

        `measure` may hold `raises`, and this check's own `view`, `rtol`, `atol`, `what`, `random`.
        """
        ids = frozenset(m if isinstance(m, str) else m.id for m in forgives)
        own = replace(self._measure, **measure)
        self._parts.append(ExercisePart(title, (*visible,), (*hidden,), own, weight, central, ids))

    def check(
        self,
        function: Callable[..., Any] | None = None,
        *,
        visible: Iterable[Any] = (),
        hidden: Iterable[Any] = ((),),
        title: str = "",
        weight: float = 1,
        central: bool = False,
    ) -> Any:
        """Add a check of your own, called as `function(student, *input)`. It can decorate one."""

        def add(function: _Function) -> _Function:
            said = title or title_of(function)
            part = ExercisePart(said, (*visible,), (*hidden,), self._measure, weight, central)
            self._parts.append(replace(part, function=function))
            return function

        return add(function) if function else add

    def mistake(
        self, mistake: Mistake | str, *edits: tuple[str, str], reteach: str = ""
    ) -> Callable[[_Function], _Function]:
        """Name a mistake, made by each (old, new) edit of the solution or a decorated function.

        Text in place of a `Mistake` is its explanation, and the function's name is its id.
        """
        place = _caller()
        for edit in edits:
            is_pair = isinstance(edit, tuple) and [type(text) for text in edit] == [str, str]
            if isinstance(mistake, str) or not is_pair:
                raise FairmarkError(
                    f'{place}: write an edit as mistake(Mistake(ID, TEXT), ("old", "new")).'
                )
            self.wrong_answers.append(WrongAnswer(mistake, place, edit=edit))

        def add(function: _Function) -> _Function:
            named = (
                Mistake(function.__name__, mistake, reteach)
                if isinstance(mistake, str)
                else mistake
            )
            self.wrong_answers.append(WrongAnswer(named, place, function))
            return function

        return add

    @property
    def is_variable(self) -> bool:
        compared = [part for part in self._parts if part.function is None]
        has_inputs = any(part.visible or part.hidden for part in compared)
        return not has_inputs and (bool(compared) or not self._parts)

    @functools.cached_property
    def parts(self) -> list[ExercisePart]:
        """Every check, in the order in which students read them."""
        if self.is_variable:
            parts = self._parts or [ExercisePart("Has the right value.", (), (), self._measure)]
            return [part if part.function else replace(part, hidden=(None,)) for part in parts]
        if not any(part.hidden for part in self._parts):
            raise FairmarkError(f"{self.place}: {self.name} needs hidden inputs, to give marks.")
        plain = [p for p in self._parts if p.function is None and not p.measure.raises]
        visible = tuple(given for part in plain for given in part.visible)
        hidden = tuple(given for part in plain for given in part.hidden)
        return self._parts + [
            ExercisePart(
                f"Leaves `{name}` as it was.", visible, hidden, self._measure, unchanged=name
            )
            for name in self._unchanged
        ]


def title_of(function: Callable[..., Any]) -> str:
    """Return the first paragraph of a check's docstring, or else its name."""
    text = inspect.getdoc(function) or function.__name__.replace("_", " ")
    return " ".join(text.partition("\n\n")[0].split())


def _caller() -> str:
    frame = sys._getframe(2)
    path = Path(frame.f_code.co_filename)
    return f"{path.parent.name}/{path.name}, line {frame.f_lineno}"
