"""Writes an assignment as a student would get it if it were released now."""

from pathlib import Path

from fairmark.files.listing import notebook_paths
from fairmark.files.writing import replace_folder
from fairmark.model.course import Course
from fairmark.model.errors import UndecidedError
from fairmark.notebook.edition_files import personal_files
from fairmark.notebook.variants import token_of
from fairmark.services.release import build


def write_preview(course: Course, name: str) -> list[Path]:
    """Replace the last preview, and return its notebooks. Nothing is released or recorded."""
    try:
        built = build(course, name)
    except UndecidedError as error:  # either answer gives students the same files
        built = build(course, name, decisions=dict.fromkeys(error.questions, "new"))
    folder = course.root / course.settings.reports_directory / "preview" / name
    files = personal_files(built.files, token_of(name, "preview"))
    replace_folder(folder, files, course.is_group_shared)
    return notebook_paths(folder)
