"""Finds the files in a folder, and the names that a path's pattern matches."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path

ANY = "\0"  # stands for a name in a path given to `matching`


def walk(folder: Path, ignore: Iterable[str] = ()) -> Iterator[Path]:
    """Yield the files and links beneath `folder`, in a fixed order. No link is followed."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if any(fnmatch(entry.name, pattern) for pattern in ignore):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from walk(Path(entry), ignore)
        else:
            yield Path(entry)


def notebook_paths(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.ipynb") if not path.name.startswith("."))


def matching(pattern: Path) -> list[str]:
    """Return each name that, in place of every ANY in the pattern, gives a path that exists."""
    head, *rest = str(pattern).split(ANY)
    shape = re.compile(re.escape(head) + "(.+)" + r"\1".join(map(re.escape, rest)), re.DOTALL)
    paths = glob.glob("*".join(map(glob.escape, (head, *rest))))
    return [match[1] for path in paths if (match := shape.fullmatch(path))]


def read_folder(folder: Path, ignore: Iterable[str] = ()) -> dict[str, bytes]:
    files = filter(Path.is_file, walk(folder, ignore))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
