"""Fairmark: a fast, confined, fair grader for nbgrader courses."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fairmark.services.grades.tables import gradebook
    from fairmark.services.report import report
    from fairmark.student.notebook_check import Checks
    from fairmark.student.notebook_quiz import quiz

    check: Checks

__all__ = ["Checks", "check", "gradebook", "quiz", "report"]

# Loaded on first use: a student's `import fairmark` must not pay for pandas or nbgrader.
_HOMES = {
    "Checks": "fairmark.student.notebook_check",
    "gradebook": "fairmark.services.grades.tables",
    "quiz": "fairmark.student.notebook_quiz",
    "report": "fairmark.services.report",
}


def __getattr__(name: str) -> Any:
    if name == "check":  # made afresh, for the folder that the notebook is in
        return __getattr__("Checks")(Path.cwd())
    if name not in _HOMES:
        raise AttributeError(f"module 'fairmark' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
