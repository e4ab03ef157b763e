"""Our own assignments, with every hidden check, against nbgrader merely running the notebooks."""

import functools
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Pace, against, confirm, run, shown, sized, surviving, table
from fairmark.authoring.known_answers import known_answers, simulated
from fairmark.authoring.loading import assignment_names, load_assignment
from fairmark.bridge.config import load_course
from fairmark.files.writing import write_files
from fairmark.model.assignment import SKIP_TAG, Assignment, KnownAnswer
from fairmark.notebook.question_selection import draw_of
from fairmark.services.demo.folder import copy_course

CLASS = [f"b{number:03}" for number in range(sized(200, 4))]
SAMPLE = CLASS[: sized(5, 2)]  # those that nbgrader really runs
CHECKED = "3-samplers"
_TIME_CHECKS = """
import json, sys, time
slowest = 0
for cell in json.load(open(sys.argv[1]))["cells"]:
    source = "".join(cell["source"])
    is_check = source.startswith("check(")
    if cell["cell_type"] == "code" and (is_check or %r not in cell["metadata"].get("tags", ())):
        started = time.perf_counter()
        exec(source, globals())
        slowest = max(slowest, is_check * (time.perf_counter() - started))
print(slowest)
"""


@functools.cache
def _course(parent: Path) -> Path:
    copy_course(load_course(Path(__file__).parent), parent / "course")
    return parent / "course"


def _answers(assignment: Assignment, student: str) -> dict[str, KnownAnswer]:
    """Four answers in five are right."""
    chance, by_exercise = random.Random(student), {}
    for answer in known_answers(assignment, student):
        by_exercise.setdefault(answer.exercise, []).append(answer)
    chosen = {}
    for exercise, known in by_exercise.items():
        is_wrong = chance.random() < 0.2
        chosen[exercise] = chance.choice(
            [a for a in known if is_wrong == (a.verdict == "wrong")] or known
        )
    return chosen


def work_of(assignment: Assignment, student: str) -> dict[str, bytes]:
    typed = {name: answer.text for name, answer in _answers(assignment, student).items()}
    return dict(simulated(assignment, student, typed).files)


def _fairmark(root: Path, assignment: Assignment) -> float:
    course = load_course(root)
    for student in CLASS:
        write_files(
            course.folder("submitted", assignment.name, student), work_of(assignment, student)
        )
    seconds = run(root, "fairmark", "grade", assignment.name).seconds
    grades = json.loads(run(root, "fairmark", "grades", assignment.name, "--json").output)
    code = "\n".join(cell.source for master in assignment.masters for cell in master.cells)
    functions = set(re.findall(r"(?m)^def (\w+)", code))
    confirm(
        [grade["student"] for grade in grades if grade["score"] is not None], CLASS, "The class"
    )
    for grade in (grade for grade in grades if grade["student"] in CLASS):
        for name, answer in _answers(assignment, grade["student"]).items():
            mark = grade["exercises"][name]
            # Answers can change each other's verdict, as when each takes its spare call.
            if not any(f"{other}(" in answer.text for other in functions - {name}):
                is_full = mark["score"] == mark["max_score"]
                confirm(is_full, answer.verdict == "right", f"The mark of {answer.place}")
    return seconds


def without_pictures(files: dict[str, bytes]) -> dict[str, bytes]:
    """nbgrader is spared the cells that we skip, so that both run the same code."""
    for name in [name for name in files if name.endswith(".ipynb")]:
        notebook = json.loads(files[name])
        cells = [c for c in notebook["cells"] if SKIP_TAG not in c["metadata"].get("tags", ())]
        files[name] = json.dumps(notebook | {"cells": cells}).encode()
    return files


def _nbgrader(parent: Path, assignment: Assignment) -> float:
    root, name = parent / f"running-{assignment.name}", assignment.name
    blank = simulated(assignment, SAMPLE[0], base="blank").files
    write_files(root / "source" / name, without_pictures({**assignment.files, **blank}))
    run(root, "nbgrader", "generate_assignment", name)
    is_drawn = any(map(draw_of, assignment.masters))  # nbgrader needs the same questions for all
    for student in SAMPLE:
        whose = SAMPLE[0] if is_drawn else student
        files = without_pictures(work_of(assignment, whose))
        write_files(root / "submitted" / student / name, files)
    seconds = run(root, "nbgrader", "autograde", name).seconds
    last = f"autograded/*/{name}/{assignment.masters[-1].name}.ipynb"
    return Pace.of(seconds, root.glob(last)).at(len(CLASS))


def _grading(parent: Path) -> Iterator[list[str]]:
    course = load_course(_course(parent))
    for name in assignment_names(course):
        with surviving(name):
            release = run(course.root, "fairmark", "release", name).seconds
            assignment = load_assignment(course, name)
            theirs = _nbgrader(parent, assignment)
            yield [
                f"`{name}`",
                *against(_fairmark(course.root, assignment), theirs),
                shown(release),
            ]


def _checking(parent: Path) -> Iterator[list[str]]:
    assignment = load_assignment(load_course(_course(parent)), CHECKED)
    folder, solved = parent / "checking", simulated(assignment, "s").files
    write_files(folder, {**assignment.files, **solved})
    (notebook,) = solved
    theirs = run(folder, "nbgrader", "validate", notebook).seconds
    timed = run(folder, "python", "-c", _TIME_CHECKS % SKIP_TAG, notebook)
    yield ["the slowest `check` cell", *against(float(timed.output.split()[-1]), theirs)]
    yield ["`fairmark check`", *against(run(folder, "fairmark", "check", notebook).seconds, theirs)]


def main(parent: Path) -> None:
    header = [f"{len(CLASS)} submissions of", "Fairmark", "nbgrader, running only", "Ratio"]
    table("Grading our course", [*header, "Its release"], _grading(parent))
    header = ["Work", "Fairmark", "`nbgrader validate`", "Ratio"]
    table(f"Checking `{CHECKED}`", header, _checking(parent))
