"""Runs release, grade and feedback for the Course page, one at a time.

Each is the `fairmark` command in a process of its own, since a Jupyter server is no place to start
graders from. It goes on when the page is closed.
"""

import re
import subprocess
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from fairmark.bridge.run_command import fairmark_command
from fairmark.model.assignment import Decision
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError, UndecidedError
from fairmark.records.compute_grades.assignment_grades import read_grades
from fairmark.services.feedback import why_held
from fairmark.services.release import NO_DECISIONS, build

_PROGRESS = re.compile(r"\[[#-]+\] (\d+)/(\d+) students")
_OPTIONS = {"correction": "--correction", "new": "--new-question"}


@dataclass
class CommandRun:
    title: str
    lines: list[str] = field(default_factory=list)
    progress: tuple[int, int] | None = None  # students done, and all
    status: int | None = None  # until it ends


_latest: dict[Path, CommandRun] = {}
_starting = threading.Lock()


def latest_run(course: Course) -> CommandRun | None:
    return _latest.get(course.root)


def start_release(
    course: Course, name: str, due: str = "", decisions: Mapping[str, Decision] = NO_DECISIONS
) -> list[str]:
    """Start the release, or else return the questions that the instructor must first decide."""
    try:
        build(course, name, decisions=decisions)
    except UndecidedError as error:
        return error.questions
    options = [f"{_OPTIONS[decision]}={question}" for question, decision in decisions.items()]
    options += [f"--due={due}"] if due.strip() else []
    _start(course, f"Release {name}", ["release", *options, "--", name])
    return []


def start_grading(course: Course, name: str) -> None:
    _start(course, f"Grade {name}", ["grade", "--", name])


def start_feedback(course: Course, name: str, *, anyway: bool = False) -> str | None:
    """Start returning the feedback, or else return why it is held."""
    held = why_held(course, name, read_grades(course, name))
    if held and not anyway:
        return held
    _start(course, f"Return feedback on {name}", ["feedback", *["--now"] * bool(held), "--", name])
    return None


def _start(course: Course, title: str, arguments: Sequence[str]) -> None:
    with _starting:
        if (earlier := latest_run(course)) and earlier.status is None:
            raise FairmarkError(f"“{earlier.title}” is still running. Try again when it has ended.")
        process = subprocess.Popen(
            fairmark_command(*arguments),
            cwd=course.root,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        run = _latest[course.root] = CommandRun(title)
    threading.Thread(target=_follow, args=(process, run), daemon=True).start()


def _follow(process: "subprocess.Popen[str]", run: CommandRun) -> None:
    with process:
        for line in process.stdout or ():
            if found := _PROGRESS.match(line):
                run.progress = int(found[1]), int(found[2])
            else:
                run.lines.append(line.rstrip().removeprefix("Error: "))
    run.status = process.returncode
