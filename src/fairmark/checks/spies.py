"""Wraps a function so that it remembers how it was called."""

from collections.abc import Callable
from typing import Any, NamedTuple

from fairmark.checks.outcomes import copied


class Call(NamedTuple):
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


class Spy:
    """Calls `function`, and records the arguments as they were at the time."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self.calls: list[Call] = []

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        keywords = {name: copied(value) for name, value in kwargs.items()}
        self.calls.append(Call(tuple(map(copied, args)), keywords))
        return self._function(*args, **kwargs)

    @property
    def count(self) -> int:
        return len(self.calls)

    def argument(self, position: int, name: str = "") -> list[Any]:
        """Return one argument of every call, whether it was passed by position or by this name."""
        return [
            call.args[position] if position < len(call.args) else call.kwargs.get(name)
            for call in self.calls
        ]
