"""Finds what a saved notebook leaves unanswered, without running it."""

import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from fairmark.model.course import Limits
from fairmark.model.errors import FairmarkError
from fairmark.notebook.module_definitions import STUBS_KEY, module_text, still_stubs
from fairmark.notebook.read_submitted import Cell, Document, Unreadable, read_document
from fairmark.notebook.repair.cell_text import code_lines, is_as_released
from fairmark.questions.answers.answer_cell import is_blank

_DOCSTRING = re.compile(r'(?ms)^ +r?""".*?"""')
_SCAFFOLD = re.compile(r"def\s*\w+\(.*:|\w+\s*=\s*None")


def unanswered(path: Path | str) -> list[str]:
    """Return the grade ids of the blank answer cells, and then what is blank in the modules."""
    document = read_notebook(Path(path))
    return [*_blank_cells(document), *_blank_in_modules(document, Path(path).parent)]


def _blank_in_modules(document: Document, folder: Path) -> Iterator[str]:
    try:
        stubs = msgspec.convert(document.metadata.get(STUBS_KEY, {}), dict[str, dict[str, str]])
    except msgspec.ValidationError:
        return
    for path, given in stubs.items():
        if (folder / path).is_file():
            blank = still_stubs(module_text((folder / path).read_bytes()), given)
            yield from (f"{name} in {path}" if name else path for name in blank)
        else:
            yield f"{path} (the file is missing)"


def read_notebook(path: Path) -> Document:
    try:
        return read_document(path.read_bytes(), Limits())
    except Unreadable as error:
        raise FairmarkError(f"{path} {error}.") from error
    except OSError as error:
        raise FairmarkError(f"{path} can't be read ({error.strerror}). Check the name.") from error


def _blank_cells(document: Document) -> list[str]:
    """Return the blank answers. Of copies of a cell, one with an answer is enough."""
    answers = [(c.grade_id, c) for c in document.cells if c.grade_id and c.nbgrader.get("solution")]
    done = {name for name, cell in answers if not _is_blank(name, cell)}
    return list(dict.fromkeys(name for name, _ in answers if name not in done))


def is_question(cell: Cell) -> bool:
    ours = cell.metadata.get("fairmark")
    return isinstance(ours, dict) and "question" in ours


def _is_blank(name: str, cell: Cell) -> bool:
    if is_question(cell):
        return is_blank(cell.source, name)
    if cell.kind != "code":
        return is_as_released(cell) or cell.source.strip() in ("", "YOUR ANSWER HERE")
    lines = code_lines(_DOCSTRING.sub("", cell.source))
    return is_as_released(cell) or all(_SCAFFOLD.fullmatch(line.strip()) for line in lines)
