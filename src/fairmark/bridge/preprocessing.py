"""Runs nbgrader's AUTOTEST, or a course's own preprocessors, over an instructor's notebook."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from traitlets.config import Config
from traitlets.utils.importstring import import_item

from fairmark.bridge.run_course_code import call_in, modules_in_reach
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError


def preprocess(
    course: Course, path: Path, notebook: Mapping[str, Any], steps: Sequence[Any]
) -> dict[str, Any]:
    """Return the notebook after each step: a preprocessor, its class or its dotted name.

    As under nbgrader, the steps run in the course's folder and can import its modules.
    """
    return call_in(course.root, _run_steps, course, path, notebook, steps)


def _run_steps(
    course: Course, path: Path, notebook: Mapping[str, Any], steps: Sequence[Any]
) -> dict[str, Any]:
    import fairmark.bridge.faster_loading  # noqa: F401, I001
    import nbformat

    node = nbformat.v4.to_notebook_json({"nbformat": 4, "nbformat_minor": 5, **notebook})
    names = {"assignment": path.parent.name, "notebook": path.stem, "student": "."}
    resources = {
        "metadata": {"name": path.stem, "path": str(path.parent)},
        "nbgrader": {**names, "db_url": course.db_url},
        "unique_key": path.stem,
    }
    with modules_in_reach(course.root):
        for step in steps:
            try:
                node, resources = _instance(step, course)(node, resources)
            except Exception as error:
                raise FairmarkError(
                    f"The preprocessor {step} fails on {path} with {type(error).__name__}: "
                    f"{error}. Mend it, or the notebook."
                ) from error
    plain: dict[str, Any] = json.loads(json.dumps(node))
    return plain


def _instance(step: Any, course: Course) -> Any:
    step = import_item(step) if isinstance(step, str) else step
    if not isinstance(step, type):
        return step
    preprocessor = step(config=Config(course.config))
    return getattr(preprocessor, "preprocess", preprocessor)
