"""Rebuilds a student's exceptions and warnings in the judge, without running any of their code."""

import contextlib
import functools
import sys
from typing import Any

from fairmark.checks.verdicts import StudentError
from fairmark.engine.protocol.installed_code import is_installed
from fairmark.engine.protocol.messages import Raised
from fairmark.engine.protocol.values import Lineage

_MOST_CLASSES = 20
# Their exceptions would skip a check, end the run or pass for a verdict.
_RUNNERS = ("fairmark", "_pytest", "pytest", "pluggy", "hypothesis", "unittest", "bdb")


def student_error(raised: Raised, details: Any = None) -> StudentError:
    """Return an exception that is also of the classes, and has the arguments, in `details`."""
    classes, args, attributes = details or ((("builtins", raised.builtin),), (raised.message,), {})
    kind = error_class(classes)
    error = kind.__new__(kind)
    vars(error).update(attributes)
    StudentError.__init__(error, raised.name[:80], raised.message)
    error.args = args
    return error


@functools.lru_cache(maxsize=1000)
def error_class(classes: Lineage) -> type[StudentError]:
    """Return a class that `pytest.raises` takes for any of `classes`. Never SystemExit."""
    if not 0 < len(classes) <= _MOST_CLASSES:
        return StudentError
    name = classes[0][1].rpartition(".")[2][:80]
    real: list[Any] = [known for each in classes if (known := _installed(*each))]
    parent: Any = StudentError if _installed(*classes[0]) else error_class(classes[1:])
    for bases in ((parent, *real), (parent, *real[-1:])):
        with contextlib.suppress(TypeError, ValueError):
            kind: type[StudentError] = type(name, bases, {"__str__": lambda self: self.message})
            kind.__new__(kind)
            return kind
    return StudentError


def warning_class(classes: Lineage) -> type[Warning]:
    """Return the first of `classes` that is installed, or a mirror of the student's own."""
    kind = _installed(*classes[0]) or error_class(classes)
    return kind if issubclass(kind, Warning) else UserWarning


def _installed(module: str, name: str) -> type[Exception] | None:
    """Return a class of a library that the judge has loaded. Nothing is imported for it."""
    if module.startswith(_RUNNERS) or module not in sys.modules or not is_installed(module):
        return None
    kind = vars(sys.modules[module]).get(name)
    if isinstance(kind, type) and issubclass(kind, Exception):
        return None if any(c.__module__.startswith(_RUNNERS) for c in kind.__mro__) else kind
    return None
