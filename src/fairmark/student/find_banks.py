"""Finds the practice banks that a student has."""

import os
from collections.abc import Iterator
from pathlib import Path

from fairmark.model.course import Settings
from fairmark.model.wording import natural_order

_DEPTH, _MOST_FOLDERS = 3, 2000
_NOT_THEIRS = {"submitted", "autograded", "feedback", "node_modules", "site-packages"}


def find_banks(folder: Path, course_practice: Path | None = None) -> dict[str, Path]:
    """Return banks by topic. The course's directory wins, then the nearest `practice` folder."""
    folder = folder.resolve()
    in_course = [home / Settings.practice_directory for home in (folder, *folder.parents)]
    beside = [home / "practice" for home in (folder.parent, *_subfolders(folder.parent))]
    beneath = [home / "practice" for home in _beneath(folder)]
    banks: dict[str, Path] = {}
    for place in filter(None, [course_practice, *in_course, *beneath, *beside]):
        for path in sorted(place.glob("*.yaml")) if os.path.isdir(place) else ():
            if not path.name.startswith("."):
                banks.setdefault(path.stem, path)
    return {topic: banks[topic] for topic in sorted(banks, key=natural_order)}


def _beneath(folder: Path) -> Iterator[Path]:
    level = [folder]
    for _ in range(_DEPTH):
        yield from level
        level = [child for parent in level for child in _subfolders(parent)][:_MOST_FOLDERS]
    yield from level


def _subfolders(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            names = sorted(entry.name for entry in entries if entry.is_dir())[:_MOST_FOLDERS]
    except OSError:
        return []
    return [folder / name for name in names if name[0] != "." and name not in _NOT_THEIRS]
