"""Recognises the files that never reach students, whatever a setting or a prompt asks."""

import contextlib
import io
import re
from collections.abc import Iterator
from pathlib import Path

from fairmark.authoring.cache import CACHE
from fairmark.model.course import Course
from fairmark.notebook.solution_markers import Markers

_ARCHIVES = (".zip", ".tar", ".tgz", ".tar.gz")
_SOURCES = (".py", ".ipynb", ".md")
_QUESTION = re.compile(rb"(?:```|~~~) *\{?question\b")
_EXERCISE = re.compile(rb"= *[\w.]*\bExercise\(")
_SOLUTION_CELL = re.compile(rb'\bsolution"?: ?true')


def why_secret(course: Course, path: Path, data: bytes, markers: Markers) -> str | None:
    """Return why the file is for instructors only, if where it lies or what it holds says so."""
    real, settings = path.resolve(), course.settings
    places = [settings.checks_directory, settings.reports_directory, CACHE]
    places += [course.steps[step] for step in ("submitted", "autograded", "feedback")]
    for place in (*(course.root / name for name in places), course.exchange, course.sqlite_file):
        if place and real.is_relative_to(place.resolve()) and place.resolve() != course.root:
            return f"it is part of {course.relative(place)}, which is for instructors only"
    for content in (data, *_archived_sources(path, data)):
        if _holds_answers(content.replace(b"\0", b""), markers):  # as UTF-16, too
            return "it holds a solution, hidden test, key or mark scheme"
    return None


def _holds_answers(data: bytes, markers: Markers) -> bool:
    delimiters = [text.encode() for text in markers.delimiters]
    commented = rb"#[# ]*(?:%b)" % b"|".join(map(re.escape, delimiters))
    return (
        any(text in data for text in (*delimiters, b"pytest.mark.exercise"))
        or bool(re.search(commented, data, re.IGNORECASE))
        or (b"grade_id" in data and bool(_SOLUTION_CELL.search(data)))
        or (b"fairmark" in data and bool(_EXERCISE.search(data)))
        or (b"prompt:" in data and bool(_QUESTION.search(data)))
    )


def _archived_sources(path: Path, data: bytes) -> Iterator[bytes]:
    if not path.name.lower().endswith(_ARCHIVES):
        return
    import tarfile
    import zipfile

    with contextlib.suppress(Exception):  # what can't be unpacked here, students can't read either
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as zipped:
                yield from (zipped.read(n) for n in zipped.namelist() if n.endswith(_SOURCES))
        else:
            with tarfile.open(fileobj=io.BytesIO(data)) as tar:
                files = (tar.extractfile(entry) for entry in tar if entry.name.endswith(_SOURCES))
                yield from (file.read() for file in files if file)
