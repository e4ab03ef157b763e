"""Takes pictures, figures and printed text from cells. In an `<img>`, even SVG can't run."""

import base64
import json
import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from fairmark.model.assignment import MasterCell
from fairmark.notebook.linked_pictures import PICTURE_TYPES
from fairmark.notebook.read_graded import GradedCell
from fairmark.notebook.read_submitted import multiline_text
from fairmark.notebook.sanitize import PLOTLY
from fairmark.reports.render_markdown import Images

_STORED_SVG = re.compile(r'<img src="(data:image/svg\+xml;base64,[\w+/=]*)">')
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


@dataclass(frozen=True)
class Figure:
    data: str  # a data URI, or Plotly's JSON
    is_plotly: bool = False


def attached(attachments: Mapping[str, Mapping[str, Any]]) -> Images:
    """Return the pictures attached to a Markdown cell."""
    found = {f"attachment:{name}": _picture(data) for name, data in attachments.items()}
    return {address: uri for address, uri in found.items() if uri}


def picture_files(files: Mapping[str, bytes]) -> Images:
    """Return the pictures among the files that an assignment hands out."""
    return {
        name: f"data:{kind};base64,{base64.b64encode(data).decode()}"
        for name, data in files.items()
        if (kind := PICTURE_TYPES.get(posixpath.splitext(name)[1].lower()))
    }


def images_in(cell: MasterCell, pictures: Images) -> Images:
    """Return a released cell's attachments, and those of `pictures` that its text names."""
    texts = cell.released, unquote(cell.released)
    named = {name: uri for name, uri in pictures.items() if any(name in text for text in texts)}
    return {**named, **attached(cell.attachments)}


def figures_of(cells: Iterable[GradedCell]) -> list[Figure]:
    return [found for cell in cells for output in cell.outputs if (found := _figure(output.data))]


def printed_by(cell: GradedCell, *, with_errors: bool = True) -> str:
    """Return a cell's outputs that are text, less the score that the grader appended."""
    texts = (
        f"{output.ename}: {output.evalue}" if output.ename else output.text or _plain(output.data)
        for output in cell.outputs
        if "fairmark" not in output.metadata and (with_errors or not output.ename)
    )
    return _COLOUR.sub("", "\n".join(filter(None, (multiline_text(t).rstrip() for t in texts))))


def _plain(data: Mapping[str, Any]) -> object:
    return None if _figure(data) else data.get("text/markdown") or data.get("text/plain")


def _figure(data: Mapping[str, Any]) -> Figure | None:
    if uri := _picture(data):
        return Figure(uri)
    return Figure(json.dumps(data[PLOTLY]), is_plotly=True) if PLOTLY in data else None


def _picture(data: Mapping[str, Any]) -> str | None:
    if kind := next((kind for kind in PICTURE_TYPES.values() if kind in data), None):
        return f"data:{kind};base64,{multiline_text(data[kind])}"
    svg = _STORED_SVG.fullmatch(multiline_text(data.get("text/html")))
    return svg[1] if svg else None
