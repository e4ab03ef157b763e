"""Keeps every attempt's files, so that each can be graded again whatever became of its source."""

import shutil
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from fairmark.model.course import Course

Files = Mapping[str, bytes]


def zip_work(target: Path | BinaryIO, files: Files) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)


def unzip_work(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class Archive:
    """Keeps one zip file for each distinct set of files, named by its digest."""

    def __init__(self, course: Course, assignment: str) -> None:
        # The dot hides it from nbgrader, which takes every other folder there for a student.
        self.folder = course.root / course.steps["submitted"] / ".attempts" / assignment

    def path(self, digest: str) -> Path:
        return self.folder / f"{digest}.zip"

    def is_empty(self) -> bool:
        return next(self.folder.glob("*.zip"), None) is None

    @contextmanager
    def locked(self, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Let one process at a time collect and grade the assignment. A kill frees the lock."""
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.folder / "lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            on_wait()
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def keep(self, digest: str, files: Files) -> None:
        """Store an attempt's files, if they are new. Call it under the lock."""
        path, unfinished = self.path(digest), self.folder / "unfinished"
        if not path.exists():
            zip_work(unfinished, files)
            unfinished.replace(path)

    def keep_copy(self, digest: str, zipped: Path) -> None:
        """Store files that are zipped already. Call it under the lock."""
        Path(shutil.copyfile(zipped, self.folder / "unfinished")).replace(self.path(digest))

    def load(self, digest: str) -> Files | None:
        """Return the files, or None if they are gone or damaged, until collected again."""
        try:
            return unzip_work(self.path(digest))
        except FileNotFoundError:
            return None
        except zipfile.BadZipFile:
            self.path(digest).unlink()
            return None
