"""Puts counts, numbers and lists of names into words."""

import re
from collections.abc import Sequence

_DIGITS = re.compile(r"\d+")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def number_text(value: float) -> str:
    """Write a number to six decimals at most, never with an exponent."""
    return f"{value:.6f}".rstrip("0").rstrip(".")


def abridged(names: Sequence[str], most: int = 8) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def natural_order(name: str) -> tuple[str, str]:
    """Return a sort key that puts ps2 before ps10, and ada before Bob."""
    return _DIGITS.sub(lambda number: number[0].zfill(20), name.casefold()), name
