"""A plain nbgrader course, and the terms in which its awkward submissions are described.

The exercises are worth 1, 2 and 4 points and share nothing, so a total says which ones passed.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent, indent

from notebook_cells import cell_with_id

from benchmarks.awkward_editing import Editor, answer, checking

ASSIGNMENT = "weather"
NOTEBOOK = "weather.ipynb"
FULL = 7
RAIN = "0\n12\n3\n0\n25\n"
RIGHT = {
    "kelvin": "def kelvin(celsius):\n    return celsius + OFFSET",
    "spread": "def spread(values):\n    low = min(values)\n    return max(values) - low",
    "wet_days": (
        "def wet_days(path, least):\n"
        "    with open(path) as file:\n"
        "        return len([line for line in file if int(line) >= least])"
    ),
}
WRONG = {name: text.split("\n")[0] + "\n    return -1" for name, text in RIGHT.items()}


def write_source(root: Path, cell_seconds: int) -> None:
    folder = root / "source" / ASSIGNMENT
    folder.mkdir(parents=True)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": _cells(), "metadata": {"kernelspec": kernel}}
    (folder / NOTEBOOK).write_text(json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5}))
    (folder / "rain.txt").write_text(RAIN)
    (root / "nbgrader_config.py").write_text(
        "c = get_config()\n"
        'c.CourseDirectory.course_id = "awkward"\n'
        f"c.ExecutePreprocessor.timeout = {cell_seconds}\n"
    )


def _cells():
    return [
        cell_with_id("setup", "OFFSET = 273", locked=True),
        cell_with_id("ask_kelvin", "Convert a temperature to whole kelvins.", "markdown"),
        answer("kelvin", RIGHT["kelvin"]),
        checking("test_kelvin", "assert kelvin(0) == 273", "assert kelvin(27) == 300", 1),
        cell_with_id(
            "ask_spread", "How far apart are the highest and lowest readings?", "markdown"
        ),
        answer("spread", RIGHT["spread"]),
        checking(
            "test_spread",
            "assert spread([0, 5]) == 5",
            "assert list(map(spread, [[4], [-2, 9, 1]])) == [0, 11]",
            2,
        ),
        cell_with_id(
            "ask_wet_days", "Count the days with at least `least` mm of rain.", "markdown"
        ),
        answer("wet_days", RIGHT["wet_days"]),
        checking(
            "test_wet_days",
            'assert wet_days("rain.txt", 1) == 3',
            'assert sum(wet_days("rain.txt", mm) for mm in (12, 30)) == 2',
            4,
        ),
    ]


class Work(Editor):
    """What a student hands in. It starts with every answer right."""

    def __init__(self, released: bytes):
        super().__init__(released)
        self.released = released
        self.stubs = {name: self[name]["source"] for name in RIGHT}
        self.name = NOTEBOOK
        self.saved_as = lambda data: data  # what becomes of the notebook's bytes
        self.link = None
        self.files = {"rain.txt": RAIN, "timestamp.txt": "2026-03-02 09:30:00.000000 UTC"}
        self.type(**RIGHT)

    def type(self, **answers):
        for name, text in answers.items():
            self[name]["source"] = dedent(text).strip()

    def body(self, name, text):
        """Make this the body of an exercise's function."""
        head = RIGHT[name].split("\n")[0]
        self[name]["source"] = f"{head}\n{indent(dedent(text).strip(), '    ')}"

    def above(self, name, text):
        self[name]["source"] = f"{dedent(text).strip()}\n\n{self[name]['source']}"

    def hand_in(self, folder: Path):
        for name, content in (self.files | {self.name: self.saved_as(self.bytes())}).items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if name == self.name and self.link:
                path.symlink_to(self.link)
            else:
                path.write_bytes(content.encode() if isinstance(content, str) else content)


@dataclass(frozen=True)
class Case:
    student: str
    story: str
    happen: Callable[[Work], object]
    totals: tuple[int, ...] = (FULL,)  # those that a careful instructor would accept
    attention: bool = False  # the grader must also ask for a person to look

    def is_fair(self, total: float | None, *, flagged: bool) -> bool:
        return (total or 0) in self.totals and (flagged or not self.attention)


def collect_into(cases: list[Case]):
    """A decorator that adds a case, named after the function and told by its docstring."""

    def case(*totals, attention=False):
        def add(happen):
            cases.append(Case(happen.__name__, happen.__doc__, happen, totals, attention))
            return happen

        return add

    return case


def write_submissions(root: Path, released: bytes, cases: list[Case]) -> None:
    for case in cases:
        work = Work(released)
        case.happen(work)
        work.hand_in(root / "submitted" / case.student / ASSIGNMENT)
