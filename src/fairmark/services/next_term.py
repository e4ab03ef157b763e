"""`fairmark next-term`: starts a new course with this one's content and settings."""

import codecs
import re
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from fairmark.authoring.fingerprint import check_files
from fairmark.authoring.loading import assignment_names, load_assignment
from fairmark.bridge.config import load_course
from fairmark.bridge.config_edits import with_settings, without_values
from fairmark.bridge.permissions import close_course
from fairmark.files.listing import ANY, matching, walk
from fairmark.model.course import CONFIG_FILE, Course, Step
from fairmark.model.errors import FairmarkError

_RECORDS: tuple[Step, ...] = ("release", "submitted", "autograded", "feedback")
_AT_THE_TOP = ("*.py", "README*", ".gitignore", "autotests.yml")
_LITTER = ("__pycache__", ".ipynb_checkpoints", ".*_cache")


@dataclass(frozen=True)
class NextTerm:
    course: Course
    not_copied: list[str]  # files and folders that are no known part of a course
    notes: list[str]


def start_next_term(course: Course, folder: Path) -> NextTerm:
    """Write the new course in `folder`, whose name names the term. This course is only read.

    It copies only what it knows to be content, since any other file may name students.
    """
    folder = folder.resolve()
    term = "-".join(re.findall(r"\w+", folder.name))
    if folder.exists() or folder.is_relative_to(course.root):
        raise FairmarkError(f"{folder} exists, or is inside this course. Name a new one beside it.")
    if term in ("", course.settings.term, course.id):
        raise FairmarkError("The folder's name is the new term's name. Choose one such as 2028.")
    content = {path for path in _content(course) if path.is_relative_to(course.root)}
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".fairmark-", dir=folder.parent) as staging:
            new = Path(staging, term)
            _copy(course, content, new)
            (new / CONFIG_FILE).write_bytes(_config(course, term))
            _refuse_shared_records(course, load_course(new))
            new.rename(folder)
    except OSError as error:
        raise FairmarkError(f"No course was written: {error}. Mend that and try again.") from error
    following = load_course(folder)
    close_course(following)
    dated = [name for name, rules in following.own_rules.items() if rules.opens or rules.closes]
    notes = [f"{CONFIG_FILE} works out dates for {', '.join(dated)}. Change them."] * bool(dated)
    return NextTerm(following, list(_not_copied(course, content, course.root)), notes)


def _content(course: Course) -> Iterator[Path]:
    settings, names = course.settings, assignment_names(course)
    places = [course.steps["source"], settings.checks_directory, settings.practice_directory]
    places += [*settings.data_folders, *(path for own in settings.files.values() for path in own)]
    places += filter(
        None, (course.option("IncludeHeaderFooter", p, "") for p in ("header", "footer"))
    )
    paths = [course.root / place for place in places]
    paths += [course.folder("source", name) for name in matching(course.folder("source", ANY))]
    paths += [path for pattern in _AT_THE_TOP for path in course.root.glob(pattern)]
    for name in names:
        paths += check_files(course, load_assignment(course, name), names)
    for path in paths:
        yield from filter(Path.is_file, walk(path, _LITTER) if path.is_dir() else [path])


def _copy(course: Course, content: set[Path], new: Path) -> None:
    for name in matching(course.folder("source", ANY)):  # an empty one may have rules already
        if (source := course.folder("source", name)).is_relative_to(course.root):
            (new / source.relative_to(course.root)).mkdir(parents=True)
    for path in content:
        target = new / path.relative_to(course.root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target)


def _config(course: Course, term: str) -> bytes:
    """Return the config without dates or people, and with records of its own."""
    ours: dict[str, str] = {}
    if course.id:
        stem = course.id.removesuffix(f"-{course.settings.term}")
        ours["course_id"] = term if term.startswith(stem) else f"{stem}-{term}"
    if course.option("CourseDirectory", "root", None):
        ours["root"] = "."
    if course.option("CourseDirectory", "student_id_exclude", None):
        ours["student_id_exclude"] = ""
    if not re.fullmatch(
        r"(sqlite:///(?!/|\.\.).*)?", course.option("CourseDirectory", "db_url", "")
    ):
        ours["db_url"] = "sqlite:///gradebook.db"
    for step in _RECORDS:
        if Path(course.steps[step]).is_absolute() or ".." in course.steps[step]:
            ours[f"{step}_directory"] = step
    settings = {f"c.CourseDirectory.{name}": value for name, value in ours.items()}
    config = course.root / CONFIG_FILE
    source = config.read_bytes().removeprefix(codecs.BOM_UTF8) if config.is_file() else b""
    source = without_values(source, ("opens", "closes"))
    return with_settings(source, settings | {"c.Fairmark.term": term})


def _refuse_shared_records(old: Course, new: Course) -> None:
    """Refuse a config that, in a way that we did not foresee, still leads to the old records."""
    is_same_class = bool(old.id) and (old.exchange, old.id) == (new.exchange, new.id)
    if is_same_class or old.root == new.root or old.db_url == new.db_url:
        raise FairmarkError(
            f"No course was written, since a copy of {CONFIG_FILE} would still lead to this term's "
            "records. Set c.CourseDirectory.root, .db_url and .course_id there on plain lines."
        )


def _not_copied(course: Course, content: set[Path], folder: Path) -> Iterator[str]:
    records = {course.root / course.steps[step] for step in _RECORDS}
    records |= {course.exchange, course.root / course.settings.reports_directory}
    ways = {way for path in (*content, *records) for way in path.parents}
    for path in sorted(folder.iterdir()):
        if path in ways:
            yield from _not_copied(course, content, path)
        elif path not in content and path not in (*records, course.sqlite_file):
            yield from [course.relative(path)] * (not path.name.startswith((".", "__")))
