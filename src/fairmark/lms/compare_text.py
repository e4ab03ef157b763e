"""Reads and compares text that people and their spreadsheets wrote."""

import re
import unicodedata


def tidy(text: str) -> str:
    """Return text without the spaces and invisible marks that come of copying and pasting."""
    return " ".join(
        re.sub("[\u200b\u200e\u200f\ufeff]", "", unicodedata.normalize("NFC", text)).split()
    )


def words(text: str) -> list[str]:
    """Return a text's words and numbers, without case, accents or punctuation."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return re.findall(r"\d+|[^\W\d_]+", plain)


def squashed(text: str) -> str:
    return "".join(words(text))
