"""Makes the notebooks that the browser page gives out, each of which runs with no other file."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path

import fairmark
from fairmark.lms.zip_files import zipped
from fairmark.model.course import MB
from fairmark.notebook.edition_files import is_released_notebook
from fairmark.notebook.set_up_cell import set_up_cell
from fairmark.notebook.write_released import cell_json, json_bytes
from fairmark.services.serving.served_course import Caller
from fairmark.services.serving.student_requests import own_copy

# What a check may import, beyond the standard library, IPython, numpy, pandas and matplotlib.
_OUR_PACKAGES = ("checks", "model", "notebook", "questions", "student")
_LIBRARIES = ("lark", "pylatexenc", "pyyaml")
_ROOM = 2 * MB  # for an assignment's files in the cell; the largest go apart


@dataclass(frozen=True)
class Download:
    files: Mapping[str, bytes]  # notebooks, and any file that is too large to travel in them
    news: tuple[str, ...] = ()


def download(caller: Caller, name: str) -> Download:
    return Download(self_contained(name, own_copy(caller, name).files))


def self_contained(assignment: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return each notebook with a set-up cell that holds the other files, as far as they fit."""
    notebooks = {name: json.loads(files[name]) for name in filter(is_released_notebook, files)}
    packed, apart, room = dict[str, bytes](), dict[str, bytes](), _ROOM
    for name in sorted(files.keys() - notebooks.keys(), key=lambda name: (len(files[name]), name)):
        room -= len(files[name])
        (packed if room >= 0 else apart)[name] = files[name]
    cell = set_up_cell(assignment, _library(), zipped(sorted(packed.items())), list(apart))
    for notebook in notebooks.values():
        notebook["cells"].insert(0, cell_json(cell, cell.released))
    return {name: json_bytes(notebook) for name, notebook in notebooks.items()} | apart


@cache
def _library() -> bytes:
    """Return the part of Fairmark that runs checks, with its libraries and their licences."""
    home = Path(fairmark.__file__).parent
    ours = [home / "__init__.py", *(p for n in _OUR_PACKAGES for p in (home / n).rglob("*.py"))]
    files = {path.relative_to(home.parent).as_posix(): path.read_bytes() for path in ours}
    for library in _LIBRARIES:
        for path in metadata.files(library) or ():
            if path.suffix in (".py", ".lark") or path.name.startswith("LICENSE"):
                files[path.as_posix()] = path.read_binary()
    return zipped(sorted(files.items()))
