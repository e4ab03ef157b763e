"""Keeps slow results inside the course's folder, where students' code can't read them."""

import contextlib
import hashlib
import json
from collections.abc import Callable
from typing import Any

from fairmark.files.writing import write_files
from fairmark.model.course import Course

CACHE = ".fairmark_cache"


def json_digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=_plain).encode()).hexdigest()


def cached(course: Course, key: str, compute: Callable[[], Any]) -> Any:
    """Return the JSON value kept under `key`, computed if need be."""
    path = course.root / CACHE / f"{key}.json"
    with contextlib.suppress(OSError, ValueError):
        return json.loads(path.read_bytes())
    text = json.dumps(compute())
    with contextlib.suppress(OSError):  # a read-only course is slower, and no less right
        path.parent.mkdir(mode=0o700, exist_ok=True)
        write_files(path.parent, {".gitignore": b"*\n", path.name: text.encode()})
    return json.loads(text)


def _plain(value: Any) -> str:
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    return getattr(value, "__qualname__", type(value).__qualname__)
