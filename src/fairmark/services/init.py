"""Writes the starter course."""

import os
import re
from dataclasses import replace
from pathlib import Path

from fairmark.bridge.config import load_course
from fairmark.bridge.permissions import close_course
from fairmark.files.listing import read_folder
from fairmark.files.writing import write_files
from fairmark.model.course import CONFIG_FILE
from fairmark.model.errors import FairmarkError

STARTER = Path(__file__).parent.parent / "starter"


def write_starter(folder: Path) -> list[str]:
    """Write the course without overwriting any file, and return notes for the instructor."""
    files = read_folder(STARTER, ignore=("__pycache__", ".*"))
    ignores = files.pop("gitignore")  # under its real name it would apply to our own repository
    for name in files:
        if os.path.lexists(folder / name) and name != "README.md":
            raise FairmarkError(f"{folder / name} already exists. Choose another folder.")
    files[".gitignore"] = ignores
    files[CONFIG_FILE] = files[CONFIG_FILE].replace(b'"starter"', f'"{_id_of(folder)}"'.encode())
    try:
        write_files(folder, {n: data for n, data in files.items() if not (folder / n).exists()})
    except OSError as error:
        raise FairmarkError(
            f"Can't write in {folder}: {error.strerror}. Choose another folder."
        ) from error
    return close_course(replace(load_course(folder), root=folder.resolve()))


def _id_of(folder: Path) -> str:
    """Return a course id made of the folder's name, so that two in one exchange differ."""
    return "-".join(re.findall(r"\w+", folder.resolve().name)) or "course"
