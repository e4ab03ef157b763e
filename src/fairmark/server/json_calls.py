"""Calls a plain function with the fields of a JSON object, for both servers.

The server gives the parameters named `caller`, `course` and `by` (the caller's id). Every other one
comes from the request, and is checked against its annotation. One called `name` is an assignment's.
"""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any, Protocol

import msgspec

from fairmark.model.course import Course
from fairmark.model.course_messages import Named

Call = Callable[..., object]


class SignedIn(Protocol):
    """A user of JupyterLab, or a caller of the course server."""

    @property
    def who(self) -> str: ...

    @property
    def course(self) -> Course: ...


_GIVEN: dict[str, Callable[[SignedIn], object]] = {
    "caller": lambda caller: caller,
    "course": lambda caller: caller.course,
    "by": lambda caller: caller.who,
}


def read_arguments(call: Call, body: bytes | bytearray) -> dict[str, Any]:
    shape, _ = _parameters(call)
    request: Any = msgspec.json.decode(body, type=shape or object)
    arguments = msgspec.structs.asdict(request) if shape else {}
    if arguments.get("name") is not None:
        Named(arguments["name"])  # which refuses one that could lead out of a folder
    return arguments


def run_call(call: Call, caller: SignedIn, arguments: dict[str, Any]) -> bytes:
    _, given = _parameters(call)
    return msgspec.json.encode(call(**arguments, **{name: _GIVEN[name](caller) for name in given}))


@cache
def _parameters(call: Call) -> tuple[Any, list[str]]:
    """Return the type of a function's request, if it takes one, and what the server must give."""
    parameters = inspect.signature(call).parameters
    fields = [
        (name, each.annotation, msgspec.NODEFAULT if each.default is each.empty else each.default)
        for name, each in parameters.items()
        if name not in _GIVEN
    ]
    shape = msgspec.defstruct("Request", fields, kw_only=True) if fields else None
    return shape, [name for name in parameters if name in _GIVEN]
