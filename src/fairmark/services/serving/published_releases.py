"""Reads what is published, and reads it again only after the next release."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from fairmark.authoring.loading import assignment_names
from fairmark.bridge.exchange_notes import read_release
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.notebook.edition_files import is_released_notebook, read_moves
from fairmark.student.update_folder import edition_named


@dataclass(frozen=True)
class PublishedRelease:
    """A release as it was published. Its files include the table of everyone's numbers."""

    files: Mapping[str, bytes]
    editions: Mapping[str, str | None]
    moves: Mapping[str, Any]


def released_names(course: Course) -> list[str]:
    return [name for name in assignment_names(course) if course.published(name).is_dir()]


def published(course: Course, name: str) -> PublishedRelease:
    if name not in (names := released_names(course)):
        others = f" These are: {', '.join(names)}." if names else ""
        raise FairmarkError(f"No assignment {name} is released.{others}")
    return _read(course.published(name), course.ignore, file_stamp(course.published(name)))


def file_stamp(path: Path) -> tuple[int, int] | None:
    """Return something that changes when the file or folder is written or replaced."""
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_ctime_ns


@lru_cache(maxsize=64)
def _read(folder: Path, ignore: tuple[str, ...], stamp: object) -> PublishedRelease:
    files = read_release(folder, ignore)
    editions = {n: edition_named(data) for n, data in files.items() if is_released_notebook(n)}
    return PublishedRelease(files, editions, read_moves(files))
