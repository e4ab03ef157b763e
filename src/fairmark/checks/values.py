"""Reads a student's value as numbers or items, and describes it to them."""

import numbers
import reprlib
import textwrap
from collections.abc import Collection, KeysView, Mapping, ValuesView
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairmark.checks.beside import Elsewhere

Floats = NDArray[np.float64]

ATOMS = frozenset({int, float, bool, str, bytes, complex, type(None)})
_LONGEST_QUOTE = 200
_REAL_KINDS = "biuf"


def is_pandas(value: object, kind: str) -> bool:
    """Tell whether `value` is a pandas object of that class, without importing pandas."""
    return any(
        cls.__name__ == kind and cls.__module__.startswith("pandas") for cls in type(value).__mro__
    )


def is_sequence(value: object) -> bool:
    """Tell whether `value` holds items in an order, as a list, range, array or Series does."""
    if isinstance(value, Elsewhere | str | bytes | Mapping | set | frozenset):
        return False
    return value.ndim > 0 if isinstance(value, np.ndarray) else isinstance(value, Collection)


def as_array(value: Any) -> NDArray[Any] | None:
    """Return `value` as a rectangular array of real numbers or of truth values, if it is one."""
    if type(value) is np.ndarray and value.dtype.kind in _REAL_KINDS:
        return value
    if type(value).__module__.startswith("torch") and hasattr(value, "detach"):
        value = value.tolist()  # numpy refuses a tensor that has a gradient
    if not (is_sequence(value) or isinstance(value, np.ndarray | np.bool_) or _is_real(value)):
        return None
    try:
        array = np.asarray(list(value) if isinstance(value, KeysView | ValuesView) else value)
        if array.dtype == object and all(map(_is_real, array.flat)):
            array = array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None
    return array if array.dtype.kind in _REAL_KINDS else None


def _is_real(value: object) -> bool:
    return isinstance(value, numbers.Real | Decimal)


def kind_of(value: object) -> str:
    """Return what sort of thing `value` is, as in "your answer is a list"."""
    if value is None:
        return "None"
    if isinstance(value, Elsewhere):
        return "a function or another object that is not plain data"
    if isinstance(value, bool | np.bool_):
        return "a truth value"
    if isinstance(value, str):
        return "text"
    if _is_real(value):
        return "a number"
    name = "array" if isinstance(value, np.ndarray) else type(value).__name__
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"


def shown(value: object) -> str:
    """Return a short quotation of `value`, with numbers to six figures."""
    array = as_array(value)
    if array is None:
        return reprlib.repr(value)[:_LONGEST_QUOTE]
    text = np.array2string(
        array, separator=", ", threshold=12, formatter={"float": "{:z.6g}".format, "int": str}
    )
    return textwrap.shorten(text, _LONGEST_QUOTE, placeholder=" ...]", break_on_hyphens=False)
