"""Keeps the work that the course server has given a receipt for.

Each submission is one zip file, whose name says when it came. So a receipt waits for neither the
gradebook nor the grader, and `fairmark grade` finds the work whether or not the server runs.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from fairmark.files.writing import durable_file
from fairmark.model.course import Course
from fairmark.services.collect.attempt_archive import unzip_work, zip_work
from fairmark.services.collect.read_work_folder import digest_of

_TIME = "%Y%m%dT%H%M%S.%fZ"


@dataclass(frozen=True)
class ReceivedWork:
    path: Path
    when: datetime
    digest: str

    def files(self) -> dict[str, bytes]:
        return unzip_work(self.path)


class Received:
    """The work on one assignment that the course server has given receipts for."""

    def __init__(self, course: Course, assignment: str) -> None:
        self._folder = course.served / "work" / assignment

    def students(self) -> set[str]:
        return {student for student in _names(self._folder) if self.of(student)}

    def of(self, student: str) -> list[ReceivedWork]:
        """Return a student's work, earliest first."""
        folder = self._folder / student
        names = [(name, *name.removesuffix(".zip").split("+")) for name in _names(folder)]
        return [
            ReceivedWork(folder / name, datetime.fromisoformat(when), digest)
            for name, when, digest in sorted(parts for parts in names if len(parts) == 3)
        ]

    def repeated(self, student: str, files: Mapping[str, bytes]) -> ReceivedWork | None:
        """Return the student's last work if it is these very files, as when Submit is retried."""
        last = self.of(student)[-1:]
        return last[0] if last and last[0].digest == digest_of(files) else None

    def add(self, student: str, files: Mapping[str, bytes], when: datetime) -> ReceivedWork:
        """Store the work. Once this returns, it outlives a power cut."""
        folder, digest = self._folder / student, digest_of(files)
        path = folder / f"{when.astimezone(UTC):{_TIME}}+{digest}.zip"
        with durable_file(path) as file:
            zip_work(file, files)
        return ReceivedWork(path, when, digest)


def _names(folder: Path) -> list[str]:
    with suppress(FileNotFoundError, NotADirectoryError):
        return [name for name in os.listdir(folder) if not name.startswith(".")]
    return []
