"""Makes `nbgrader generate_assignment`, and the formgrader's Generate button, give our release.

c.GenerateAssignment.preprocessors = ["fairmark.bridge.generating.Generate"]
"""

import fairmark.bridge.faster_loading  # noqa: F401  # isort: skip

from pathlib import Path
from typing import Any

import nbformat
from nbgrader.preprocessors import NbGraderPreprocessor

from fairmark.bridge.config import load_course
from fairmark.bridge.run_command import run_fairmark
from fairmark.model.errors import FairmarkError


class Generate(NbGraderPreprocessor):  # type: ignore[misc]
    """Puts our release in the place of release/A, into which nbgrader has copied every file."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._built: set[str] = set()

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        name, notebook = resources["nbgrader"]["assignment"], resources["nbgrader"]["notebook"]
        course = load_course()  # nbgrader works in the course's root
        if course.folder("source", name).resolve() != Path(resources["metadata"]["path"]).resolve():
            raise FairmarkError(
                f"No nbgrader_config.py in {Path.cwd()} leads to this assignment. "
                f"Run `fairmark release {name}` beside the course's config."
            )
        self._refuse_later_steps()
        if name not in self._built:
            self.log.info("%s", run_fairmark(course.root, "release", "--no-publish", "--", name))
            self._built.add(name)
        return nbformat.read(course.folder("release", name) / f"{notebook}.ipynb", 4), resources

    def _refuse_later_steps(self) -> None:
        last = self.config.GenerateAssignment.get("preprocessors", [Generate])
        if isinstance(last, list) and last[-1] not in (Generate, f"{__name__}.Generate"):
            raise FairmarkError(
                f"{__name__}.Generate runs the course's other preprocessors itself. "
                "Put it last in c.GenerateAssignment.preprocessors."
            )
