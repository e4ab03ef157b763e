"""`fairmark grade` on a plain nbgrader course, beside its peers; then the steps that follow it."""

import functools
import os
from collections.abc import Iterator
from pathlib import Path

from benchmarks import peers
from benchmarks.plain_course import ASSIGNMENT
from benchmarks.timing import Line, Timing, against, confirm, run, shown, table, totals, typical

FEW, MORE, WHOLE = 2, 22, 200  # the classes that nbgrader really grades
REPEATED = ("plain", "figure")  # ours is timed three times, and beside every peer
CLASSES = (
    ("plain", 200),
    ("plain", 1000),
    ("figure", 200),
    ("scipy", 200),
    ("scikit-learn", 200),
    ("own imports", 200),
    ("computing", 20),
)


def _grade(parent: Path, kind: str, students: int) -> tuple[Timing, Path]:
    root, wanted = peers.plain_class(parent, kind, students, "fairmark")
    os.sync()  # or writing the class would be charged to grading it
    timing = run(root, "fairmark", "grade", ASSIGNMENT)
    confirm(totals(root, ASSIGNMENT), wanted, "Fairmark's total")
    return timing, root


@functools.cache
def graded(parent: Path, kind: str, students: int) -> tuple[Timing, Path]:
    is_repeated = kind in REPEATED and students <= 1000
    return (
        typical(_grade, parent, kind, students) if is_repeated else _grade(parent, kind, students)
    )


@functools.cache
def _peers(parent: Path, kind: str) -> tuple[Line, Line | None, float | None]:
    if kind not in REPEATED:
        return Line.through(functools.partial(peers.nbgrader, parent, kind), FEW, 10), None, None
    one = Line.through(functools.partial(peers.nbgrader, parent, kind), FEW, WHOLE)
    two = Line.through(functools.partial(peers.two_nbgraders, parent, kind), FEW, MORE)
    return one, two, peers.otter_each(parent, kind) if peers.OTTER.exists() else None


def _classes(parent: Path) -> Iterator[list[str]]:
    graded(parent, "figure", 1)  # matplotlib lists the machine's fonts once, for all of us
    for kind, students in CLASSES:
        one, two, otter = _peers(parent, kind)
        timing, root = graded(parent, kind, students)
        others = [shown(two.at(students)) if two else "", shown(otter * students) if otter else ""]
        times = against(timing.seconds, one.at(students))
        yield [f"{students:,} {kind}", *times, *others, shown(peers.floor(root))]


def _other_steps(parent: Path) -> Iterator[list[str]]:
    alone = graded(parent, "plain", 1)[0].seconds
    yield ["grade one submission", *against(alone, typical(peers.nbgrader, parent, "plain", 1))]

    def nbgrader_feedback(students: int) -> float:
        root = parent / f"nbgrader-plain-{students}"
        return run(root, "nbgrader", "generate_feedback", ASSIGNMENT).seconds

    _peers(parent, "plain")
    root = graded(parent, "plain", 1000)[1]
    ours = run(root, "fairmark", "feedback", ASSIGNMENT).seconds
    confirm(len(list(root.glob("feedback/*/*/*.html"))), 1000, "The number of pages")
    theirs = Line.through(nbgrader_feedback, FEW, WHOLE).at(1000)
    yield ["feedback for 1,000", *against(ours, theirs)]
    helps = (typical(run, root, program, "--help").seconds for program in ("fairmark", "nbgrader"))
    yield ["`--help`", *against(*helps)]


def _growth(parent: Path) -> Iterator[list[str]]:
    for students in (1000, 10_000):
        first, root = graded(parent, "plain", students)
        again = run(root, "fairmark", "grade", ASSIGNMENT).seconds
        unchanged = f"{shown(again)} ({again / first.seconds:.2f} of the first run)"
        each, memory = shown(first.seconds / students), f"{first.megabytes:.0f} MB"
        yield [f"{students:,}", shown(first.seconds), each, memory, unchanged]


def main(parent: Path) -> None:
    peer_names = ["nbgrader", "Ratio", "Two nbgraders", "otter-grader", "Floor"]
    table("Grading a plain course", ["Submissions", "Fairmark", *peer_names], _classes(parent))
    table("Other steps", ["Work", "Fairmark", "nbgrader", "Ratio"], _other_steps(parent))
    header = ["Submissions", "Time", "Each", "Peak memory", "Again, nothing changed"]
    table("Growth", header, _growth(parent))
