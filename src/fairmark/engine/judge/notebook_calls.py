"""Makes a sealed check's calls in the worker, and repeats in the judge what each one did."""

import contextlib
import sys
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from fairmark.checks.beside import beside
from fairmark.engine.judge.arguments import ArgumentWriter
from fairmark.engine.judge.exceptions import error_class, student_error, warning_class
from fairmark.engine.judge.proxies import Proxy, proxy_for
from fairmark.engine.protocol.calls import NotebookLink
from fairmark.engine.protocol.changed_arguments import (
    changeable_parts,
    contents,
    is_changeable,
    refill,
)
from fairmark.engine.protocol.messages import Raised, Reply
from fairmark.engine.protocol.values import Unpacker, lineage
from fairmark.model.errors import Stopped

if TYPE_CHECKING:
    from fairmark.engine.judge.blind_spots import BlindSpots

_UNREADABLE = "gave a value that could not be read"


class NotebookCalls:
    """Calls into one notebook. `connect` gives its worker, replayed if the last one died."""

    def __init__(
        self, connect: Callable[[], NotebookLink], blind_spots: "BlindSpots | None" = None
    ) -> None:
        self.connect = connect
        self.blind_spots = blind_spots
        self._callbacks: list[Callable[..., Any]] = []
        self._proxies: dict[tuple[NotebookLink, int], Proxy] = {}
        self._lent: dict[int, Any] = {}  # the changeable values that the notebook holds copies of
        self._count = self._depth = 0
        self._originals: list[dict[int, tuple[Any, Any]]] = [{}]
        self._quiet: object = None
        self._unpack = Unpacker(self._proxy, self._lent, error_class).unpack

    def begin_check(self) -> None:
        """Note the surroundings. Output and warnings are fetched only once a check changes them."""
        self._quiet = _surroundings()

    def begin_body(self) -> None:
        """Note that a check's fixtures are set up. What calls did to those lasts as they do."""
        self._originals[1:] = [{}]

    def undo_changes(self, *, to_fixtures: bool = False) -> None:
        """Put changed arguments back, since other checks and other students may get them too."""
        while len(self._originals) > (0 if to_fixtures else 1):
            for part, original in self._originals.pop().values():
                refill(part, original)
        self._originals = self._originals or [{}]

    def pickled(self, value: Any) -> bytes:
        writer = ArgumentWriter(self._register)
        return self.blind_spots.sending(writer, value) if self.blind_spots else writer.write(value)

    def _register(self, function: Callable[..., Any]) -> int:
        self._callbacks.append(function)
        return len(self._callbacks) - 1

    def get(self, name: str) -> tuple[bool, Any]:
        reply = self.ask("get", name)
        match self._read(reply.value):
            case (True, value):
                if self.blind_spots:
                    self.blind_spots.note_copies([value])
                return True, value
        return False, None

    def call(self, function: Any, *args: Any, **kwargs: Any) -> Any:
        # What a helper does to its arguments beside the student's code is its own business.
        is_helper = isinstance(function, beside)
        parts = [] if is_helper else changeable_parts((*args, *kwargs.values()))
        lent = dict(enumerate(parts, self._count))
        self._count += len(parts) + 1
        number = None if is_helper else self._count - 1  # for the result
        self._lent |= lent
        if self.blind_spots:
            self.blind_spots.before_call(parts)
        errors = None if _surroundings() == self._quiet else np.geterr()
        reply = self._exchange("call", self.pickled([function, args, kwargs, lent, number, errors]))
        if reply.raised and reply.value is None:
            raise student_error(reply.raised)
        try:
            value, changes, heard, held = self._unpack(reply.value)
            self._apply(changes, held)
            if number is not None and number in held and is_changeable(value):
                self._lent[number] = value
            error = student_error(reply.raised, value) if reply.raised else None
            out, err, warned = heard or ("", "", [])
            warned = [(warning_class(classes), str(text)) for classes, text in warned]
            if heard:
                sys.stdout.write(out)
                sys.stderr.write(err)
        except Exception:
            self._link.stop(_UNREADABLE)
        if self.blind_spots:
            # An object may keep what it is given, even if the solution's makes a copy.
            of_object = isinstance(value, Proxy) or getattr(function, "_kind", "") == "method"
            self.blind_spots.note_copies([value] if function is getattr else parts * of_object)
        for kind, text in warned:
            _warn(kind, text)
        if error:
            raise error
        return value

    def _apply(self, changes: list[Any], held: list[int]) -> None:
        for number, new in changes:
            if (part := self._lent.get(number)) is not None:
                self._originals[-1].setdefault(id(part), (part, contents(part)))
                refill(part, new)
                if self.blind_spots:
                    self.blind_spots.note_copies([part], known_only=True)
        if self._lent and not self._depth:
            for number in self._lent.keys() - held:
                del self._lent[number]

    def ask(self, operation: str, *arguments: Any) -> Reply:
        if (reply := self._exchange(operation, *arguments)).raised:
            raise student_error(reply.raised)
        return reply

    def _exchange(self, operation: str, *arguments: Any) -> Reply:
        """Return the last reply to a request, having served each call to a check's function."""
        self._link = link = self.connect()
        reply = link.ask(operation, *arguments)
        verdict: AssertionError | None = None
        while reply.callback is not None:
            call = self._requested(reply.callback, reply.value)
            result = b""
            error: Exception | None = None
            self._depth += 1
            try:
                result = self.pickled(call())
            except AssertionError as failure:  # a verdict, which the notebook must not catch
                verdict, error = failure, RuntimeError("the check refused this call")
            except Stopped:
                raise
            except Exception as failure:
                error = _bare(failure)
            finally:
                self._depth -= 1
            reply = link.ask("resume", result, error)
        if verdict:
            raise verdict
        return reply

    def _requested(self, number: int, packed: Any) -> Callable[[], Any]:
        match self._read(packed):
            case [tuple(args), dict(kwargs)] if 0 <= number < len(self._callbacks):
                return lambda: self._callbacks[number](*args, **kwargs)
        return self._link.stop("interfered with the grader")

    def _read(self, packed: Any) -> Any:
        try:
            return self._unpack(packed)
        except ValueError:
            self._link.stop(_UNREADABLE)

    def _proxy(self, number: int, kind: str, is_callable: bool) -> Proxy:
        """Return the one proxy of an object, so that `is` works between two of them."""
        if (key := (self._link, number)) not in self._proxies:
            self._proxies[key] = proxy_for(self, self._link, number, kind, is_callable)
        return self._proxies[key]


def _surroundings() -> object:
    return sys.stdout, sys.stderr, id(warnings.filters), len(warnings.filters), np.geterr()


def _warn(kind: type[Warning], text: str) -> None:
    """Repeat a warning. If the check has made it an error, it is the student's."""
    warning = kind.__new__(kind)
    warning.args, vars(warning)["message"] = (text,), text
    try:
        warnings.warn_explicit(warning, kind, "<notebook>", 1)
    except Warning:
        raised = Raised(kind.__name__, text, "Warning")
        raise student_error(raised, (lineage(kind), (text,), {})) from None


def _bare(error: Exception) -> Exception:
    """Return what a callback raised, as a builtin exception that carries only its message."""
    for kind in type(error).__mro__:
        if kind.__module__ == "builtins":
            with contextlib.suppress(TypeError):
                bare: Exception = kind(str(error))
                return bare
    return Exception(str(error))
