"""`check("name")`: the visible checks of an assignment, in the student's own kernel."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from fairmark.checks.exercise import title_of
from fairmark.notebook.edition_files import QUESTIONS_FILE
from fairmark.student.answer_status import TypedAnswers
from fairmark.student.check_report import Checked, Report
from fairmark.student.released_checks import EXERCISES_FILE, released_checks
from fairmark.student.visible_checks import Namespace, VisibleCheck, check_exercise, students_line

_Function = TypeVar("_Function", bound=Callable[[Any], object])


class CheckFailed(Exception):
    """An error that fails a cell with its message and no traceback."""

    def _render_traceback_(self) -> list[str]:  # IPython shows these lines for a traceback
        return str(self).splitlines()


class Checks:
    """Holds an assignment's visible checks. Make one in their module, beside the notebook."""

    def __init__(self, folder: Path | None = None) -> None:
        module_file = sys._getframe(1).f_globals.get("__file__")
        self._folder = folder = folder or (Path(module_file).parent if module_file else Path.cwd())
        self._questions = TypedAnswers(folder / QUESTIONS_FILE)
        self._written: dict[str, list[VisibleCheck]] = {}

    def exercise(
        self, name: str, *, hint: str = "", central: bool = False
    ) -> Callable[[_Function], _Function]:
        """Make a function of `student` a check. Its docstring is the title that students read."""

        def register(function: _Function) -> _Function:
            check = VisibleCheck(function, hint, title_of(function), central)
            self._written.setdefault(name, []).append(check)
            return function

        return register

    def __call__(self, *names: str) -> None:
        """Show the verdict on these exercises and questions, or on all of them."""
        namespace = sys._getframe(1).f_globals
        try:
            results = self.run(namespace, *names)
        except KeyboardInterrupt as interrupt:
            line = students_line(interrupt, namespace)
            raise CheckFailed(f"The check was stopped. Does a loop never end?{line}") from None
        validating = os.environ.get("NBGRADER_EXECUTION") == "validate"
        if validating and not all(result.passed for result in results):
            raise CheckFailed(repr(Report(results)))
        _show(Report(results))

    def reveal(self, name: str, show: Callable[..., object] | None = None, *args: Any) -> None:
        """Respond to a prediction, and once it is made call `show(*args)`."""
        questions, is_unattended = self._questions, "NBGRADER_EXECUTION" in os.environ
        if name not in questions.predictions:
            advice = f"Mend the name, or put the released {QUESTIONS_FILE} beside the notebook."
            unknown = Report([Checked(name, False, f"There is no such prediction. {advice}")])
            if is_unattended:
                raise CheckFailed(repr(unknown))
            _show(unknown)
        elif not is_unattended:  # release predicts nothing, and must still run the picture
            from fairmark.student.predictions import respond  # only this needs YAML

            reading = questions.reading(name, sys._getframe(1).f_globals)
            response = respond(questions.specs[name], reading)
            _show(Report([response]))
            if not response.answered:
                return
        if show:
            show(*args)

    def run(self, namespace: Namespace, *names: str) -> list[Checked]:
        """Return the verdicts, without showing them."""
        exercises = released_checks(self._folder)
        for name, written in self._written.items():
            exercises[name] = [*exercises.get(name, ()), *written]
        chosen = names or (*exercises, *self._questions.graded)
        return [self._checked(name, exercises, namespace) for name in chosen]

    def _checked(
        self, name: object, exercises: dict[str, list[VisibleCheck]], namespace: Namespace
    ) -> Checked:
        name = str(getattr(name, "__name__", name))  # check(median), without the quotes
        if name in exercises:
            return check_exercise(name, exercises, namespace)
        if name in self._questions.graded:
            return self._questions.check(name, namespace)
        names = ", ".join([*exercises, *self._questions.graded])
        advice = f"The names are {names}." if names else "There are none here."
        if not exercises:
            advice += f" An exercise needs the released {EXERCISES_FILE} beside the notebook."
        if not self._questions.specs:
            advice += f" A question needs the released {QUESTIONS_FILE} beside the notebook."
        return Checked(name, False, f"There is no check of this name. {advice}")


def _show(report: Report) -> None:
    if "IPython" in sys.modules:
        from IPython.display import display

        display(report)
    else:
        print(report)
