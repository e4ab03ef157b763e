"""Makes the demo's copy of a course, which shares no gradebook or exchange with the original."""

import os
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from fairmark.authoring.loading import assignment_names
from fairmark.files.writing import write_files
from fairmark.model.course import CONFIG_FILE, Course
from fairmark.model.errors import FairmarkError

_MARKER = ".fairmark-demo"
_EXCHANGE = "course_data/exchange"
_PLACES = {
    "CourseDirectory.root": ".",
    "CourseDirectory.directory_structure": "{nbgrader_step}/{student_id}/{assignment_id}",
    "CourseDirectory.source_directory": "source",
    "CourseDirectory.release_directory": "release",
    "CourseDirectory.autograded_directory": "autograded",
    "CourseDirectory.submitted_directory": "course_data/submitted",
    "CourseDirectory.feedback_directory": "course_data/feedback",
    "CourseDirectory.db_url": "sqlite:///course_data/gradebook.db",
    "Exchange.root": _EXCHANGE,
    "Fairmark.checks_directory": "grader_tests",
    "Fairmark.practice_directory": "course_data/practice",
    "Fairmark.reports_directory": "course_data/reports",
}
# A course may use a hub's exchange and groups, which know nothing of simulated students.
_LOCAL_PLUGINS = {
    "Authenticator.plugin_class": "nbgrader.auth.NoAuthPlugin",
    "ExchangeFactory.fetch_assignment": "fairmark.bridge.fetching.Fetch",
    "ExchangeFactory.release_assignment": "fairmark.bridge.publishing.Publish",
    "ExchangeFactory.fetch_feedback": "nbgrader.exchange.default.ExchangeFetchFeedback",
    "ExchangeFactory.list": "nbgrader.exchange.default.ExchangeList",
    "ExchangeFactory.submit": "nbgrader.exchange.default.ExchangeSubmit",
}


def copy_course(course: Course, folder: Path) -> None:
    """Copy the course to `folder`, which must be new, empty or an earlier demo."""
    _clear(folder, course)
    try:
        write_files(folder, {_MARKER: b"`fairmark demo` deletes this folder when it runs again.\n"})
        for original, place in _material(course):
            _copy(original, folder / place)
    except OSError as error:
        raise FairmarkError(f"Can't copy the course: {error}. Choose another folder.") from error
    files = {
        name: [str(_copied(course, name, entry)) for entry in entries]
        for name, entries in course.settings.files.items()
    }
    data = [str(course.root / path) for path in course.settings.data_folders]
    ours = {"CourseDirectory.course_id": course.id or "demo", "Fairmark.data_folders": data}
    add_settings(folder, _PLACES | _LOCAL_PLUGINS | ours | {"Fairmark.files": files})


def add_settings(folder: Path, settings: Mapping[str, Any]) -> None:
    lines = "".join(f"c.{name} = {value!r}\n" for name, value in settings.items())
    with (folder / CONFIG_FILE).open("a", encoding="utf-8") as config:
        config.write(f"\n# Set by `fairmark demo`.\n{lines}")


def enrol(course: Course, student: str) -> Path:
    """Make a folder that stands for the student's own account."""
    folder = course.root / "students" / student
    folder.mkdir(parents=True)
    settings = {
        "CourseDirectory.course_id": course.id,
        "CourseDirectory.student_id": student,
        "Exchange.root": f"../../{_EXCHANGE}",
        "Exchange.cache": ".nbgrader_cache",
        "Exchange.assignment_dir": ".",
        "Exchange.path_includes_course": False,
    }
    add_settings(folder, settings | _LOCAL_PLUGINS)
    return folder


def _clear(folder: Path, course: Course) -> None:
    if course.root.is_relative_to(folder) or Path.cwd().is_relative_to(folder):
        raise FairmarkError(f"The demo can't replace {folder} from inside it. Name a new folder.")
    if any(folder.is_relative_to(original) for original, _ in _material(course)):
        raise FairmarkError(f"{folder} lies among the course's material. Name another folder.")
    if (folder / _MARKER).is_file():
        shutil.rmtree(folder)
    elif folder.exists() and any(folder.iterdir()):
        raise FairmarkError(
            f"{folder} is not an earlier demo, so it was left alone. Name a new folder."
        )


def _material(course: Course) -> Iterator[tuple[Path, Path]]:
    """Yield what the instructor wrote, and where it goes. No work or mark is among it."""
    names = assignment_names(course)
    yield from ((course.folder("source", name), Path("source", name)) for name in names)
    yield course.root / course.settings.checks_directory, Path("grader_tests")
    yield course.practice, Path("course_data/practice")
    for name, entries in course.settings.files.items():
        yield from ((course.root / entry, _copied(course, name, entry)) for entry in entries)
    included = [course.option("IncludeHeaderFooter", end, "") for end in ("header", "footer")]
    beside = [path.name for path in course.root.glob("*.py")]
    for name in filter(None, (*included, *beside, "autotests.yml")):
        yield course.root / name, Path(name)


def _copied(course: Course, name: str, entry: str) -> Path:
    path, source = Path(os.path.normpath(course.root / entry)), course.folder("source", name)
    if path.is_relative_to(source):
        return "source" / Path(name) / path.relative_to(source)
    inside = path.is_relative_to(course.root)
    return path.relative_to(course.root) if inside else Path("course_data", name, path.name)


def _copy(original: Path, copy: Path) -> None:
    if original.is_dir():
        skipped = shutil.ignore_patterns("__pycache__", ".ipynb_checkpoints")
        shutil.copytree(original, copy, symlinks=True, ignore=skipped, dirs_exist_ok=True)
    elif original.is_file() and not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, copy)
