"""Drives nbgrader's exchange for a course, whatever the working directory."""

import fairmark.bridge.faster_loading  # noqa: F401  # isort: skip

import contextlib
import copy
import logging
import os
import shutil
from collections.abc import Iterator
from datetime import UTC, datetime
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import ExchangeError, ExchangeFactory
from nbgrader.utils import get_username
from traitlets import TraitError
from traitlets.config import Config

from fairmark.bridge.exchange_notes import SentAttempt, note_attempt
from fairmark.bridge.fetching import Fetch, FetchOwnFeedback
from fairmark.bridge.permissions import close_to_classmates
from fairmark.bridge.publishing import Publish
from fairmark.files.listing import notebook_paths
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.submission import SECRET
from fairmark.student.update_folder import Fetched

_TIMESTAMP = "%Y-%m-%d %H:%M:%S.%f %Z"


def login() -> str:
    try:
        return str(get_username())
    except (OSError, KeyError) as error:
        raise FairmarkError(
            "Can't tell who you are. Set c.CourseDirectory.student_id in nbgrader_config.py."
        ) from error


class Exchange:
    """nbgrader's exchange, for one user. A student's assignments are fetched into `home`."""

    def __init__(self, course: Course, student: str = "*", home: Path | None = None) -> None:
        if course.plugin_refusal:
            raise FairmarkError(course.plugin_refusal)
        self._course, self._student = course, student
        self._config = _config(course, student, home or course.root)
        self._is_absent = not os.path.exists(course.exchange)  # until the first release
        self._warnings = BufferingHandler(capacity=10_000)
        self._log = logging.Logger(__name__, logging.WARNING)  # one each, for threads
        self._log.addHandler(self._warnings)

    @property
    def warnings(self) -> tuple[str, ...]:
        """nbgrader's warnings, less that on notebooks, which counts checkpoints as extra."""
        messages = (record.getMessage() for record in self._warnings.buffer)
        return tuple(text for text in messages if not text.startswith("Possible missing"))

    def prepare(self) -> None:
        """Make the exchange's folder, without which the formgrader offers no Release button."""
        with self._plugin("ReleaseAssignment", "*") as plugin:
            if isinstance(plugin, Publish):
                plugin.ensure_root()

    def publish(self, name: str, due: datetime | None, source: Path | None = None) -> None:
        """Publish the files in `source`, or else those in release/."""
        with self._plugin("ReleaseAssignment", name, force=True) as plugin:
            plugin.course, plugin.due, plugin.source = self._course, due, source
            plugin.start()

    def released(self) -> list[dict[str, Any]]:
        if self._is_absent:
            return []
        with self._plugin("List", "*") as plugin:
            return list(plugin.start())

    def submitted(self, name: str) -> list[dict[str, Any]]:
        """Return the student's own record of what they handed in, oldest first."""
        with self._plugin("List", name, cached=True) as plugin:
            return [attempt for entry in plugin.start() for attempt in entry["submissions"]]

    def fetch(self, name: str) -> Fetched:
        with self._plugin("FetchAssignment", name, replace_missing_files=True) as plugin:
            plugin.start()
            return plugin.fetched if isinstance(plugin, Fetch) else Fetched(Path(plugin.dest_path))

    def cache(self) -> Path:
        """Return where the student's own records are kept."""
        with self._plugin("List", "*") as plugin:
            return Path(plugin.cache)

    def fetch_feedback(self, name: str) -> None:
        with self._plugin("FetchFeedback", name) as plugin:
            plugin.start()

    def submit(self, name: str) -> datetime:
        with self._plugin("Submit", name) as plugin:
            if hasattr(plugin, "cache"):
                Path(plugin.cache, plugin.coursedir.course_id).mkdir(0o700, True, True)
            try:
                plugin.start()
            except OSError as error:
                _withdraw_half(plugin)
                if isinstance(error, shutil.Error):
                    raise FairmarkError(_uncopied(*error.args[0][0])) from error
                raise
            if hasattr(plugin, "assignment_filename"):
                sent = Path(plugin.inbound_path, plugin.assignment_filename)
                close_to_classmates(sent)
                notebooks = [path.stem for path in notebook_paths(sent)]
                secret = (sent / SECRET).read_text()
                attempt = SentAttempt(name, plugin.timestamp, secret, notebooks)
                note_attempt(self._course, self._student, attempt)
            return datetime.strptime(plugin.timestamp, _TIMESTAMP).replace(tzinfo=UTC)

    @contextlib.contextmanager
    def _plugin(self, kind: str, name: str, **settings: Any) -> Iterator[Any]:
        config = self._config
        try:
            coursedir = CourseDirectory(config=config, assignment_id=name)
            create = getattr(ExchangeFactory(config=config), kind)
            access = Authenticator(config=config)
            yield create(coursedir=coursedir, authenticator=access, log=self._log, **settings)
        except (ExchangeError, OSError, RuntimeError, TraitError) as error:
            raise FairmarkError(
                f"The exchange at {config.Exchange.root} says: {str(error).rstrip('.')}. "
                "Mend that, or check c.Exchange.root in nbgrader_config.py."
            ) from error


def _config(course: Course, student: str, home: Path) -> Config:
    config = Config(copy.deepcopy(course.config))
    config.CourseDirectory.update(
        root=str(course.root), course_id=course.id, db_url=course.db_url, student_id=student
    )
    config.Exchange.update(root=str(course.exchange), assignment_dir=str(home))
    config.Exchange.update(timezone="UTC", timestamp_format=_TIMESTAMP)  # others are misread
    if config.Exchange.get("cache"):
        config.Exchange.cache = str(course.root / config.Exchange.cache)
    config.ExchangeSubmit.add_random_string = True  # all that hides a submission from classmates
    config.ExchangeFactory.setdefault("fetch_assignment", Fetch)
    config.ExchangeFactory.setdefault("fetch_feedback", FetchOwnFeedback)
    config.ExchangeFactory.setdefault("release_assignment", Publish)
    return config


def _uncopied(source: str, target: str, reason: str) -> str:
    """Return what to say of the first file at which a copy failed."""
    if os.path.islink(source) and not os.path.exists(source):
        return (
            f"{source} is a link to {os.readlink(source)}, which does not exist, so nothing was "
            "submitted. Delete the link or mend it, and submit again."
        )
    return (
        f"{source} can't be copied, so nothing was submitted: {reason}. "
        "Mend that or move it out of the folder, and submit again."
    )


def _withdraw_half(plugin: Any) -> None:
    """Remove a copy that stopped part of the way, or it would count as the latest attempt."""
    if hasattr(plugin, "assignment_filename"):
        sent = Path(plugin.inbound_path, plugin.assignment_filename)
        if not (sent / SECRET).exists():
            shutil.rmtree(sent, ignore_errors=True)
