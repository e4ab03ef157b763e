"""Times whole commands, and prints tables."""

import contextlib
import json
import os
import select
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import psutil

BIN = Path(sys.executable).parent
T = TypeVar("T")


@dataclass(frozen=True, order=True)
class Timing:
    seconds: float
    megabytes: float  # the most that all its processes held at once, looked at every half second
    output: str


def run(folder: Path, program: str | Path, *arguments: object) -> Timing:
    program = BIN / program
    environment = os.environ | {"PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}"}
    command = [program, *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        with psutil.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
        ) as job:
            megabytes = _wait(job)
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if job.returncode:
            raise subprocess.SubprocessError(f"{command} failed:\n{errors.read()[-2000:]}")
        return Timing(seconds, megabytes, output.read())


def _wait(job: psutil.Popen) -> float:
    most, ended = 0.0, os.pidfd_open(job.pid)
    while not select.select([ended], [], [], 0.5)[0]:
        with contextlib.suppress(psutil.Error):
            most = max(most, sum(p.memory_info().rss for p in (job, *job.children(True))) / 2**20)
    os.close(ended)
    return most


def typical(measure: Callable[..., T], *arguments: object) -> T:
    """The median of three runs."""
    return statistics.median_low(measure(*arguments) for _ in range(3))


@dataclass(frozen=True)
class Line:
    """A slow peer's time for any class, extended from two small ones."""

    start: float
    each: float

    @classmethod
    def through(cls, seconds_for: Callable[[int], float], few: int, more: int) -> "Line":
        first = seconds_for(few)
        each = (seconds_for(more) - first) / (more - few)
        return cls(first - few * each, each)

    def at(self, students: int) -> float:
        return self.start + students * self.each


def totals(course: Path, assignment: str) -> dict[str, float | None]:
    grades = json.loads(run(course, "fairmark", "grades", assignment, "--json").output)
    return {grade["student"]: grade["score"] for grade in grades}


def confirm(found: object, wanted: object, what: str) -> None:
    if found != wanted:
        raise SystemExit(f"{what} is wrong, so its time means nothing.")


def shown(seconds: float) -> str:
    if seconds < 0.1:
        return f"{seconds * 1000:.3g} ms"
    return f"{seconds:,.0f} s" if seconds >= 100 else f"{seconds:.3g} s"


def against(ours: float, theirs: float) -> list[str]:
    return [shown(ours), shown(theirs), f"**{theirs / ours:.3g}**"]


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """As Markdown, a row at a time, since rows are slow to come."""
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
