"""Reads nbgrader_config.py as nbgrader would, without the two seconds of importing nbgrader."""

import contextlib
import os
import re
from pathlib import Path
from typing import get_args

from jupyter_core.paths import jupyter_config_path
from traitlets.config import Config
from traitlets.config.loader import LazyConfigValue, PyFileConfigLoader

from fairmark.bridge.run_course_code import call_in, failure_in, modules_in_reach
from fairmark.bridge.settings import read_settings, with_rules
from fairmark.model.course import CONFIG_FILE, Course, Step
from fairmark.model.errors import FairmarkError

# nbgrader's defaults; a contract test holds them to nbgrader's own.
_STRUCTURE = "{nbgrader_step}/{student_id}/{assignment_id}"
_IGNORE = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback"]
_EXCHANGE = "/usr/local/share/nbgrader/exchange"

_STUDENTS_FOLDERS = ("submitted", "autograded", "inbound")


def load_course(start: Path | None = None) -> Course:
    """Return the course that `start`, or the working directory, lies in."""
    home = _find_home((start or Path.cwd()).resolve())
    config = _read_config(home)
    directory = config.CourseDirectory
    root = (home / directory.get("root", ".")).resolve()
    ignore = directory.get("ignore", _IGNORE)
    settings, limits = read_settings(config)
    course = Course(
        root=root,
        id=directory.get("course_id", "").strip(),
        db_url=anchored(directory.get("db_url") or "sqlite:///gradebook.db", root),
        exchange=home / config.Exchange.get("root", _EXCHANGE),
        structure=directory.get("directory_structure", _STRUCTURE),
        steps={step: directory.get(f"{step}_directory", step) for step in get_args(Step)},
        ignore=tuple(ignore.get_value(_IGNORE) if isinstance(ignore, LazyConfigValue) else ignore),
        settings=settings,
        limits=limits,
        config=config,
    )
    return with_rules(course)


def _find_home(start: Path) -> Path:
    """Return the nearest folder with a config, but for any that a student handed in."""
    home = None
    for folder in reversed((start, *start.parents)):
        if home and folder.name in _STUDENTS_FOLDERS:
            break
        if os.path.isfile(folder / CONFIG_FILE):
            home = folder
    return home or start


def _read_config(home: Path) -> Config:
    """Run the config files in `home`, since they may name files from the working directory."""
    folders = (*map(Path, reversed(jupyter_config_path())), home)
    files = [folder / CONFIG_FILE for folder in folders if os.path.isfile(folder / CONFIG_FILE)]
    if Path.cwd() == home or not any(map(_can_see_files, files)):
        return _run(files)
    return call_in(home, _run, files)


def _can_see_files(file: Path) -> bool:
    with contextlib.suppress(OSError):  # running it says what is wrong
        code = re.sub(rb"(?m)^from nbgrader\b.*", b"", file.read_bytes())
        return bool(re.search(rb"\b(_*import_*|open|load_subconfig)\b", code))
    return False


def _run(files: list[Path]) -> Config:
    config = Config()
    for file in files:
        try:
            with modules_in_reach(file.parent):
                config.merge(PyFileConfigLoader(file.name, str(file.parent)).load_config())
        except Exception as error:
            failure = failure_in(file, error)
            raise FairmarkError(f"{failure} Mend it and run the command again.") from error
    return config


def anchored(db_url: str, root: Path) -> str:
    """Return the URL with any relative SQLite path taken from `root`, as nbgrader takes it."""
    path = db_url.removeprefix("sqlite:///")
    return db_url if path == db_url else f"sqlite:///{(root / path).resolve()}"
