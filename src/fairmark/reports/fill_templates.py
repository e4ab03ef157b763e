"""Fills the templates, escaping every value that is not Markup, and saves the pages."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from fairmark.files.writing import write_files
from fairmark.model.errors import FairmarkError
from fairmark.model.wording import counted
from fairmark.reports.chart import rows_of
from fairmark.reports.highlight_code import highlighted
from fairmark.reports.render_markdown import authored, phrase, prose


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def save(path: Path, data: bytes, mode: int | None = None) -> None:
    """Write the file whole or not at all, with `mode` if given."""
    try:
        if not _holds(path, data):  # replacing a file makes some file systems flush it
            write_files(path.parent, {path.name: data}, mode)
    except OSError as error:
        raise FairmarkError(
            f"{path} can't be written: {error.strerror}. Mend that and run the command again."
        ) from error


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _points(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def _percent(value: float) -> str:
    return f"{value:.0%}"


def _in_words(name: str) -> str:
    """Return a mistake's name as a title. That of a rubric item is a sentence already."""
    return phrase(name) if " " in name else name.replace("_", " ").replace("-", " ")


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        authored=authored,
        counted=counted,
        highlighted=highlighted,
        in_words=_in_words,
        percent=_percent,
        phrase=phrase,
        points=_points,
        prose=prose,
        rows_of=rows_of,
    )
    return environment
