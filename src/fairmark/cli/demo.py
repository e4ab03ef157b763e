from __future__ import annotations

import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fairmark.cli._terminal import table

if TYPE_CHECKING:
    from fairmark.model.grade import Grade
    from fairmark.services.demo.run import Demo

_URL = "http://127.0.0.1:8700"


@click.command()
@click.argument(
    "folder", metavar="[DIR]", default="demo", type=click.Path(file_okay=False, path_type=Path)
)
@click.option(
    "--students", default=30, type=click.IntRange(1, 5000), metavar="N", help="30 unless given."
)
def command(folder: Path, students: int) -> None:
    """Take a simulated class through a copy of this course.

    The copy is made in DIR, or ./demo. Outside a course, it uses the starter course.
    """
    from fairmark.services.demo.run import run_demo

    demo = run_demo(Path.cwd(), folder, students, say=click.echo)
    quirks = "".join(f"{' and '.join(ids)} {quirk}.\n" for quirk, ids in demo.quirks.items())
    click.echo(f"\n{_gradebook(demo)}\n\n{quirks}\n{_next_steps(demo)}")


def _gradebook(demo: Demo) -> str:
    found = {(grade.student.id, grade.assignment): grade for grade in demo.grades}
    most = {grade.assignment: f"{grade.max_score:g}" for grade in demo.grades}
    rows = [[s, *(_cell(found.get((s, name))) for name in demo.assignments)] for s in demo.students]
    out_of = ["out of", *(most[name] for name in demo.assignments)]
    lines = table(["Student", *demo.assignments], [out_of, *rows])
    return f"{lines}\n(+ has answers still to mark; ! needs attention)"


def _cell(grade: Grade | None) -> str:
    if grade is None or grade.score is None:
        return grade.status if grade else "missing"
    unmarked = "+" if grade.status == "needs_marking" else ""
    return f"{round(grade.score, 1):g}{unmarked}{' !' if grade.attention else ''}"


def _next_steps(demo: Demo) -> str:
    root, home, program = _typed(demo.root), _typed(demo.student_folder), _program()
    first = demo.students[0]
    steps = {
        "A student's feedback": _typed(demo.feedback),
        "The class report": _typed(demo.report),
        "The gradebook in full": f"cd {root} && {program} grades",
        "Mark, as the instructor": f"cd {root} && {program} lab",
        f"Be the student {first}": f"cd {home} && {program} lab --student",
        "Serve the course": f"cd {root} && {program} serve",
        "  and make two links": f"cd {root} && {program} invite {first} new --url {_URL}",
    }
    return "".join(f"{what + ':':<25}{how}\n" for what, how in steps.items()) + (
        f"Open a link in a browser: {first} has feedback, and `new` can take any timed quiz.\n"
        f"Or, in an empty folder:  {program} join LINK && {program} lab --student"
    )


def _typed(path: Path) -> str:
    return shlex.quote(os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path))


def _program() -> str:
    """Return what to type for `fairmark`, whose environment may not be activated."""
    ours = shutil.which("fairmark", path=os.path.dirname(sys.executable))
    return "fairmark" if ours in (None, shutil.which("fairmark")) else shlex.quote(str(ours))
