"""Grades submissions one after another, in a process with a judge and a worker of its own."""

import contextlib
import errno
import functools
import gc
import os
import pickle
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, TYPE_CHECKING

from fairmark.engine.launchers import Launcher, launcher_for
from fairmark.engine.sandbox.scratch import lay_out
from fairmark.engine.sandbox.temp_folder import no_room
from fairmark.model.assignment import Assignment, Carried
from fairmark.model.errors import FairmarkError
from fairmark.model.result import Result
from fairmark.model.submission import Submission

if TYPE_CHECKING:
    from fairmark.engine.grader import Grader
    from fairmark.engine.judge.session import Judge

Send = Callable[[Result | FairmarkError | None], None]


def main() -> None:
    """Read an Assignment and answer None when ready, then a Result for each Submission."""
    gc.disable()  # until the imports are done, which make no garbage
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)  # a check may print, or read
    os.dup2(null, 1)

    def send(reply: Result | FairmarkError | None) -> None:
        pickle.dump(reply, replies)
        replies.flush()

    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        try:
            assignment, shares_setup = pickle.load(orders)
            launcher = launcher_for(assignment, shares_setup=shares_setup)
            with contextlib.closing(launcher):
                _open(
                    assignment,
                    launcher,
                    functools.partial(_serve, assignment, launcher, orders, send),
                )
        except FairmarkError as error:
            send(error)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            send(no_room(Path(tempfile.gettempdir())))
    os._exit(0)


def _open(
    assignment: Assignment, launcher: Launcher, serve: Callable[["Judge | None"], None]
) -> None:
    """Call `serve` with a judge, if there are hidden checks. It loads as the worker warms up."""
    carried = assignment.carried
    root, checks = _unpack(carried, launcher) if carried else (assignment.root, assignment.checks)
    if not (checks and any(checks.rglob("*.py"))):
        serve(None)
        return
    from fairmark.engine.judge.session import Judge

    files = launcher.home / "files"
    files.mkdir()
    lay_out(files, assignment.solution_files)
    os.chdir(root)
    Judge(serve, assignment).serve(checks, files)


def _unpack(carried: Carried, launcher: Launcher) -> tuple[Path, Path]:
    """Write the checks into the grader's own folder, which student code can't open."""
    top = launcher.home / "course"
    (top / carried.root).mkdir(parents=True)
    lay_out(top, carried.files)
    return top / carried.root, top / carried.checks


def _serve(
    assignment: Assignment, launcher: Launcher, orders: IO[bytes], send: Send, judge: "Judge | None"
) -> None:
    from fairmark.engine.confinement_probe import prove_confinement
    from fairmark.engine.executor import Executor
    from fairmark.engine.grader import Grader

    executor = Executor(assignment, launcher)
    if judge:
        executor.use_judge(judge)
    if assignment.confinement.enabled:
        prove_confinement(launcher, assignment.confinement)
    grader = Grader(assignment, executor)
    gc.freeze()
    gc.enable()
    send(None)
    while True:
        send(_graded(pickle.load(orders), grader, launcher))


def _graded(submission: Submission, grader: "Grader", launcher: Launcher) -> Result:
    """Grade a submission: twice if its worker was killed, as a watchdog may have done that."""
    killed = launcher.killed_workers
    for _ in range(2):
        try:
            result = grader.grade(submission)
        finally:
            launcher.retire()
        if launcher.killed_workers == killed:
            break
    return result


if __name__ == "__main__":
    main()
