"""Gets a course's folder ready for JupyterLab."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from fairmark.bridge.config import load_course
from fairmark.bridge.run_course_code import activated_path
from fairmark.model.errors import FairmarkError
from fairmark.services.join_server import joined_at
from fairmark.services.publish import why_unpublishable


@dataclass(frozen=True)
class LabSetup:
    root: Path
    environment: dict[str, str]  # as if ours were activated, for terminals and for nbgrader
    module_folders: list[str]  # of modules that only a release puts beside the source notebooks
    is_joined: bool = False  # to a course server, so it holds none of the course's files


def prepare_lab(start: Path, *, student: bool) -> LabSetup:
    environment = {"PATH": activated_path(), "JUPYTER_PREFER_ENV_PATH": "1"}
    if joined := joined_at(start):
        return LabSetup(joined.home, environment, [], is_joined=True)
    course = load_course(start)
    if not student and not why_unpublishable(course):
        from fairmark.bridge.exchange import Exchange  # loads nbgrader

        with contextlib.suppress(FairmarkError):  # the formgrader says what is wrong with it
            Exchange(course).prepare()
    handed_out = [course.root / file for files in course.settings.files.values() for file in files]
    folders = sorted({str(file.parent) for file in handed_out if file.suffix == ".py"})
    return LabSetup(course.root, environment, folders)
