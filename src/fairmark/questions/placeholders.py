"""Puts a student's own numbers where a text says `<<name>>`."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from fairmark.model.assignment import Parameters

_PLACEHOLDER = re.compile(r"<<([A-Za-z_]\w*)>>")


def names_in(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text))


def shown(value: Any) -> str:
    """Write a value as prose gives it: 3 for 3.0, 0.3 for 0.1 + 0.2, (1, 2) for a list."""
    if isinstance(value, float):
        return f"{value + 0.0:.12g}"  # the sum turns -0.0 into 0.0
    if isinstance(value, list | tuple):
        return f"({', '.join(map(shown, value))})"
    return str(value)


def fill(text: str, parameters: Parameters, show: Callable[[Any], str] = shown) -> str:
    """Replace each `<<name>>` by its parameter. One that names none stays as it is."""
    if "<<" not in text:
        return text
    return _PLACEHOLDER.sub(
        lambda found: show(parameters[found[1]]) if found[1] in parameters else found[0], text
    )


def fill_formula(text: str, parameters: Parameters) -> str:
    """Fill a formula with numbers in brackets, so that `<<a>>^2` is right for a negative a."""
    return fill(text, parameters, lambda v: v if isinstance(v, str) else f"({v!r})")


def fill_within(value: Any, parameters: Parameters) -> Any:
    """Fill every text in a JSON value."""
    if isinstance(value, str):
        return fill(value, parameters)
    if isinstance(value, list | tuple):
        return [fill_within(item, parameters) for item in value]
    if isinstance(value, Mapping):
        return {fill(key, parameters): fill_within(v, parameters) for key, v in value.items()}
    return value
