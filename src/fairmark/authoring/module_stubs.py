"""Makes the stubs of modules with solution markers, and ties those modules to their exercises."""

import io
import re
import tokenize
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.util import decode_source

from fairmark.authoring.file_references import spells
from fairmark.model.assignment import MasterCell, MasterNotebook, Role
from fairmark.notebook.module_definitions import STUBS_KEY, definitions, module_text
from fairmark.notebook.solution_markers import Markers

Stubs = dict[str, dict[str, str]]  # by path and name: the definitions that students complete


def stub_of(path: str, data: bytes, markers: Markers) -> bytes | None:
    """Return the module as students get it, or None if it has no solution to take out."""
    if markers.solution.begin.encode() not in data:
        return None
    try:  # a module declares its own encoding, which the stub must keep
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        text = decode_source(data)
    except (SyntaxError, UnicodeError):  # Python can't import it either
        return None
    if not re.search(rf"(?m)^[ \t]*#.*{re.escape(markers.solution.begin)}", text):
        return None
    text = markers.solution.replace(text, path, markers.code_stub)
    text = markers.mark_scheme.replace(markers.hidden_tests.replace(text, path), path)
    return text.encode(encoding, "replace")


def with_modules(
    masters: Sequence[MasterNotebook], given: Mapping[str, bytes], solved: Mapping[str, bytes]
) -> tuple[MasterNotebook, ...]:
    """Return the notebooks with a record of what to complete, and of what answers each exercise."""
    if not solved:
        return tuple(masters)
    stubs = {path: _to_complete(given[path], data) for path, data in solved.items()}
    return tuple(
        replace(m, cells=tuple(_linked(m, stubs)), metadata={**m.metadata, STUBS_KEY: stubs})
        for m in masters
    )


def _to_complete(stub: bytes, solved: bytes) -> dict[str, str]:
    complete = definitions(module_text(solved))
    given = definitions(module_text(stub)).items()
    return {name: code for name, code in given if complete.get(name) != code}


def _linked(master: MasterNotebook, stubs: Stubs) -> Iterator[MasterCell]:
    """Yield the cells, with each test and task naming the definitions that it is about."""
    prose, has_answer_cell = "", False
    for cell in master.cells:
        modules: dict[str, list[str]] = {}
        if cell.role in (Role.TEST, Role.TASK):
            modules = _named_in(f"{cell.grade_id} {cell.source}", prose, stubs)
            if not (modules or has_answer_cell or cell.role is Role.TASK):
                modules = {path: list(names) for path, names in stubs.items()}
        ours = {"fairmark": {"modules": modules}} if modules else {}
        yield replace(cell, metadata={**cell.metadata, **ours})
        if cell.role is Role.ANSWER:
            has_answer_cell = cell.points is None
        if cell.points is not None or cell.role is Role.ANSWER:
            prose = ""
        elif cell.kind == "markdown":
            prose += f"\n{cell.released}"


def _named_in(exercise: str, prompt: str, stubs: Stubs) -> dict[str, list[str]]:
    """Return the definitions that an exercise names, or else all in the files that are named."""
    named = {
        path: [name for name in names if name and spells(exercise, name.partition(".")[0])]
        for path, names in stubs.items()
    }
    return {path: names for path, names in named.items() if names} or {
        path: list(names) for path, names in stubs.items() if spells(exercise + prompt, path)
    }
