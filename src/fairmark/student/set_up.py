"""Lays out an assignment's files for a notebook that was downloaded on its own."""

import atexit
import hashlib
import importlib
import io
import os
import shutil
import sys
import zipfile
from pathlib import Path

from fairmark.model.submission import FETCHED


def set_up(library: str, assignment: str, archive: bytes, apart: list[str]) -> None:
    """Unpack the files in a folder named after the assignment, and move the kernel there.

    So two assignments can share Colab's one folder. No file that the student changed is replaced.
    """
    atexit.register(shutil.rmtree, library, ignore_errors=True)
    start = Path.cwd()
    folder = start if start.name == assignment else start / assignment
    (record := folder / FETCHED / "unpacked").mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        for name in files.namelist():
            given, path = files.read(name), folder / name
            held = path.read_bytes() if path.exists() else given
            if held != given and not (record / _digest(held)).exists():
                print(f"Kept your {name}. To get your instructor's, delete it and run this again.")
                continue
            files.extract(name, folder)
            (record / _digest(given)).touch()
    os.chdir(folder)
    sys.path[:0] = [str(folder), str(start)]
    importlib.invalidate_caches()
    if missing := [name for name in apart if not (folder / name).exists()]:
        print(f"Download {', '.join(missing)} from your course page, into {folder}.")
    print(f"Ready. The files of {assignment} are in {folder}.")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
