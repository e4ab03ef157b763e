"""Says where nbgrader's `fetch_feedback` looks for a page. A contract test holds it to nbgrader."""

import hashlib
from pathlib import Path

from fairmark.model.course import Course

PAGE_MODE = 0o644


def has_exchange(course: Course) -> bool:
    return bool(course.id) and not course.plugin_refusal and (course.exchange / course.id).is_dir()


def open_outbox(course: Course) -> None:
    """Make the feedback folder. Students can't list it, so only a page's name opens the page."""
    folder = outbox(course)
    mode = 0o2771 if course.is_group_shared else 0o711
    folder.mkdir(mode, exist_ok=True)
    if folder.stat().st_mode & 0o777 != mode & 0o777:  # a colleague may own it
        folder.chmod(mode)


def address(course: Course, secret: bytes, notebook: str) -> Path:
    """Return where a page lies. `notebook` is the student's name for it, without .ipynb."""
    return outbox(course) / f"{hashlib.md5(secret + notebook.encode()).hexdigest()}.html"


def score_address(course: Course, page: bytes) -> Path:
    """Return where the page's score lies as JSON. Only someone who has the page can name it."""
    return outbox(course) / f"{hashlib.sha256(page).hexdigest()}.json"


def outbox(course: Course) -> Path:
    return course.exchange / course.id / "feedback"
