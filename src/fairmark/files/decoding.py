"""Turns a user's bytes into text."""

import logging
import re
from dataclasses import dataclass
from pathlib import Path

import chardetng_py
import webencodings


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    is_guess: bool  # the bytes could be in another code page, so the user must be told


def decode(data: bytes, encoding: str | None = None, errors: str = "replace") -> Decoded:
    """Turn a user's bytes into text, in `encoding` or else as a browser would."""
    if encoding:
        return Decoded(data.decode(encoding, errors).removeprefix("\ufeff"), encoding, False)
    text, found = webencodings.decode(data, chardetng_py.detect(data, allow_utf8=True), errors)
    return Decoded(text, found.codec_info.name, is_guess=not found.name.startswith("utf"))


def read_text(path: Path) -> str:
    """Read a file of the course, with a warning if its encoding is a guess."""
    decoded = decode(path.read_bytes())
    if decoded.is_guess:
        logging.getLogger(__name__).warning(
            "%s was read as %s, which is a guess. Save it as UTF-8.", path, decoded.encoding
        )
    return re.sub("\r\n?", "\n", decoded.text)
