"""Sends a check's arguments to the worker, keeping the check's own functions behind."""

import functools
import io
import types
from collections.abc import Callable
from typing import Any

import cloudpickle
import numpy as np

from fairmark.checks.beside import beside
from fairmark.engine.protocol import calls
from fairmark.engine.protocol.installed_code import is_installed

_HARMLESS = (type, functools.partial, np.ufunc, np.poly1d)


class ArgumentWriter(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles arguments. Code travels if it is installed or `@beside`; the rest is called back."""

    def __init__(self, register: Callable[[Callable[..., Any]], int]) -> None:
        self._file = io.BytesIO()
        super().__init__(self._file)
        self._register = register
        self._travelling: set[int] = set()
        self.objects: list[Any] = []  # what it has copied, other than builtin containers

    def write(self, value: Any) -> bytes:
        self.dump(value)
        return self._file.getvalue()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, beside):
            return self._reduce_beside(value)
        if isinstance(value, type) and not is_installed(value.__module__):
            raise TypeError(
                f"{value.__name__} is a class of the checks, so the student's code can't be given "
                "one. Pass plain data, functions, or a types.SimpleNamespace of them."
            )
        if hasattr(type(value), "_handle_there"):
            return calls.held, (value._handle_there(),)
        if callable(value) and id(value) not in self._travelling and _stays(value):
            return calls.callback, (self._register(value),)
        self.objects.append(value)
        return super().reducer_override(value)

    def _reduce_beside(self, helper: beside[..., Any]) -> Any:
        function = helper.function
        if is_installed(function.__module__) and "<locals>" not in function.__qualname__:
            return function.__qualname__
        self._travelling.add(id(function))
        return beside, (function,)


def _stays(function: Any) -> bool:
    if isinstance(function, _HARMLESS):
        return False
    owner = getattr(function, "__self__", None)
    if owner is not None and not isinstance(owner, types.ModuleType | type):
        return True  # a bound method would carry its whole object along
    name = getattr(function, "__qualname__", "<")  # a callable object has none
    return "<" in name or not is_installed(getattr(function, "__module__", None) or "builtins")
