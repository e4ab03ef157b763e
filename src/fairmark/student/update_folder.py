"""Brings a release into a student's folder, or a newer edition around their work."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from fairmark.files.writing import write_files
from fairmark.model.assignment import UNSTAMPED
from fairmark.model.course import Limits
from fairmark.model.errors import FairmarkError
from fairmark.model.submission import BEFORE_UPDATE, FETCHED
from fairmark.notebook.edition_files import (
    QUESTIONS_FILE,
    is_released_notebook,
    personal_files,
    read_moves,
)
from fairmark.notebook.master import released_master
from fairmark.notebook.read_submitted import Document, read_document
from fairmark.notebook.variants import Stamp, stamps_in

_RECORD = f"{FETCHED}/given.json"


@dataclass
class Fetched:
    """What a fetch did to a student's folder."""

    folder: Path
    token: str = ""  # of the variant that it holds
    written: list[str] = field(default_factory=list)
    news: list[str] = field(default_factory=list)  # sentences for the student

    @property
    def sentences(self) -> list[str]:
        done = f"Fetched {', '.join(self.written)} into" if self.written else "Nothing to update in"
        return [f"{done} {self.folder}.", *self.news]


class _Given(msgspec.Struct):
    """What a student has been given. It lies in their folder, so that it moves with it."""

    digests: dict[str, list[str]] = {}  # of every version of each file
    notebooks: dict[str, dict[str, str]] = {}  # by name and edition, the latest last


def update_folder(
    folder: Path, release: Mapping[str, bytes], token: str, moves: Mapping[str, Any] | None = None
) -> Fetched:
    """Write what the folder lacks, and bring the rest up to date. Nothing of theirs is lost.

    With `moves`, the release is already the student's own copy, and no other can be made from it.
    """
    kept = _token_to_keep(folder, release, token) if moves is None else token
    given, fetched = _read_record(folder), Fetched(folder, kept)
    files = personal_files(release, fetched.token)
    writes: dict[str, bytes] = {}
    for name, new in files.items():
        path, known = folder / name, given.digests.get(name, [])
        held = path.read_bytes() if path.is_file() else None
        if not os.path.lexists(path):
            writes[name] = new
        elif held is None or held == new:
            continue
        elif is_released_notebook(name):
            writes |= _notebook_files(name, held, new, release, moves, given, fetched)
        elif _digest(held) in known or name == QUESTIONS_FILE:
            writes[name] = new
            fetched.news += [f"{name} is corrected."] * (name != QUESTIONS_FILE)
        elif _digest(new) not in known:
            fetched.news.append(
                f"Kept your {name}, which differs from your instructor's. To get theirs, "
                "move yours out of the folder and update again."
            )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # classmates may share the machine
    _remember(given, {name: new for name, new in files.items() if name in writes})
    write_files(folder, {_RECORD: msgspec.json.encode(given), **writes} if writes else {})
    fetched.written = [name for name in writes if name in files]
    return fetched


def has_newer_edition(folder: Path, editions: Mapping[str, str | None]) -> bool:
    """Return whether a notebook in the student's folder is not of the released edition."""
    given = None
    for name, latest in editions.items():
        with suppress(OSError, FairmarkError):
            theirs = _stamp(_document((folder / name).read_bytes()))
            given = given or (None if theirs else _read_record(folder))
            if latest is not None and latest != _edition_held(theirs, given or _Given(), name):
                return True
    return False


def edition_named(notebook: bytes) -> str | None:
    """Return the edition that a notebook's stamp names, if it has one."""
    with suppress(FairmarkError):
        if stamp := _stamp(_document(notebook)):
            return stamp.edition
    return None


def _notebook_files(
    name: str,
    held: bytes,
    new: bytes,
    release: Mapping[str, bytes],
    moves: Mapping[str, Any] | None,
    given: _Given,
    fetched: Fetched,
) -> dict[str, bytes]:
    """Return the files that bring one notebook up to date: a copy of theirs, and the new one."""
    from fairmark.notebook.update_notebook import updated_notebook

    try:
        document = _document(held)
    except FairmarkError as error:
        fetched.news.append(f"Kept your {name}, which {error}. Move it away to get a fresh one.")
        return {}
    latest, stamp = _stamp(_document(new)), _stamp(document)
    if moves is not None and stamp and stamp.token not in ("", fetched.token):
        fetched.news.append(
            f"Kept your {name}, which is not your own copy. Move it away to get yours."
        )
        return {}
    edition = _edition_held(stamp, given, name)
    original = given.notebooks.get(name, {}).get(edition)
    if stamp and latest and stamp.edition == latest.edition:  # at most the variant differs
        original = personal_files(release, stamp.token)[name].decode()
    if (original or "").encode() == new or not (original or latest):
        return {}
    old = released_master(name, json.loads(original)) if original else None
    master = released_master(name, json.loads(new))
    moves = read_moves(release) if moves is None else moves
    result = updated_notebook(document, old, master, moves.get(edition, {}))
    fetched.news += [f"{name} is now the latest edition.", *result.changes]
    if held == (original or "").encode():
        return {name: new}
    copy = f"{BEFORE_UPDATE}/{Path(name).stem} {datetime.now():%Y-%m-%d %H.%M.%S.%f}.ipynb"
    fetched.news.append(f"Your notebook as it was is in {BEFORE_UPDATE}/. Restart its kernel.")
    return {copy: held, name: result.content}


def _token_to_keep(folder: Path, release: Mapping[str, bytes], own: str) -> str:
    """Return the variant that the student has begun on, or else their own."""
    for name in filter(is_released_notebook, release):
        with suppress(OSError, FairmarkError):
            document = _document((folder / name).read_bytes())
            if (stamp := _stamp(document)) and stamp.token not in ("", own):
                from fairmark.notebook.update_notebook import has_work

                theirs = personal_files(release, stamp.token)[name]
                if has_work(document, released_master(name, json.loads(theirs))):
                    return stamp.token
    return own


def _edition_held(stamp: Stamp | None, given: _Given, name: str) -> str:
    """Return the edition that a notebook names, or else the one that was last fetched."""
    return stamp.edition if stamp else next(reversed(given.notebooks.get(name, {})), UNSTAMPED)


def _read_record(folder: Path) -> _Given:
    try:
        return msgspec.json.decode((folder / _RECORD).read_bytes(), type=_Given)
    except (OSError, msgspec.DecodeError):
        return _Given()


def _remember(given: _Given, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        given.digests.setdefault(name, []).append(_digest(content))
        if is_released_notebook(name):
            stamp = _stamp(_document(content)) or Stamp("", UNSTAMPED)
            editions = given.notebooks.setdefault(name, {})
            editions.pop(stamp.edition, None)
            editions[stamp.edition] = content.decode()


def _document(content: bytes) -> Document:
    return read_document(content, Limits())


def _stamp(document: Document) -> Stamp | None:
    return next(stamps_in(document), None)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
