"""Copies a release to the exchange, whole and with its due date.

c.ExchangeFactory.release_assignment = "fairmark.bridge.publishing.Publish"
"""

import fairmark.bridge.faster_loading  # noqa: F401  # isort: skip

import shutil
import stat
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.exchange.default import ExchangeReleaseAssignment

from fairmark.bridge.config import load_course
from fairmark.bridge.exchange_notes import DUE_FILE, KEYS, Notice, due_note, post_notice
from fairmark.bridge.permissions import close_course
from fairmark.files.listing import read_folder
from fairmark.files.writing import replace_folder
from fairmark.model.course import Course


class Publish(ExchangeReleaseAssignment):  # type: ignore[misc]
    # Fairmark's commands set these. Under nbgrader's, the plugin reads the course itself.
    course: Course | None = None
    source: Path | None = None
    due: datetime | None = None

    def ensure_root(self) -> None:
        """Make the root, with the sticky bit: everyone writes there, and could move a course."""
        root = Path(self.root)
        if not root.exists():
            root.mkdir(parents=True)
            root.chmod(0o777 | (stat.S_ISGID if self.coursedir.groupshared else 0))
        super().ensure_root()
        mode = stat.S_IMODE(root.stat().st_mode)
        try:
            if not mode & stat.S_ISVTX:
                root.chmod(mode | stat.S_ISVTX)
        except OSError:
            self.log.warning(
                "Any user can move or replace your course in the exchange. "
                "Ask its owner to run: chmod +t %s",
                root,
            )

    def init_dest(self) -> None:
        super().init_dest()
        inbound = Path(self.inbound_path)
        if not self.coursedir.groupshared:  # where colleagues, too, may remove submissions
            inbound.chmod(stat.S_IMODE(inbound.stat().st_mode) | stat.S_ISVTX)
        self.ensure_directory(inbound.with_name(KEYS), stat.S_IMODE(inbound.stat().st_mode))

    def copy_files(self) -> None:
        """Copy the release. Until it opens it stays in the course, as all read the exchange."""
        target, name = Path(self.dest_path), self.coursedir.assignment_id
        if target.is_dir() and not self.force:
            self.fail(f"Destination already exists, add --force to overwrite: {target}")
        files = read_folder(self.source or Path(self.src_path), self.coursedir.ignore)
        course, due = (self.course, self.due) if self.course else self._prepare()
        if due:
            files[DUE_FILE] = due_note(due)
        is_held = course.rules(name).is_held(datetime.now(UTC))
        place, other = (course.held(name), target) if is_held else (target, course.held(name))
        replace_folder(place, files, self.coursedir.groupshared)
        if other.is_dir():
            shutil.rmtree(other)
        post_notice(course, name, Notice(course.rules(name), due, is_held))
        if is_held and not course.rules(name).minutes:
            self.log.warning(
                "%s is not open yet, so only its rules are in the exchange. Run `fairmark publish` "
                "once it opens, or leave `fairmark publish --wait` running.",
                name,
            )
        self.log.info("Released as: %s %s", self.coursedir.course_id, name)

    def _prepare(self) -> tuple[Course, datetime | None]:
        """Close the course and read the due date, as `fairmark release` would have."""
        course = replace(
            load_course(Path(self.coursedir.root)),
            id=self.coursedir.course_id,
            db_url=self.coursedir.db_url,
            exchange=Path(self.root),
        )
        for note in close_course(course):
            self.log.warning("%s", note)
        if course.sqlite_file and not course.sqlite_file.exists():
            return course, None
        with suppress(MissingEntry), Gradebook(course.db_url, course.id) as gradebook:
            due = gradebook.find_assignment(self.coursedir.assignment_id).duedate
            return course, due.replace(tzinfo=UTC) if due else None
        return course, None
