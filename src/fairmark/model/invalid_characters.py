"""Replaces the characters that no file, page or database can hold: NUL and lone surrogates.

It is done where text enters: a notebook that is read, what a student's code produced, and a
stored record. Code further in may encode any text.
"""

import dataclasses
import re
from typing import Any, TypeVar, cast

_Value = TypeVar("_Value")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_UNSTORABLE_IN_JSON = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")


def scrubbed(value: _Value) -> _Value:
    """Return the text, or the JSON value or dataclass, with each such character as U+FFFD."""
    clean: Any = value
    if isinstance(value, str):
        if not value.isascii() or "\0" in value:
            clean = _UNSTORABLE.sub("\ufffd", value)
    elif value is None or isinstance(value, (int, float)):
        pass
    elif isinstance(value, (list, tuple)):
        clean = type(value)(map(scrubbed, value))
    elif isinstance(value, dict):
        clean = {scrubbed(key): scrubbed(item) for key, item in value.items()}
    elif dataclasses.is_dataclass(value):
        fields = {name: scrubbed(item) for name, item in vars(value).items()}
        clean = cast(Any, type(value))(**fields)
    return cast(_Value, clean)


def needs_scrubbing(json_text: str) -> bool:
    """Return whether this JSON may hold such a character, which is quicker to ask than to scrub."""
    return "\0" in json_text or bool(_UNSTORABLE_IN_JSON.search(json_text))
