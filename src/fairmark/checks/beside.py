"""Runs a helper next to the student's code, wherever that code lives."""

import functools
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar, cast

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Elsewhere:  # not an ABC, whose slow isinstance would be paid in every loop
    """Stands for an object of the student's that lives in another process."""

    @abstractmethod
    def _run_there(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any: ...


class beside(Generic[_P, _T]):
    """Marks a function that holds no secret, so that it may run in the student's process.

    Called with one of the student's functions or objects among its arguments, it runs there in
    one round trip, and must return plain data. Otherwise it is an ordinary function.
    """

    def __init__(self, function: Callable[_P, _T]) -> None:
        self.function = function
        functools.update_wrapper(self, function)

    def __call__(self, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        for argument in (*args, *kwargs.values()) if kwargs else args:
            if isinstance(argument, Elsewhere):
                return cast(_T, argument._run_there(self, *args, **kwargs))
        return self.function(*args, **kwargs)
