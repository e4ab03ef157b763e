"""Finds which of the notebook's globals a check relied on, without running anything."""

import inspect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any

from fairmark.checks.statements import globals_read


@dataclass
class UsedGlobals:
    """The globals that one check read or replaced through `student`."""

    asked: set[str] = field(default_factory=set)
    replaced: set[str] = field(default_factory=set)

    def names(self, namespace: Mapping[str, Any]) -> set[str]:
        """Return the globals asked for and all that their code reads, except those replaced."""
        found: set[str] = set()
        waiting = set(self.asked)
        while waiting := waiting - found - self.replaced:
            found |= waiting
            codes = (code for name in waiting for code in _own_code(namespace.get(name), namespace))
            waiting = {name for code in codes for name in globals_read(code)}
        return found


def _own_code(value: object, namespace: Mapping[str, Any]) -> Iterator[CodeType]:
    """Yield the code of a function or a class's methods, if the notebook defines them."""
    for member in vars(value).values() if isinstance(value, type) else [value]:
        function = inspect.getattr_static(member, "__wrapped__", member)
        if isinstance(function, FunctionType) and function.__globals__ is namespace:
            yield function.__code__
