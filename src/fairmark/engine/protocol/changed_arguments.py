"""Finds the parts of a check's arguments that a call can change, and copies a change back."""

import collections
import random
import sys
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

import numpy as np

from fairmark.checks.values import ATOMS

_SEQUENCES = (list, collections.deque, bytearray)
_ALWAYS = (np.ndarray, set, np.random.Generator, np.random.RandomState, random.Random)


def _is_of(value: object, library: str, *kinds: str) -> bool:
    module = sys.modules.get(library)
    return module is not None and type(value) in [getattr(module, kind) for kind in kinds]


def is_tensor(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ()))


def changeable_parts(values: Iterable[Any]) -> list[Any]:
    """Return each list, array, table and the like among `values`, before those that it holds."""
    found: dict[int, Any] = {}
    waiting = [value for value in values if type(value) not in ATOMS]
    while waiting:
        value = waiting.pop()
        if id(value) in found:
            continue
        inner: Iterable[Any] = ()
        if isinstance(value, list | tuple | collections.deque):
            inner = value
        elif isinstance(value, dict):
            inner = value.values()
        elif type(value) is SimpleNamespace:
            inner = vars(value).values()
        elif not is_changeable(value):
            continue
        if not isinstance(value, tuple):
            found[id(value)] = value
        waiting += [item for item in inner if type(item) not in ATOMS]
    return list(found.values())


def is_changeable(value: Any) -> bool:
    """Tell whether a change to this can be copied back."""
    if isinstance(value, (*_SEQUENCES, dict, *_ALWAYS)) or type(value) is SimpleNamespace:
        return True
    if _is_of(value, "torch", "Tensor"):
        return not value.requires_grad
    return _is_of(value, "pandas", "DataFrame", "Series")


def contents(part: Any) -> Any:
    """Return a copy of what a changeable part holds, one level deep."""
    if isinstance(part, np.ndarray):
        return part.copy()
    if isinstance(part, (*_SEQUENCES, set)):
        return list(part)
    if isinstance(part, dict):
        return dict(part)
    if isinstance(part, SimpleNamespace):
        return dict(vars(part))
    if isinstance(part, np.random.Generator):
        return part.bit_generator.state
    if isinstance(part, np.random.RandomState):
        return part.get_state(legacy=False)
    if isinstance(part, random.Random):
        return part.getstate()
    return part.clone() if is_tensor(part) else part.copy()


def refill(part: Any, new: Any) -> None:
    """Make a changeable part hold `new`, which is what `contents` gave for its twin."""
    if isinstance(part, np.ndarray):
        if part.shape != new.shape:
            part.shape = new.shape
        if part.flags.writeable:
            part[...] = new
    elif isinstance(part, _SEQUENCES):
        part.clear()
        part.extend(new)
    elif isinstance(part, dict | set | SimpleNamespace):
        items = vars(part) if isinstance(part, SimpleNamespace) else part
        items.clear()
        items.update(new)
    elif isinstance(part, np.random.Generator):
        part.bit_generator.state = new
    elif isinstance(part, np.random.RandomState):
        part.set_state(new)
    elif isinstance(part, random.Random):
        part.setstate(new)
    elif is_tensor(part):
        part.data = new.data if part.shape != new.shape else part.data.copy_(new)
    elif type(new) is type(part):
        part.__init__(new)  # pandas has no other way to replace labels, dtypes and values at once
    else:
        raise TypeError("not the same kind of table")
