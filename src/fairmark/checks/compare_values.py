"""Compares a student's value with the wanted one: type, then shape, then value."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairmark.checks.iterators import listed
from fairmark.checks.values import as_array, is_pandas, is_sequence, kind_of, shown
from fairmark.checks.verdicts import Wrong
from fairmark.model.result import Mistake

__tracebackhide__ = True  # pytest then shows the line of the check, not ours

RTOL = 1e-5
ATOL = 1e-8

Mistakes = Mapping[Mistake, Any] | Iterable[tuple[Mistake, Any]]


def expect(
    found: Any,
    wanted: Any,
    *,
    mistakes: Mistakes = (),
    rtol: float = RTOL,
    atol: float = ATOL,
    what: str = "your answer",
) -> None:
    """Raise `Wrong` unless `found` means the same as `wanted`, which is never quoted.

    `mistakes` gives the value that each mistake leads to, as a dict or as pairs. Every mistake
    whose value is `found` is named, whatever its type or shape.
    """
    comparison, found = _Comparison(rtol, atol), _listed_like(found, wanted)
    difference = comparison.difference(found, wanted, what)
    if difference is None:
        return
    pairs: Any = mistakes.items() if isinstance(mistakes, Mapping) else mistakes
    made = {m: None for m, value in pairs if comparison.difference(found, value, what) is None}
    if not made and _is_stretched(as_array(found), as_array(wanted)):
        difference += " Every entry is out by the same factor."
    raise Wrong(*made, evidence=_as_sentence(difference))


def matches(found: Any, wanted: Any, *, rtol: float = RTOL, atol: float = ATOL) -> bool:
    """Tell whether `expect` would accept `found`."""
    return _Comparison(rtol, atol).difference(found, wanted, "") is None


def _listed_like(found: Any, wanted: Any) -> Any:
    """Return an iterator as a list, but only where items are wanted."""
    return listed(found) if is_sequence(wanted) or isinstance(wanted, Set) else found


def _rows_listed(found: Any, shape: tuple[int, ...]) -> Any:
    """Return it with each iterator as a list, no further than the wanted shape reaches."""
    found = listed(found) if shape else found
    if len(shape) < 2 or not isinstance(found, list | tuple) or len(found) != shape[0]:
        return found
    return [_rows_listed(row, shape[1:]) for row in found]


def _is_stretched(found: NDArray[Any] | None, wanted: NDArray[Any] | None) -> bool:
    """Tell whether one vector is a positive multiple of the other."""
    if found is None or wanted is None or found.shape != wanted.shape or found.ndim != 1:
        return False
    with np.errstate(all="ignore"):
        unit, wanted_unit = (v / np.linalg.norm(v) for v in (found, wanted))
        return int(np.count_nonzero(wanted)) > 1 and np.allclose(unit, wanted_unit, RTOL, 0)


def _as_sentence(text: str) -> str:
    """Capitalise an opening word, but never the name of a variable."""
    opens_with_word = text.startswith(("your ", "the ", "item "))
    return text[0].upper() + text[1:] if opens_with_word else text


@dataclass(frozen=True)
class _Comparison:
    """Compares two values. Each method returns a sentence on the first difference, or None."""

    rtol: float
    atol: float

    def difference(self, found: Any, wanted: Any, what: str) -> str | None:
        found = _listed_like(found, wanted)
        if wanted is None:
            return None if found is None else _wrong_type(found, "None", what)
        if isinstance(wanted, str):
            return _text(found, wanted, what)
        if is_pandas(wanted, "DataFrame"):
            return self._table(found, wanted, what)
        if isinstance(wanted, Mapping):
            return self._mapping(found, wanted, what)
        if isinstance(wanted, Set):
            return _members(found, wanted, what)
        if (array := as_array(wanted)) is not None:
            return self._array(found, array, what)
        if is_sequence(wanted):
            return self._items(found, wanted, what)
        return _other(found, wanted, what)

    def _array(self, found: Any, wanted: NDArray[Any], what: str) -> str | None:
        array = as_array(_rows_listed(found, wanted.shape))
        if array is None or not _same_sort(array, wanted):
            return _wrong_type(found, _sort_of(wanted), what)
        if array.shape != wanted.shape and not array.size == wanted.size == 1:
            return f"{what} is {_shape_of(array)}, but it should be {_shape_of(wanted)}."
        if self._close(array.reshape(wanted.shape), wanted):
            return None
        if np.isnan(array).any() and not np.isnan(wanted).any():
            return f"{what} is {shown(array)}: nan means that a calculation had no result."
        return _wrong_value(array, what)

    def _close(self, found: NDArray[Any], wanted: NDArray[Any]) -> bool:
        wanted = wanted.astype(float)
        atol = self.atol
        if found.dtype == np.float32:  # its rounding error follows the largest entry
            atol += 1e-6 * np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
        with np.errstate(all="ignore"):
            return np.allclose(found.astype(float), wanted, self.rtol, atol, equal_nan=True)

    def _items(self, found: Any, wanted: Any, what: str) -> str | None:
        if not is_sequence(found) or is_pandas(found, "DataFrame"):
            return _wrong_type(found, "a list, a tuple or an array", what)
        if len(found) != len(wanted):
            return f"{what} has length {len(found)}, but it should have length {len(wanted)}."
        places = (f"item {index} of {what}" for index in range(len(wanted)))
        return _first(map(self.difference, found, wanted, places))

    def _mapping(self, found: Any, wanted: Mapping[Any, Any], what: str) -> str | None:
        if is_pandas(found, "Series"):
            found = found.to_dict()
        if not isinstance(found, Mapping):
            return _wrong_type(found, "a dict", what)
        return _names(found, wanted, "key", what) or _first(
            self.difference(found[key], value, f"{what} at {key!r}")
            for key, value in wanted.items()
        )

    def _table(self, found: Any, wanted: Any, what: str) -> str | None:
        if not is_pandas(found, "DataFrame"):
            return _wrong_type(found, "a DataFrame", what)
        if difference := _names(found.columns, wanted.columns, "column", what):
            return difference
        if len(found) != len(wanted):
            amount = "many" if len(found) > len(wanted) else "few"
            return f"{what} has too {amount} rows: {len(found)}."
        return _first(
            self.difference(_cells(found[name]), _cells(wanted[name]), f"{what}'s column {name!r}")
            for name in wanted.columns
        )


def _cells(column: Any) -> list[Any]:
    """Return a column's values, with every way of writing "missing" as nan."""
    return [np.nan if lost else cell for cell, lost in zip(column, column.isna(), strict=True)]


