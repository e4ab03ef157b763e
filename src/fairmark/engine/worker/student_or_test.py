"""Tells the student's doing from a test cell's, while the two run in one process."""

import builtins
import functools
import itertools
import os
import re
import subprocess
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any, TypeVar

from fairmark.engine.protocol.installed_code import is_installed
from fairmark.engine.protocol.messages import BUILTINS, GUARD, TEST_PREFIX

_T = TypeVar("_T")
_PLAIN = frozenset({int, float, bool, str, bytes, type(None)})
_LOOK_AT = 20  # items of each container: a cheat has to fill them all
_UNDER_A_MAGIC = ("<timed", "<ipython-input")
_WRITTEN_FILE = re.compile(r"\s*%%(?:writefile|file) .*?([^\s/]+) *\n")
_WARNINGS = ("warnings", "_py_warnings")


class AlwaysEqual(AssertionError):
    """A value claims to equal everything, so comparing it proves nothing."""


class Authors:
    """Records who wrote each piece of code."""

    def __init__(self) -> None:
        self.students: set[str] = set()  # names of files
        self._instructors: set[str] = set()
        self._tests_use_mocks = False
        setattr(builtins, GUARD, self.guard)
        setattr(builtins, BUILTINS, types.SimpleNamespace(**vars(builtins)))

    def note_students(self, code: types.CodeType, source: str) -> None:
        self.students.add(code.co_filename)
        if written := _WRITTEN_FILE.match(source):
            self.students.add(written[1])

    def note_instructors(self, code: types.CodeType) -> None:
        self._instructors.add(code.co_filename)
        self._tests_use_mocks |= not {"mock", "unittest.mock"}.isdisjoint(code.co_names)

    def guard(self, value: _T, depth: int = 2) -> _T:
        """Return what a test cell compares, or raise if it equals everything."""
        kind = type(value)
        if kind in _PLAIN:
            return value
        if self._is_suspect(kind):
            if _equals_a_stranger(value):
                raise AlwaysEqual(f"a {kind.__name__} that equals everything is not an answer")
        elif depth and isinstance(value, list | tuple | set | dict):
            items = value.values() if isinstance(value, dict) else value
            for item in itertools.islice(items, _LOOK_AT):
                self.guard(item, depth - 1)
        return value

    def _is_suspect(self, kind: type) -> bool:
        """Tell whether to probe it: a test's own object may be a wildcard, or count comparisons."""
        if kind.__module__ == "unittest.mock":
            return not self._tests_use_mocks
        if is_installed(kind.__module__):
            return False
        code = getattr(kind.__eq__, "__code__", None)
        return code is None or code.co_filename not in self._instructors

    def is_excused(self) -> bool:
        """Tell whether the running code is the student's, or a library's warning or log."""
        frames = [frame for frame, _ in traceback.walk_stack(sys._getframe())]
        for frame, caller in itertools.pairwise(frames):
            if self._is_students(frame.f_code) or _is_librarys_warning(frame, caller):
                return True
            if frame.f_code.co_filename.startswith(TEST_PREFIX):
                break
        return False

    def _is_students(self, code: types.CodeType) -> bool:
        name = code.co_filename
        if name.startswith(_UNDER_A_MAGIC):
            return code.co_name != "<module>"  # that would be the test's own body
        return name in self.students or os.path.basename(name) in self.students


def before_raw_stderr(listener: Callable[[], None]) -> None:
    """Call `listener` before a process starts, or Python code writes to descriptor 2.

    An audit hook would slow all other code.
    """

    def announced(start: Callable[..., _T]) -> Callable[..., _T]:
        @functools.wraps(start)
        def wrapper(*args: Any, **kwargs: Any) -> _T:
            listener()
            return start(*args, **kwargs)

        return wrapper

    def write(descriptor: int, data: Any, /) -> int:
        return (announced(plain_write) if descriptor == 2 else plain_write)(descriptor, data)

    plain_write, os.write = os.write, write
    for name in {"system", "fork", "posix_spawn", "posix_spawnp"} & vars(os).keys():
        setattr(os, name, announced(getattr(os, name)))
    subprocess.Popen.__init__ = announced(subprocess.Popen.__init__)  # type: ignore[method-assign]


def _equals_a_stranger(value: Any) -> bool:
    try:
        return (value == object()) is True
    except Exception:
        return False


def _is_librarys_warning(frame: types.FrameType, caller: types.FrameType) -> bool:
    """Tell whether `caller` is a library that warns or logs."""
    module, called_from = (each.f_globals.get("__name__", "__main__") for each in (frame, caller))
    if module == called_from:
        return False
    if module in _WARNINGS:  # compiled code has no frame, so its warnings seem to be its caller's
        return is_installed(called_from) or not any("warn" in n for n in caller.f_code.co_names)
    return module == "logging" and is_installed(called_from)
