"""Splits students' Python into tokens, and colours it.

`tokenize` refuses broken code, and Pygments is 17 times slower: it would double a page's time.
"""

import keyword
import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape

from markupsafe import Markup

_KINDS = rf"""
    (?P<comment>\#.*)
  | (?P<doc>\"\"\"[\s\S]*?(?:\"\"\"|\Z) | '''[\s\S]*?(?:'''|\Z))
  | (?P<string>"(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'?)
  | \b(?P<keyword>{"|".join(keyword.kwlist)})\b
  | \b(?P<number>\d[\w.]*)
"""
_COLOURED = re.compile(_KINDS, re.VERBOSE)
_TOKEN = re.compile(rf"{_KINDS} | (?P<attribute>\.\w+) | (?P<name>\w+) | (?P<sign>\S)", re.VERBOSE)


def tokens(source: str) -> Iterator[re.Match[str]]:
    """Yield each token, with its kind as `lastgroup`."""
    return _TOKEN.finditer(source)


@lru_cache(maxsize=1024)
def highlighted(source: str) -> Markup:
    """Return the code as HTML. No element spans two lines, so it can be split into lines."""
    pieces, end = [], 0
    for token in _COLOURED.finditer(source):
        opening = f'<span class="{token.lastgroup}">'
        text = escape(token[0], quote=False).replace("\n", f"</span>\n{opening}")
        pieces += [escape(source[end : token.start()], quote=False), opening, text, "</span>"]
        end = token.end()
    return Markup("".join(pieces) + escape(source[end:], quote=False))
