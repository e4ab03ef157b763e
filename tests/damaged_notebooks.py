"""A small assignment, a student's copy of it to damage, and a stand-in for the worker."""

from contextlib import suppress

from notebook_cells import cell_with_id

from benchmarks.awkward_editing import Editor, answer, checking
from fairmark.model.assignment import Role
from fairmark.model.course import Limits
from fairmark.notebook.master import build_master
from fairmark.notebook.read_submitted import read_document
from fairmark.notebook.repair.restore import restore
from fairmark.notebook.source_cells import Style, source_cells
from fairmark.notebook.write_released import notebook_bytes

RIGHT = {
    "area": "def area(radius):\n    squared = radius**2\n    return math.pi * squared",
    "double": "def double(values):\n    return [SCALE * value for value in values]",
    "q3": "total = sum(double([1, 2]))",
    "why": "Because the radius is squared, and $a<b$.",
}
WRONG = {
    "area": "def area(radius):\n    squared = radius * 2\n    return math.pi * squared",
    "double": "def double(values):\n    return values + values",
    "q3": "total = 99",
}
EVERYTHING = {"test_area", "test_double", "test_total"}


def source():
    return [
        cell_with_id("title", "# Shapes and lists", "markdown"),
        cell_with_id("imports", "import math"),
        cell_with_id("setup", "SCALE = 2\nLIMIT = 10", locked=True),
        cell_with_id("ask_area", "Write `area`, the area of a circle.", "markdown"),
        answer("area", RIGHT["area"]),
        checking("test_area", "assert area(1) > 3", "assert round(area(3), 2) == 28.27"),
        cell_with_id("ask_double", "Now double every number in a list.", "markdown"),
        answer("double", RIGHT["double"]),
        checking("test_double", "assert double([]) == []", "assert double([1, 4]) == [2, 8]"),
        cell_with_id("ask_total", "Set `total` to the sum of 1 and 2, doubled.", "markdown"),
        answer("q3", RIGHT["q3"]),
        checking("test_total", "assert isinstance(total, int)", "assert total == 6"),
        cell_with_id("ask_why", "Why does the area grow so fast?", "markdown"),
        cell_with_id("why", "It is quadratic.", "markdown", solution=True, grade=True, points=2),
    ]


def master_of(cells, name="shapes"):
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    return build_master(name, source_cells({"cells": cells}, name), metadata, Style())


MASTER = master_of(source())


class Copy(Editor):
    def __init__(self, answers=RIGHT, master=MASTER):
        super().__init__(notebook_bytes(master, answers))

    def restored(self, master=MASTER):
        return restore(master, read_document(self.bytes(), Limits()))


def passed(cells):
    """The tests that pass when the cells run in order."""
    namespace, names = {}, set()
    for placed in cells:
        with suppress(Exception):
            if placed.kind == "code":
                exec(placed.source, namespace)
            if placed.master and placed.master.role is Role.TEST:
                names.add(placed.master.grade_id)
    return names


def by_id(cells):
    return {placed.master.id: placed for placed in cells if placed.master}


def own(cells):
    return [placed.source for placed in cells if placed.master is None]
