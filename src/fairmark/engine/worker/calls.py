"""Calls the notebook's functions for sealed checks, and reports all that each call did."""

import contextlib
import sys
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
import numpy as np

from fairmark.checks.printed_text import PrintedText
from fairmark.engine.protocol.changed_arguments import contents, is_changeable
from fairmark.engine.protocol.values import Packer, lineage

_MOST_CHARACTERS = 1_000_000
_MOST_WARNINGS = 100
_MOST_WATCHED = 100
_encode = msgspec.msgpack.Encoder().encode


class FunctionCaller:
    def __init__(self, hold: Callable[[object], int]) -> None:
        self._hold = hold
        # What both sides have a copy of, by the judge's numbers, and its state as last reported.
        self._watched: dict[int, Any] = {}
        self._reported: dict[int, bytes] = {}

    def forget(self) -> None:
        self._watched.clear()
        self._reported.clear()

    def call(self, request: list[Any]) -> tuple[list[Any], BaseException | None]:
        """Return what `NotebookCalls.call` reads, packed, and the exception if there was one."""
        function, args, kwargs, parts, result_number, errors = request
        request.clear()
        self._watched |= parts
        packer = Packer(self._hold, self._watched)
        self._reported |= {n: _encode(packer.pack(contents(parts[n]))) for n in parts}
        heard: list[Any] = []
        error = None
        try:
            if errors is None:
                value = function(*args, **kwargs)
            else:
                with _listening(heard), np.errstate(**errors):
                    value = function(*args, **kwargs)
        except MemoryError:
            raise
        except Exception as raised:
            error, value = raised, (lineage(type(raised)), raised.args, _public(vars(raised)))
        packer = Packer(self._hold, self._watched)  # a callback may have made calls of its own
        packed = [packer.pack(value), list(self._changes(packer)), packer.pack(heard)]
        del function, args, kwargs, parts
        is_new = result_number is not None and id(value) not in map(id, self._watched.values())
        if is_new and sys.getrefcount(value) > 2 and is_changeable(value):
            self._watched[result_number] = value  # the notebook holds it too, and may change it
            self._reported[result_number] = _encode(packer.pack(contents(value)))
        del value, packer
        return [*packed, self._still_held()], error

    def _changes(self, packer: Packer) -> Iterator[list[Any]]:
        for number, part in self._watched.items():
            packed = packer.pack(contents(part))
            if (encoded := _encode(packed)) != self._reported[number]:
                self._reported[number] = encoded
                yield [number, packed]

    def _still_held(self) -> list[int]:
        """Stop watching the values that nothing else refers to, and return the rest."""
        for number in list(self._watched):
            is_free = sys.getrefcount(self._watched[number]) <= 2
            if is_free or len(self._watched) > _MOST_WATCHED:
                del self._watched[number], self._reported[number]
        return list(self._watched)


def _public(attributes: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in attributes.items() if not name.startswith("_")}


@contextlib.contextmanager
def _listening(heard: list[Any]) -> Iterator[None]:
    """Fill `heard` with what is printed to each stream, and with the warnings."""
    out, err = PrintedText(_MOST_CHARACTERS), PrintedText(_MOST_CHARACTERS)
    warned: list[Any] = []

    def note(message: Any, category: type[Warning], *_: Any, **__: Any) -> None:
        if len(warned) < _MOST_WARNINGS:
            warned.append((lineage(category), str(message)))

    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("always")
        warnings.showwarning = note
        try:
            yield
        finally:
            heard += [out.getvalue(), err.getvalue(), warned]
