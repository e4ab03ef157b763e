"""Writes the folders in which nbgrader's tools look for a student's work."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from fairmark.model.assignment import Assignment
from fairmark.model.attempt import Attempt
from fairmark.model.submission import TIMESTAMP
from fairmark.model.times import timestamp_text
from fairmark.services.collect.attempt_archive import Files


def write_autograded(
    folder: Path, assignment: Assignment, attempt: Attempt, graded: Files, handed_in: Files
) -> None:
    """Write the graded notebooks, among the files that they ran with."""
    notebooks = {f"{name}.ipynb": data for name, data in graded.items()}
    others = {name: data for name, data in handed_in.items() if not name.endswith(".ipynb")}
    _replace(folder, [_stamp(attempt), notebooks, assignment.files, others])


def has_autograded(folder: Path, assignment: Assignment) -> bool:
    return all((folder / master.file_name).is_file() for master in assignment.masters)


def write_submitted(folder: Path, attempt: Attempt, handed_in: Files) -> None:
    _replace(folder, [_stamp(attempt), handed_in])


def remove(folder: Path) -> None:
    if os.path.lexists(folder):
        aside = folder.with_name(f".{folder.name}.old")
        _delete(aside)
        folder.rename(aside)
        _delete(aside)


def _delete(path: Path) -> None:
    if path.is_symlink() or path.is_file():
        path.unlink()
    elif path.exists():
        shutil.rmtree(path)


def _stamp(attempt: Attempt) -> Files:
    return {TIMESTAMP: timestamp_text(attempt.submitted).encode()} if attempt.submitted else {}


def _replace(folder: Path, layers: Iterable[Files]) -> None:
    """Write the folder whole or not at all. Where names clash, the earlier layer wins."""
    staging = folder.with_name(f".{folder.name}.new")
    _delete(staging)
    staging.mkdir(parents=True)
    for layer in layers:
        for name, data in layer.items():
            path = os.path.join(staging, name)
            with suppress(FileExistsError, NotADirectoryError):
                if "/" in name:
                    os.makedirs(os.path.dirname(path), exist_ok=True)
                with open(path, "xb") as file:
                    file.write(data)
    remove(folder)
    staging.rename(folder)
