"""Tells what can be a student's id, and which Unix accounts may hand in under it."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fairmark.files.writing import is_safe_path
from fairmark.model.attempt import Attempt
from fairmark.model.course import Course
from fairmark.model.grade import LONGEST_FIELD

if TYPE_CHECKING:  # grading starts its workers before SQLAlchemy loads
    from fairmark.records.gradebook import Gradebook

_LONGEST_HUB_ACCOUNT = 25


def is_student_id(text: str) -> bool:
    """Return whether an id can name a folder, and fits the gradebook."""
    name = text if os.sep == "\\" else text.replace("\\", "_")  # a domain's users are DOM\kim
    fits = len(text) <= LONGEST_FIELD and is_safe_path(name) and len(text.encode()) <= 255
    return fits and "/" not in text and not text.startswith(".")


def hub_account(student: str) -> str:
    """Return the Unix account that The Littlest JupyterHub makes for this student."""
    name = f"jupyter-{student.lower()}"  # JupyterHub's user names are in lower case
    if len(name) <= _LONGEST_HUB_ACCOUNT:
        return name
    return f"{name[: _LONGEST_HUB_ACCOUNT + 1]}-{hashlib.sha256(name.encode()).hexdigest()[:5]}"


def login_of(student: str, attempts: Iterable[Attempt]) -> str:
    """Return the student's name in the exchange, which decides their own numbers."""
    account = hub_account(student)
    return account if any(a.entry.startswith(f"{account}+") for a in attempts) else student


def students_by_account(gradebook: "Gradebook", assignment: str) -> dict[str, str]:
    """Return the roster's ids by hub account.

    An account stays a student of its own if it is on the roster, fits two ids, or already has
    work on the assignment under its name, which may have been marked.
    """
    roster = gradebook.roster()
    accounts = {student: hub_account(student) for student in roster}
    shared = [name for name, count in Counter(accounts.values()).items() if count > 1]
    kept = {*roster, *shared, *gradebook.submitters(assignment)}
    return {name: student for student, name in accounts.items() if name not in kept}


def is_staff(course: Course, owner: int) -> bool:
    """Return whether the user is root, the one grading, or the one who owns the course's folder."""
    return owner in (0, os.geteuid()) or owner == course.root.stat().st_uid


def impostor(course: Course, student: str, owner: int) -> str | None:
    """Return the name of a file's owner, if they may not act under the student's name."""
    import pwd  # not on Windows, which has no exchange either

    if is_staff(course, owner) or not course.option("ExchangeCollect", "check_owner", True):
        return None
    try:
        name = pwd.getpwuid(owner).pw_name
    except KeyError:
        return f"with id {owner}"
    return None if name in (student, hub_account(student)) else name
