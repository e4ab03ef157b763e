"""Writes an edition as the files of a release, reads it back, and makes each student's copy."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fairmark.model.assignment import UNSTAMPED, Edition, MasterNotebook
from fairmark.notebook.master import released_master
from fairmark.notebook.question_selection import draw_of
from fairmark.notebook.variants import SHARED, parameters_of, personalise
from fairmark.notebook.write_released import json_bytes, notebook_bytes

QUESTIONS_FILE = "questions.json"
EDITION_FILE = "edition.json"

TABLE_FILES = (EDITION_FILE, "variants.json")  # the second is in releases that name no edition
_OPENING = b'{"groups": {\n'  # tells our file from a course's own of the same name

Files = Mapping[str, bytes]


def edition_files(edition: Edition, moves: Mapping[str, Any]) -> dict[str, bytes]:
    """Return the shared notebooks, and what a student's machine needs to make their own."""
    shared = _personal_masters(edition, SHARED)
    files = _files_of(shared)
    templates = {
        master.file_name: {
            cell.id: {"source": cell.released, "metadata": cell.metadata}
            for cell, shown in zip(master.cells, copy.cells, strict=True)
            if cell != shown
        }
        for master, copy in zip(edition.masters, shared, strict=True)
        if not draw_of(master)
    }
    # A shared notebook holds only its own draw of the questions.
    drawing = filter(draw_of, edition.masters)
    pools = {master.file_name: json.loads(notebook_bytes(master)) for master in drawing}
    if edition.variants or QUESTIONS_FILE in files:
        groups = ",\n".join(
            f"{json.dumps(group)}: [\n" + ",\n".join(map(json.dumps, rows)) + "\n]"
            for group, rows in edition.variants.items()
        )  # a row a line, for a readable diff
        table = {"cells": templates, "moves": moves} | ({"pools": pools} if pools else {})
        rest = json_bytes(table).removeprefix(b"{")
        files[EDITION_FILE] = _OPENING + f"{groups}\n}},".encode() + rest
    return files


def read_edition(files: Files) -> Edition:
    """Return the edition that a release holds, without its keys."""
    table = _table(files)
    masters, edition_id = [], UNSTAMPED
    for name in sorted(name for name in files if is_released_notebook(name)):
        notebook = json.loads(files[name])
        templates = table.get("cells", {}).get(name, {})
        cells = [cell | templates.get(cell.get("id"), {}) for cell in notebook["cells"]]
        whole = table.get("pools", {}).get(name, notebook | {"cells": cells})
        masters.append(released_master(name.removesuffix(".ipynb"), whole))
        edition_id = notebook["metadata"].get("fairmark", {}).get("edition", edition_id)
    variants = {group: tuple(rows) for group, rows in table.get("groups", {}).items()}
    return Edition(edition_id, tuple(masters), variants)


def read_moves(files: Files) -> Mapping[str, Any]:
    """Return how answers move into this release, by the edition that they were given on."""
    moves: Mapping[str, Any] = _table(files).get("moves", {})
    return moves


def personal_files(files: Files, token: str) -> dict[str, bytes]:
    """Return a release's files as the holder of `token` receives them."""
    if not _table(files):
        return dict(files)
    handed = {name: data for name, data in files.items() if not _is_table(name, data)}
    return handed | _files_of(_personal_masters(read_edition(files), token))


def has_own_copies(files: Files) -> bool:
    """Return whether students get different numbers, or options in different orders."""
    return personal_files(files, SHARED) != personal_files(files, "0" * 8)


def questions_file(masters: tuple[MasterNotebook, ...]) -> dict[str, bytes]:
    """Return what `check` knows of the questions, but for any that are yet to be drawn."""
    specs = {c.grade_id: c.spec for m in masters if not draw_of(m) for c in m.cells if c.spec}
    specs |= {p["name"]: p for m in masters for c in m.cells if (p := c.prediction)}
    return {QUESTIONS_FILE: json_bytes(specs)} if specs else {}


def is_released_notebook(name: str) -> bool:
    return name.endswith(".ipynb") and "/" not in name


def with_keys(edition: Edition, keys: Mapping[str, str | None]) -> Edition:
    """Return the edition with the text of each question, key and all, by its name."""

    def keyed(master: MasterNotebook) -> MasterNotebook:
        cells = (
            replace(c, question=keys.get(c.grade_id or "")) if c.spec else c for c in master.cells
        )
        return replace(master, cells=tuple(cells))

    return replace(edition, masters=tuple(map(keyed, edition.masters)))


def _personal_masters(edition: Edition, token: str) -> tuple[MasterNotebook, ...]:
    parameters = parameters_of(edition.variants, token)
    return tuple(personalise(master, parameters, token, edition.id) for master in edition.masters)


def _files_of(masters: tuple[MasterNotebook, ...]) -> dict[str, bytes]:
    notebooks = {master.file_name: notebook_bytes(master) for master in masters}
    return notebooks | questions_file(masters)


def _is_table(name: str, data: bytes) -> bool:
    return name in TABLE_FILES and data.startswith(_OPENING)


def _table(files: Files) -> Mapping[str, Any]:
    return next((json.loads(data) for name, data in files.items() if _is_table(name, data)), {})
