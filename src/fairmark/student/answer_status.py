"""Tells a student whether a question is answered and how it is read. The key is not here."""

import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from fairmark.questions.answers.read_answer import Reading, read_cell, read_value
from fairmark.questions.question import Spec
from fairmark.student.check_report import Checked
from fairmark.student.visible_checks import Namespace

# Before a check runs, JupyterLab sets this global to the text of each answer cell, by name.
CELL_TEXTS = "_fairmark_answer_cells"


class TypedAnswers:
    """Reads a question's cell as it stands in JupyterLab, and elsewhere as it was last run."""

    def __init__(self, questions_file: Path) -> None:
        try:
            self.specs: dict[str, Spec] = json.loads(questions_file.read_bytes())
        except (OSError, ValueError):
            self.specs = {}
        self.predictions = {name for name, spec in self.specs.items() if "source" in spec}
        self.graded = [name for name in self.specs if name not in self.predictions]
        self._last_run: dict[str, tuple[str, Reading]] = {}
        self._known_by_id: set[str] = set()
        if os.environ.get("NBGRADER_EXECUTION") == "autograde":
            return  # the grader reads the answers itself
        if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
            shell.events.register("post_run_cell", lambda run: self._remember(run, shell.user_ns))

    def _remember(self, run: Any, namespace: Namespace) -> None:
        """Read a cell just after it ran, as the grader does. Its id is its question's name."""
        if not (run and run.info):
            return
        source = run.info.raw_cell
        self._known_by_id.add(run.info.cell_id)
        assigned = set(re.findall(r"(?m)^ *(\w+) *[-+*/]?=", source))
        shown = {name for name, text in namespace.get(CELL_TEXTS, {}).items() if text == source}
        for name in self.specs.keys() & {run.info.cell_id, *shown, *(assigned - self._known_by_id)}:
            value = namespace.get(name) if run.success else None
            self._last_run[name] = source, read_cell(self.specs[name], source, value)

    def check(self, name: str, namespace: Namespace) -> Checked:
        reading = self.reading(name, namespace)
        match reading.state:
            case "blank":
                advice = f"Not answered yet. Answer in the cell that sets {name}, and run it."
                return Checked(name, False, advice, answered=False)
            case "computed":
                advice = "Its cell computes the answer, and has not been run as it stands. Run it."
                return Checked(name, False, advice)
            case "complete":
                summary = f"{reading} It is marked after you submit."
                return Checked(name, True, summary, judged=False)
        return Checked(name, False, str(reading))

    def reading(self, name: str, namespace: Namespace) -> Reading:
        shown = namespace.get(CELL_TEXTS, {}).get(name)
        source, reading = self._last_run.get(name, (None, None))
        if shown not in (None, source):
            return read_cell(self.specs[name], shown)
        if reading:
            return reading
        value = namespace.get(name)  # its cell ran before the checks were imported, if at all
        is_blank = value is None or (isinstance(value, str) and not value.strip())
        return Reading("blank") if is_blank else read_value(self.specs[name], value)
