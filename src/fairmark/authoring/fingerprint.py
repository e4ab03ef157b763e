"""A digest of all that decides an assignment's marks, so that `grade` redoes what changed."""

import hashlib
import re
from collections.abc import Collection, Iterator
from dataclasses import astuple
from importlib.metadata import version
from pathlib import Path

from fairmark.authoring.cache import cached, json_digest
from fairmark.files.decoding import decode
from fairmark.files.listing import walk
from fairmark.model.assignment import Assignment
from fairmark.model.course import Course
from fairmark.notebook.question_selection import draw_of

# Known answers decide no mark, and the table of variants stands for variants.py.
_NOT_CHECKS = ("answers.py", "variants.py", "__pycache__", ".*", "*~")
_FILE_NAME = re.compile(r"""["']([\w./-]{1,200}\.\w{1,8})["']""")


def fingerprint(course: Course, assignment: Assignment, all_names: Collection[str]) -> str:
    """Return a digest of the source, the checks, the data, the limits and each edition's keys."""
    cells: list[object] = [
        (m.name, c.kind, c.role, c.source, c.released, c.grade_id, c.points, c.tags, c.question)
        for m in assignment.masters
        for c in m.cells
    ]
    cells += [(e.id, e.questions, e.decisions) for e in assignment.editions]
    cells += filter(None, map(draw_of, assignment.masters))
    checks = check_files(course, assignment, all_names)
    used = {course.relative(path): path.read_bytes() for path in checks}
    data = [_folder_digest(course, folder) for folder in assignment.confinement.readable]
    shipped: list[object] = [assignment.files, assignment.starter_files, assignment.variants]
    shipped += filter(
        None, (assignment.originals, assignment.ignored_stderr, assignment.solved_files)
    )
    return json_digest(
        [version("fairmark"), cells, shipped, used, data, astuple(assignment.limits)]
    )


def check_files(course: Course, assignment: Assignment, all_names: Collection[str]) -> list[Path]:
    """Return the hidden checks, and every file of the course that they are known to use."""
    checks = list(_among_checks(assignment, all_names))
    return [*checks, *_named(course, checks)]


def _among_checks(assignment: Assignment, names: Collection[str]) -> Iterator[Path]:
    """Yield the assignment's own checks, and what lies beside them for all assignments."""
    if assignment.checks is not None:
        yield from filter(Path.is_file, walk(assignment.checks, _NOT_CHECKS))
        yield from filter(Path.is_file, walk(assignment.checks.parent, (*_NOT_CHECKS, *names)))


def _named(course: Course, checks: list[Path]) -> Iterator[Path]:
    """Yield files elsewhere in the course whose names the checks spell out."""
    texts = [decode(path.read_bytes()).text for path in checks if path.suffix == ".py"]
    for name in {name.lstrip("./") for text in texts for name in _FILE_NAME.findall(text)}:
        yield from filter(Path.is_file, (course.root / name, course.root / "course_data" / name))


def _folder_digest(course: Course, folder: Path) -> str:
    """Return a digest of a data folder, which is read again only after it has been touched."""
    files = [path for path in walk(folder, course.ignore) if path.is_file()]
    stamps = [(str(path), (s := path.stat()).st_size, s.st_ctime_ns) for path in files]

    def read() -> str:
        return json_digest({str(path.relative_to(folder)): _file_digest(path) for path in files})

    return str(cached(course, json_digest(stamps), read))


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
