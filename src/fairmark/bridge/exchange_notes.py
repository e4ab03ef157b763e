"""Reads and writes our own small files in the exchange: deadlines, rules, fetches and attempts.

A student leaves a random key in a folder that only the instructor can list. Their own deadline is
named by a hash of that key, and lies among the feedback pages, which no student can list either.
Until they have left a key, it lies there under a name that anyone can work out, in a file that only
their account can read.
"""

import contextlib
import glob
import hashlib
import json
import os
import secrets
import struct
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from fairmark.bridge.feedback_paths import outbox
from fairmark.files.listing import read_folder
from fairmark.files.writing import whole_file, write_files
from fairmark.model.course import Course
from fairmark.model.rules import Rules

DUE_FILE = "assignment.json"
KEYS = "keys"
NOTICES = "rules"
GROUPS = "groups"


@dataclass(frozen=True)
class StudentKey:
    student: str  # as its name claims
    owner: int
    secret: str


@dataclass(frozen=True)
class SentAttempt:
    """What a student's other computers need to list an attempt, and to find its feedback."""

    assignment: str
    timestamp: str
    secret: str
    notebooks: list[str]  # without .ipynb


@dataclass(frozen=True)
class Notice:
    """What the class is told of an assignment, also before it opens."""

    rules: Rules
    due: datetime | None = None
    is_held: bool = False  # its files are not in the exchange yet


def post_notice(course: Course, assignment: str, notice: Notice) -> None:
    _post(course, NOTICES, assignment, notice)


def post_group_tokens(course: Course, assignment: str, tokens: Mapping[str, str]) -> None:
    """Post the token of each member's group, under the token that they would have alone."""
    _post(course, GROUPS, assignment, tokens)


def read_group_tokens(course_path: Path, assignment: str) -> dict[str, str]:
    with contextlib.suppress(OSError, msgspec.DecodeError):
        data = (course_path / GROUPS / assignment).read_bytes()
        return msgspec.json.decode(data, type=dict[str, str])
    return {}


def _post(course: Course, kind: str, assignment: str, value: object) -> None:
    folder = course.exchange / course.id / kind
    if not folder.is_dir():
        folder.mkdir()
        folder.chmod(0o2775 if course.is_group_shared else 0o755)
    write_files(folder, {assignment: msgspec.json.encode(value)}, 0o644)


def read_notices(exchange: Path, course_id: str) -> dict[tuple[str, str], Notice]:
    """Return the notices by course and assignment. Without an id, those of every course."""
    found = {}
    for path in exchange.glob(f"{glob.escape(course_id) or '*'}/{NOTICES}/[!.]*"):
        with contextlib.suppress(OSError, msgspec.DecodeError):
            notice = msgspec.json.decode(path.read_bytes(), type=Notice)
            found[path.parent.parent.name, path.name] = notice
    return found


def due_note(due: datetime) -> bytes:
    return json.dumps({"due": due.astimezone(UTC).isoformat()}).encode()


def read_due(path: Path) -> datetime | None:
    try:
        return datetime.fromisoformat(json.loads(path.read_bytes())["due"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def read_release(folder: Path, ignore: Iterable[str]) -> dict[str, bytes]:
    """Return a published release's files, less the note of its deadline."""
    files = read_folder(folder, ignore)
    if read_due(folder / DUE_FILE):
        del files[DUE_FILE]
    return files


def leave_key(course: Course, student: str, cache: Path) -> str | None:
    """Leave the student's key and return its secret, or None if the exchange takes no keys."""
    record = cache / ".keys" / _digest(course.id, student)
    with contextlib.suppress(OSError):
        if not record.exists() or not record.stat().st_size:
            record.parent.mkdir(0o700, parents=True, exist_ok=True)
            record.write_text(secrets.token_hex(16))
        secret = record.read_text()
        key = course.exchange / course.id / KEYS / f"{student}+{secret}"
        if not key.exists():
            key.touch(0o600)
        return secret
    return None


def keys_left(course: Course) -> Iterator[StudentKey]:
    with contextlib.suppress(FileNotFoundError):
        for entry in list(os.scandir(course.exchange / course.id / KEYS)):
            student, _, secret = entry.name.rpartition("+")
            if not student:
                continue
            with contextlib.suppress(FileNotFoundError):  # withdrawn this very moment
                yield StudentKey(student, entry.stat(follow_symlinks=False).st_uid, secret)


def note_fetch(keys: Path, student: str, assignment: str) -> None:
    """Record that a student has been given their own copy of an assignment."""
    with contextlib.suppress(OSError):
        (keys / _fetch_note(student, assignment)).touch(0o600)


def has_fetched(course: Course, student: str, assignment: str) -> bool:
    return os.path.lexists(course.exchange / course.id / KEYS / _fetch_note(student, assignment))


def _fetch_note(student: str, assignment: str) -> str:
    return f"fetched-{_digest(student, assignment)}"


def address(course: Course, secret: str, assignment: str) -> Path:
    return outbox(course) / f"{_digest(secret, assignment)}.json"


def group_feedback_address(deadline_address: Path) -> Path:
    """Return where a member's copy of their group's feedback lies: beside their own deadline."""
    return deadline_address.with_suffix(".feedback")


def first_address(course: Course, account: str, assignment: str) -> Path:
    """Return where the deadline lies of a student who has left no key."""
    return outbox(course) / f"first-{_digest(account, assignment)}.json"


def write_private(path: Path, data: bytes, account: str) -> None:
    """Write a file that one other account can read, or none where there are no POSIX ACLs."""
    import pwd  # students' commands load this module on Windows too

    with whole_file(path) as partial:
        partial.touch(0o600)
        partial.write_bytes(data)
        with contextlib.suppress(KeyError, OSError, AttributeError):
            # Tag, rights and id, for the owner, the reader, the group, the mask and others.
            reader = pwd.getpwnam(account).pw_uid
            entries = [(1, 6, 0), (2, 4, reader), (4, 0, 0), (16, 4, 0), (32, 0, 0)]
            acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *e) for e in entries)
            os.setxattr(partial, "system.posix_acl_access", acl)


def note_attempt(course: Course, student: str, attempt: SentAttempt) -> None:
    """Record an attempt in the exchange, since nbgrader's own record stays on one computer."""
    with contextlib.suppress(OSError), open(_sent_note(course, student), "ab", opener=_own) as file:
        file.write(msgspec.json.encode(attempt) + b"\n")


def attempts_noted(course: Course, student: str, assignment: str) -> list[SentAttempt]:
    with (
        contextlib.suppress(OSError, msgspec.DecodeError),
        open(_sent_note(course, student), "rb", opener=_own) as file,
    ):
        attempts = msgspec.json.Decoder(SentAttempt).decode_lines(file.read())
        return [attempt for attempt in attempts if attempt.assignment == assignment]
    return []


def _sent_note(course: Course, student: str) -> Path:
    return course.exchange / course.id / KEYS / f"sent-{_digest(student)}"


def _own(path: str, flags: int) -> int:
    """Open a file that is ours alone. A classmate may have put something there first."""
    descriptor = os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o600)
    found = os.fstat(descriptor)
    if found.st_uid != os.geteuid() or found.st_mode & 0o077:
        os.close(descriptor)
        raise PermissionError(path)
    return descriptor


def _digest(*parts: str) -> str:
    return hashlib.sha256(os.fsencode("/".join(parts))).hexdigest()
