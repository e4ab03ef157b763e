"""Reads an assignment's editions. `Gradebook.add_editions` stores them.

Grading needs them before it can start its workers, so this module loads SQLAlchemy only if it must.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Any

import msgspec

from fairmark.model.assignment import Edition
from fairmark.model.course import Course

_HAS_TABLE = "SELECT 1 FROM sqlite_master WHERE name = 'fairmark_edition'"
_RECORDS = "SELECT record FROM fairmark_edition WHERE assignment = :name ORDER BY number"


def stored_editions(course: Course, name: str) -> tuple[Edition, ...]:
    """Return the editions, earliest first."""
    return tuple(msgspec.json.decode(text, type=Edition) for (text,) in _rows(course, name))


def _rows(course: Course, name: str) -> Sequence[Any]:
    if (file := course.sqlite_file) and file.is_file():
        with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as db:
            has_table = db.execute(_HAS_TABLE).fetchall()
            return db.execute(_RECORDS, {"name": name}).fetchall() if has_table else []
    from sqlalchemy import text

    from fairmark.records.gradebook import Gradebook  # which also says what is wrong with a file

    with Gradebook(course, read_only=True) as gradebook, gradebook.reading() as connection:
        return connection.execute(text(_RECORDS), {"name": name}).all()