def _first(differences: Iterable[str | None]) -> str | None:
    return next(filter(None, differences), None)


def _names(found: Iterable[Any], wanted: Iterable[Any], noun: str, what: str) -> str | None:
    lacking = (f"{what} has no {noun} {name!r}." for name in wanted if name not in found)
    extra = (f"{what} has an extra {noun}, {shown(name)}." for name in found if name not in wanted)
    return _first(lacking) or _first(extra)


def _text(found: Any, wanted: str, what: str) -> str | None:
    if not isinstance(found, str):
        return _wrong_type(found, "text", what)
    return None if found.strip() == wanted.strip() else _wrong_value(str(found), what)


def _members(found: Any, wanted: Set[Any], what: str) -> str | None:
    if not (isinstance(found, Set) or is_sequence(found)):
        return _wrong_type(found, "a set or a list", what)
    same = len(found) == len(wanted) and all(
        any(matches(item, member, rtol=0, atol=0) for item in found) for member in wanted
    )
    return None if same else _wrong_value(found, what)


def _other(found: Any, wanted: Any, what: str) -> str | None:
    # Only a value of the wanted class is asked whether it is equal: any object can say yes.
    if type(found) is not type(wanted):
        return _wrong_type(found, kind_of(wanted), what)
    return None if wanted == found else _wrong_value(found, what)


def _same_sort(found: NDArray[Any], wanted: NDArray[Any]) -> bool:
    """Tell whether the types suit: True is not 1, but a boolean array may stand for numbers."""
    if wanted.dtype == bool:
        return bool(found.dtype == bool)
    return bool(found.dtype != bool) or found.size > 1


def _sort_of(wanted: NDArray[Any]) -> str:
    if wanted.dtype == bool:
        return "an array or a list of True and False" if wanted.ndim else "True or False"
    return "an array or a list of numbers" if wanted.ndim else "a number"


def _shape_of(array: NDArray[Any]) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "a single value"


def _wrong_type(found: object, wanted: str, what: str) -> str:
    advice = " A function that returns nothing gives None." if found is None else ""
    quote = f" ({shown(found)})" if isinstance(found, str) or is_sequence(found) else ""
    return f"{what} is {kind_of(found)}{quote}, but it should be {wanted}.{advice}"


def _wrong_value(found: object, what: str) -> str:
    return f"{what} is {shown(found)}, which is not right."
