"""Gives one student's files the names and places that they had on the student's machine."""

import io
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from pathlib import PurePosixPath

from fairmark.lms.canvas_files import earlier_names
from fairmark.lms.download_formats import LmsSubmission
from fairmark.lms.zip_files import ZipMember, members_of
from fairmark.model.course import MB, Course
from fairmark.model.errors import FairmarkError, LeftOutError
from fairmark.model.lms_ids import System
from fairmark.model.submission import CHECKPOINTS, Note
from fairmark.services.collect.left_out_files import LeftOut
from fairmark.services.collect.read_work_folder import (
    ignored_in_work,
    is_storable,
    is_upload_ignored,
)

_MOST_ZIPS_DEEP = 2
_MOST_LISTED = 50  # times the limit on files: a virtual environment fits, and a flood doesn't


def unpack(
    course: Course, expected: Collection[str], system: System, submission: LmsSubmission
) -> tuple[dict[str, bytes], list[Note]]:
    """Return the files, and notes on those left out. `expected` are the assignment's own."""
    unpacker = _Unpacker(course, expected)
    unpacker.take(submission.files)
    if system == "Canvas":
        unpacker.undo_renaming([name for name, _ in submission.files])
    return unpacker.files, unpacker.left_out.notes()


class _Unpacker:
    """Unpacks one submission, within the limits of a folder in submitted/."""

    def __init__(self, course: Course, expected: Collection[str]) -> None:
        self._limits, self._expected = course.limits, expected
        self._is_ignored = partial(is_upload_ignored, patterns=ignored_in_work(course))
        self._bytes_left = course.limits.submission_mb * MB
        self._folders: set[str] = set()
        self.left_out = LeftOut()
        self.files: dict[str, bytes] = {}

    def take(self, members: Iterable[tuple[str, ZipMember]], depth: int = 0) -> None:
        wanted = [(name, member) for name, member in members if not self._is_ignored(name)]
        for name, member in sorted(wanted, key=lambda pair: _priority(pair[0])):
            try:
                self._check_room(name)
                data = self._read(member)
                if inner := self._work_inside(name, data, depth, is_alone=len(wanted) == 1):
                    self.take(inner, depth + 1)
                else:
                    self._keep(name, data)
            except LeftOutError as reason:
                if CHECKPOINTS not in name:
                    self.left_out.add(name, reason)

    def undo_renaming(self, uploads: Sequence[str]) -> None:
        """Rename Canvas's `utils-1.py` to `utils.py`, where the work plainly means that."""
        code = [data for name, data in self.files.items() if name.endswith((".ipynb", ".py"))]
        for name in filter(self.files.__contains__, uploads):
            names = [name, *earlier_names(name)]
            # No module can be imported under a name with a hyphen.
            otherwise = names[-1] if name.endswith(".py") else name
            meant = next((n for n in names if names[1:] and self._is_meant(n, code)), otherwise)
            if not (meant in self.files or meant in self._folders or self._is_ignored(meant)):
                self.files[meant] = self.files.pop(name)

    def _is_meant(self, name: str, code: Sequence[bytes]) -> bool:
        is_data = not name.endswith(".ipynb")
        return name in self._expected or (is_data and any(name.encode() in text for text in code))

    def _check_room(self, name: str) -> None:
        if not is_storable(name):
            raise LeftOutError("its name leads outside the folder, is too long, or is not text")
        if name.count("/") > self._limits.nesting:
            raise LeftOutError(f"it is more than {self._limits.nesting} folders deep")
        folders = _folders_of(name)
        if name in self.files or name in self._folders or any(f in self.files for f in folders):
            raise LeftOutError("another file has its name")
        entries = len(self.files) + len(self._folders) + len(folders - self._folders)
        if entries >= self._limits.submission_files:
            raise LeftOutError(f"there are more than {self._limits.submission_files} files")

    def _read(self, member: ZipMember) -> bytes:
        size = member.info.file_size
        if self._bytes_left < size <= self._limits.file_mb * MB:
            raise LeftOutError(f"the submission is larger than {self._limits.submission_mb} MB")
        data = member.read(self._limits.file_mb)
        self._bytes_left -= size
        return data

    def _work_inside(
        self, name: str, data: bytes, depth: int, *, is_alone: bool
    ) -> list[tuple[str, ZipMember]]:
        """List the members of a student's own zip, unless it is data for their code to open."""
        if not name.lower().endswith(".zip") or name in self._expected:
            return []
        if depth >= _MOST_ZIPS_DEEP:
            raise LeftOutError(f"it is inside {depth} other zip files")
        if data.count(b"PK\1\2") > _MOST_LISTED * self._limits.submission_files:
            raise LeftOutError(f"it holds more than {self._limits.submission_files} files")
        try:
            members = members_of(io.BytesIO(data))
        except FairmarkError as error:
            raise LeftOutError("it is not a whole zip file") from error
        if not (is_alone or any(self._is_work(member.name) for member in members)):
            return []
        folder = name[: name.rfind("/") + 1]
        if any(folder + member.name in self.files for member in members):
            folder = f"{name[:-4]}/"
        return [(folder + member.name, member) for member in members]

    def _is_work(self, name: str) -> bool:
        return name.endswith((".ipynb", ".py")) or name in self._expected

    def _keep(self, name: str, data: bytes) -> None:
        self.files[name] = data
        self._folders |= _folders_of(name)


def _folders_of(name: str) -> set[str]:
    return set(map(str, PurePosixPath(name).parents[:-1]))


def _priority(name: str) -> tuple[bool, bool, int, str]:
    """Return a sort key that puts notebooks first, then the shallowest, so limits cost no marks."""
    return CHECKPOINTS in name, not name.endswith(".ipynb"), name.count("/"), name
