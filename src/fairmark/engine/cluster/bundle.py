"""Packs an assignment for a machine that has none of the course's files."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from fairmark.engine.early_imports import instructors_imports
from fairmark.files.listing import walk
from fairmark.model.assignment import Assignment, Carried
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError


@dataclass(frozen=True)
class Bundle:
    assignment: Assignment
    data_sizes: Mapping[str, int]  # of each file in the data folders, which don't travel
    libraries: tuple[str, ...]

    def refuse_unfit_machine(self) -> None:
        """Raise if this machine lacks something, which would look like each student's mistake."""
        for folder in self.assignment.confinement.readable:
            if not os.path.isdir(folder):
                raise FairmarkError(
                    f"c.Fairmark.data_folders lists {folder}, which is not there. "
                    "Mount or copy it to that path on every worker."
                )
        for path, size in self.data_sizes.items():
            if not os.access(path, os.R_OK) or os.path.getsize(path) != size:
                raise FairmarkError(
                    f"{path}, in c.Fairmark.data_folders, is missing or differs from yours. "
                    "Bring that folder up to date on every worker."
                )
        if missing := [name for name in self.libraries if not find_spec(name)]:
            raise FairmarkError(
                f"The notebooks import {', '.join(missing)}, which can't be found. "
                "Give every worker the Python packages that you grade with."
            )


def pack(course: Course, assignment: Assignment, check_files: Iterable[Path]) -> Bundle:
    """Pack the files in their relative places, since checks find their data that way."""
    imported = {name.partition(".")[0] for name in instructors_imports(assignment)}
    libraries = tuple(sorted(filter(find_spec, imported)))
    sizes = {str(path): path.stat().st_size for path in _data_files(course, assignment)}
    if assignment.checks:
        files = {_portable(path): path.read_bytes() for path in check_files}
        carried = Carried(files, _portable(course.root), _portable(assignment.checks))
        assignment = replace(assignment, carried=carried)
    return Bundle(assignment, sizes, libraries)


def _data_files(course: Course, assignment: Assignment) -> Iterator[Path]:
    for folder in assignment.confinement.readable:
        closed = {path for path in assignment.confinement.secret if folder in path.parents}
        for path in walk(folder, course.ignore):
            if path.is_file() and closed.isdisjoint((path, *path.parents)):
                yield path


def _portable(path: Path) -> str:
    return "/".join(Path(os.path.abspath(path)).parts[1:])
