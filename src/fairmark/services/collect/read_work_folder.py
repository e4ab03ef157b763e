"""Reads a folder that a student controls: plain files of their own, within the course's limits."""

import fnmatch
import hashlib
import os
import re
import stat
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from pathlib import Path

from fairmark.files.decoding import decode
from fairmark.files.writing import is_safe_path
from fairmark.model.course import CONFIG_FILE, MB, Course
from fairmark.model.errors import LeftOutError
from fairmark.model.submission import (
    BEFORE_UPDATE,
    CHECKPOINTS,
    FETCHED,
    OTHER_VERSIONS,
    SECRET,
    TIMESTAMP,
    Note,
    is_checkpoint,
)
from fairmark.services.collect.left_out_files import LeftOut
from fairmark.services.collect.student_accounts import is_staff

# A link is not followed, and a pipe swapped in at the last moment can't make us wait.
_OPEN = sum(getattr(os, flag, 0) for flag in ("O_RDONLY", "O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
_NEVER = datetime.fromtimestamp(0, UTC)


@dataclass
class Contents:
    files: dict[str, bytes] = field(default_factory=dict)  # all but timestamp.txt
    stamp: str | None = None  # the text of timestamp.txt
    notes: list[Note] = field(default_factory=list)  # on what was left out
    digest: str = ""
    changed: datetime = _NEVER  # the last ctime, which unlike mtime its owner can't set back
    written: datetime = _NEVER  # the last mtime
    saved: datetime = _NEVER  # the last mtime of a file that Submit did not add


def digest_of(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(f"{name}\0{len(files[name])}\0".encode())
        digest.update(files[name])
    return digest.hexdigest()[:32]


def ignored_in_work(course: Course) -> list[str]:
    """Return the patterns of names that are no part of anyone's work.

    A config file would run with the instructor's rights on any command in its folder.
    """
    ignored = (*course.ignore, FETCHED, BEFORE_UPDATE, OTHER_VERSIONS, CONFIG_FILE)
    return [pattern for pattern in ignored if pattern != CHECKPOINTS]


def is_upload_ignored(name: str, patterns: Sequence[str]) -> bool:
    """Return whether to pass over an uploaded file, such as one that would date the work."""
    ignored = _any_of(*patterns, TIMESTAMP, SECRET)
    return any(map(ignored.match, name.split("/"))) or not _is_worth_taking(name)


def is_storable(name: str) -> bool:
    """Return whether an uploaded file's path is safe, and short enough for a file system."""
    return is_safe_path(name) and all(len(part.encode()) <= 255 for part in name.split("/"))


def read_handed_in(course: Course, folder: Path, owner: int | None = None) -> Contents:
    """Read a folder of work. With `owner`, other users' files are left out."""
    return _Reader(course, owner).read(folder)


class _Reader:
    def __init__(self, course: Course, owner: int | None) -> None:
        self._limits, self._owner = course.limits, owner
        # A student's own file is no secret from them, so it may have a backup's hard link.
        self._is_student_s = owner is not None and not is_staff(course, owner)
        self._ignored = _any_of(*ignored_in_work(course))
        self._entries_left = course.limits.submission_files
        self._bytes_left = course.limits.submission_mb * MB
        self._contents = Contents()
        self._left_out = LeftOut()

    def read(self, folder: Path) -> Contents:
        # Breadth first and notebooks first, so a forgotten virtual environment costs no marks.
        queue = deque([(str(folder), "")])
        while queue and self._entries_left >= 0:
            path, prefix = queue.popleft()
            try:
                queue += self._read_level(path, prefix)
            except (OSError, LeftOutError) as error:
                self._left_out.add(prefix or folder.name, error)
        return self._finished()

    def _finished(self) -> Contents:
        contents = self._contents
        contents.notes = self._left_out.notes()
        if self._entries_left < 0:
            text = f"Only the first {self._limits.submission_files} files were collected."
            contents.notes.append(Note(text, attention=True))
        if TIMESTAMP in contents.files:
            contents.stamp = decode(contents.files.pop(TIMESTAMP)[:200]).text
        contents.digest = digest_of(contents.files)
        return contents

    def _read_level(self, path: str, prefix: str) -> list[tuple[str, str]]:
        """Take a folder's files, and return its subfolders."""
        self._check(os.lstat(path), stat.S_IFDIR)
        if prefix.count("/") > self._limits.nesting:
            raise LeftOutError(f"it is more than {self._limits.nesting} folders deep")
        with os.scandir(path) as listing:
            entries = sorted(islice(listing, 50 * self._limits.submission_files), key=_priority)
        folders = []
        for entry in (entry for entry in entries if not self._ignored.match(entry.name)):
            self._entries_left -= 1
            if self._entries_left < 0:
                break
            if entry.is_dir(follow_symlinks=False):
                folders.append((entry.path, f"{prefix}{entry.name}/"))
            elif _is_worth_taking(prefix + entry.name):
                self._take(entry, prefix + entry.name)
        return folders

    def _take(self, entry: os.DirEntry[str], name: str) -> None:
        try:
            if not is_safe_path(name):
                raise LeftOutError("its name is too long, or is not plain text")
            if not entry.is_file(follow_symlinks=False):
                self._check(entry.stat(follow_symlinks=False), stat.S_IFREG)
            self._contents.files[name] = self._read_file(entry.path, name)
        except (OSError, LeftOutError) as error:
            if CHECKPOINTS not in name:
                self._left_out.add(name, error)

    def _read_file(self, path: str, name: str) -> bytes:
        with open(os.open(path, _OPEN), "rb") as file:
            status = os.fstat(file.fileno())
            self._check(status, stat.S_IFREG)
            self._check_size(status.st_size)
            data = file.read(status.st_size)
            self._check(os.fstat(file.fileno()), stat.S_IFREG)  # it may have changed meanwhile
        self._bytes_left -= len(data)
        if name not in (TIMESTAMP, SECRET):
            self._contents.saved = max(self._contents.saved, _written(status))
        return data

    def _check(self, status: os.stat_result, kind: int) -> None:
        contents = self._contents
        contents.changed = max(contents.changed, datetime.fromtimestamp(status.st_ctime, UTC))
        contents.written = max(contents.written, _written(status))
        if stat.S_ISLNK(status.st_mode):
            raise LeftOutError("it is a symbolic link")
        if stat.S_IFMT(status.st_mode) != kind:
            raise LeftOutError("it is not an ordinary file or folder")
        if kind == stat.S_IFREG and status.st_nlink > 1 and not self._is_student_s:
            raise LeftOutError("it is a hard link")
        if self._owner not in (None, status.st_uid):
            raise LeftOutError("it belongs to another user")

    def _check_size(self, size: int) -> None:
        if size > self._limits.file_mb * MB:
            raise LeftOutError(f"it is larger than {self._limits.file_mb} MB")
        if size > self._bytes_left:
            raise LeftOutError(f"the submission is larger than {self._limits.submission_mb} MB")


def _is_worth_taking(name: str) -> bool:
    return name.endswith(".ipynb") or not is_checkpoint(name)


def _written(status: os.stat_result) -> datetime:
    """Return the mtime, which its owner may have set to anything, capped by the ctime."""
    return datetime.fromtimestamp(max(0, min(status.st_mtime, status.st_ctime)), UTC)


@cache
def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)))


def _priority(entry: os.DirEntry[str]) -> tuple[bool, bool, bool, str]:
    name = entry.name
    return name not in (TIMESTAMP, SECRET), not name.endswith(".ipynb"), name == CHECKPOINTS, name
