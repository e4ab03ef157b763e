"""Decides which of the files beside an assignment's notebooks may reach students."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from fairmark.authoring.file_references import names, reached, spells, without_comments
from fairmark.authoring.module_stubs import stub_of
from fairmark.authoring.secret_files import why_secret
from fairmark.files.decoding import decode
from fairmark.files.listing import walk
from fairmark.model.assignment import MasterNotebook, Role
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.notebook.solution_markers import Markers

_SECRET_NAME = re.compile(
    r"(?<![a-z])(solutions?|solns?|sols?|solved|answers?|answerkey|keys?|secrets?|private|hidden"
    r"|rubrics?|mark.?schemes?|instructors?|credentials?|autotests|gradebook)(?![a-z])"
)
_LEFTOVER = (
    *("*~", "#*#", "*.bak", "*.orig", "*.swp", "*.tmp", "*.pyc"),
    *("*.pem", "*.env", "Thumbs.db"),
)
_FOR_SOLUTIONS = "only your solutions import it"
_LINK_OPENING = r"""(?:\]\(|\]:|\b(?:src|href|data|poster) *=)\s*["'<]?(?:\./)?"""


@dataclass
class ReleaseFiles:
    released: dict[str, bytes] = field(default_factory=dict)
    for_tests: dict[str, bytes] = field(default_factory=dict)  # withheld, but grading uses them
    missed: dict[str, bytes] = field(default_factory=dict)  # withheld, but students' cells use them
    solved: dict[str, bytes] = field(default_factory=dict)  # modules that are released as stubs
    withheld: dict[str, str] = field(default_factory=dict)  # path: why
    secret: set[str] = field(default_factory=set)  # withheld even if c.Fairmark.files lists them


def sort_files(
    course: Course, name: str, masters: Sequence[MasterNotebook], markers: Markers
) -> ReleaseFiles:
    folder, files = course.folder("source", name), ReleaseFiles()
    listed = dict(_listed(course, name))
    found = {path.relative_to(folder).as_posix(): path for path in walk(folder, course.ignore)}
    usage = _Usage(masters, found | listed, starter_names(course, name), markers)
    found = dict(_through_links(course, found, usage)) | listed
    for master in masters:
        found.pop(master.file_name, None)
    for relative, path in sorted(found.items()):
        is_wanted = relative in listed and not _lies_unnoticed(course, name, path)
        doubt = None if is_wanted else _doubt(relative, path, usage)
        readable = path.is_file() and not (doubt and _is_private(relative))
        content = path.read_bytes() if readable else b""
        if is_stub := relative in usage.stubs and (is_wanted or names(usage.public, relative)):
            doubt, content = None, usage.stubs[relative]
        if secret := why_secret(course, path, content, markers):
            files.secret.add(relative)
        if not (why := secret or doubt):
            files.released[relative] = content
            files.solved |= {relative: path.read_bytes()} if is_stub else {}
            continue
        files.withheld[relative] = why
        if readable and names(usage.public_code, relative):
            files.missed[relative] = content
        elif why == _FOR_SOLUTIONS:
            files.for_tests[relative] = content
    usable = {n: path for n, path in found.items() if path.is_file() and not _is_leftover(n)}
    if unplaced := (files.withheld.keys() - files.missed.keys()) & usable.keys():
        needed = sorted(unplaced & reached(usage.given_code, usable))
        files.for_tests |= {relative: usable[relative].read_bytes() for relative in needed}
    return files


def released_by_others(
    course: Course, name: str, beside: ReleaseFiles
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """Return the withheld files that release/ holds anyway, as after nbgrader's own command.

    The first are plainly no secret. The second may be, so they only replace a student's copy.
    """
    source, release = course.folder("source", name), course.folder("release", name)
    plain: dict[str, bytes] = {}
    doubtful: dict[str, bytes] = {}
    for path in sorted(beside.withheld.keys() - set(starter_names(course, name))):
        if (release / path).is_file() and (source / path).is_file() and not _is_leftover(path):
            data = (source / path).read_bytes()
            is_doubtful = (
                path in beside.secret or _is_private(path) or _SECRET_NAME.search(path.lower())
            )
            (doubtful if is_doubtful or path.endswith(".ipynb") else plain)[path] = data
    return plain, doubtful


def starter_names(course: Course, name: str) -> list[str]:
    """Return the files that students edit and hand in, so that theirs are not overwritten."""
    listed = course.option("Autograde", "exclude_overwriting", {}).get(name, ())
    return [PurePosixPath(path).as_posix() for path in listed]


class _Usage:
    """The texts in which a file may be named: students', solutions' and tests', with imports."""

    def __init__(
        self,
        masters: Sequence[MasterNotebook],
        files: dict[str, Path],
        starters: list[str],
        markers: Markers,
    ):
        cells = [cell for master in masters for cell in master.cells]
        modules = {n: p.read_bytes() for n, p in files.items() if n.endswith(".py") and p.is_file()}
        self.stubs = {n: stub for n, data in modules.items() if (stub := stub_of(n, data, markers))}
        self._modules = {
            name: without_comments(decode(data).text)
            for name, data in (modules | self.stubs).items()
        }
        self.starters = starters
        self.given_code = [
            c.released if c.role is Role.ANSWER else c.source for c in cells if c.kind == "code"
        ]
        self.prose = unquote("\n".join(c.released for c in cells if c.kind != "code"))
        self.full_prose = unquote("\n".join(c.source for c in cells if c.kind != "code"))
        self.public = self._joined([*starters, self.prose, *(cell.released for cell in cells)])
        self.public_code = self._joined(
            without_comments(c.released) for c in cells if c.kind == "code"
        )
        self.answers = self._joined(cell.source for cell in cells if cell.role is Role.ANSWER)
        self.tests = self._joined(
            without_comments(cell.source) for cell in cells if cell.role is Role.TEST
        )

    def shows(self, name: str) -> bool:
        """Return whether a prompt shows or links the file, or students' code opens it as data."""
        if _links(self.prose, name):
            return True
        is_data = not name.endswith(".py") and not _is_private(posixpath.basename(name))
        return is_data and all(spells(self.public_code, part) for part in name.split("/"))

    def _joined(self, parts: Iterable[str]) -> str:
        text, left = "\n".join(parts), dict(self._modules)
        while used := [name for name in left if names(text, name)]:
            text = "\n".join([text, *map(left.pop, used)])
        return text


def _doubt(name: str, path: Path, usage: _Usage) -> str | None:
    """Return why a file is held back unless the instructor lists it."""
    if path.is_file() and usage.shows(name):
        return None
    if path.is_symlink() or not path.is_file():
        return "it is a link, or not an ordinary file"
    if _is_private(name):
        return "it is a hidden, backup or settings file"
    if name.endswith(".ipynb"):
        return "it is a notebook in a subfolder, and no prompt links it"
    if _SECRET_NAME.search(name.lower()) and name not in usage.starters:
        return "its name suggests that it is for instructors"
    if names(usage.public, name):
        return None
    if _links(usage.full_prose, name):
        return "only a model answer or mark scheme shows it"
    if names(usage.answers, name):
        is_told = not name.endswith(".py") or re.search(rf"\b{re.escape(path.stem)}\b", usage.prose)
        return None if is_told else _FOR_SOLUTIONS
    if names(usage.tests, name):
        return "only hidden tests use it"
    return "no notebook uses it" if name.endswith(".py") else None


def _lies_unnoticed(course: Course, name: str, path: Path) -> bool:
    """Return whether the file has a secret's name, and only a folder above it is listed."""
    entries = (Path(posixpath.normpath(course.root / e)) for e in course.settings.files[name])
    inside = (path.relative_to(entry) for entry in entries if path.is_relative_to(entry))
    return all(_SECRET_NAME.search(str(rest).lower()) for rest in inside)


def _through_links(
    course: Course, found: dict[str, Path], usage: _Usage
) -> Iterator[tuple[str, Path]]:
    """Yield the files, with those that students are shown in place of each linked folder."""
    for name, path in found.items():
        beneath = walk(path, course.ignore) if path.is_dir() else ()
        inside = {f"{name}/{file.relative_to(path).as_posix()}": file for file in beneath}
        yield from [entry for entry in inside.items() if usage.shows(entry[0])] or [(name, path)]


def _links(prose: str, name: str) -> bool:
    link = rf"{_LINK_OPENING}{re.escape(name)}(?![\w./-])"
    return name in prose and bool(re.search(link, prose, re.IGNORECASE))


def _is_private(name: str) -> bool:
    return any(part.startswith(".") for part in name.split("/")) or _is_leftover(name)


def _is_leftover(name: str) -> bool:
    return any(fnmatch(PurePosixPath(name).name, pattern) for pattern in _LEFTOVER)


def _listed(course: Course, name: str) -> Iterator[tuple[str, Path]]:
    """Yield what `c.Fairmark.files` hands out. A folder goes without its hidden files."""
    source = course.folder("source", name)
    for entry in course.settings.files.get(name, ()):
        path = Path(posixpath.normpath(course.root / entry))
        if not path.exists():
            raise FairmarkError(
                f"c.Fairmark.files lists {entry} for {name}, but {path} does not exist. "
                "Give its path from the course's folder."
            )
        base = source if path.is_relative_to(source) else path.parent
        files = walk(path, (*course.ignore, ".*", *_LEFTOVER)) if path.is_dir() else [path]
        yield from ((f.relative_to(base).as_posix(), f) for f in files if f.is_file())
