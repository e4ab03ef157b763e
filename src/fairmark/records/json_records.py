"""Turns attempts and sync states into the JSON that our tables hold, and back."""

import json
from collections.abc import Collection
from contextlib import suppress
from typing import TypeVar

import msgspec
from sqlalchemy import Connection

from fairmark.model.attempt import Attempt, SyncState
from fairmark.model.invalid_characters import needs_scrubbing, scrubbed
from fairmark.records import schema
from fairmark.records.database import own_rows

_Record = TypeVar("_Record", Attempt, SyncState)


def to_json(record: Attempt | SyncState) -> str:
    # Unlike msgspec's, the standard encoder keeps NaN, which students produce.
    return json.dumps(msgspec.to_builtins(record), separators=(",", ":"))


def from_json(text: str, kind: type[_Record]) -> _Record:
    if not needs_scrubbing(text):
        with suppress(msgspec.DecodeError):  # it is faster, but refuses NaN
            return msgspec.json.decode(text, type=kind)
    return msgspec.convert(scrubbed(json.loads(text)), kind)


def read_shown(
    connection: Connection, assignment: str, students: Collection[str]
) -> dict[str, SyncState]:
    """Return what nbgrader's tables and folders were last given, for each of the students."""
    found = own_rows(connection, schema.shown, assignment, students)
    shown = {row.student: from_json(row.record, SyncState) for row in found}
    return dict.fromkeys(students, SyncState()) | shown
