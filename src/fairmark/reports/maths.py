"""Renders LaTeX as MathML, which browsers draw offline and with scripts off."""

import html
import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

_LONGEST = 5000

# latex2mathml lays out only the unnumbered top-level form of these.
_ALIGNED = re.compile(r"\\(begin|end)\{(?:aligned|align|eqnarray\*?)\}")
_WRAPPER = re.compile(r"\\(?:begin|end)\{(?:equation|displaymath)\*?\}|\\label\{[^{}]*\}")
_MACRO = re.compile(r"\\(?:(?:re)?newcommand|newenvironment|def)\b")

# Chromium ignores `mathvariant`, so the letters themselves must be bold or double-struck.
_ALPHABETS = {
    "bold": "BOLD",
    "bold-italic": "BOLD ITALIC",
    "double-struck": "DOUBLE-STRUCK",
    "script": "SCRIPT",
    "fraktur": "FRAKTUR",
}


@lru_cache(maxsize=4096)
def mathml(latex: str, *, block: bool) -> str:
    """Return the formula as unsanitized MathML, or as typed if it can't be read."""
    typed = f"<code>{html.escape(latex)}</code>"
    if len(latex) > _LONGEST or _MACRO.search(latex):  # a few macros can expand without bound
        return typed
    latex = _ALIGNED.sub(r"\\\1{align*}", _WRAPPER.sub("", latex))
    try:
        math = convert_to_element(latex, display="block" if block else "inline")
        for element in math.iter():
            _spell_out(element)
        return tostring(math, encoding="unicode", short_empty_elements=False)
    except Exception:  # its errors share no base class
        return typed


def _spell_out(element: Element) -> None:
    if element.text:
        element.text = html.unescape(element.text)
        if alphabet := _ALPHABETS.get(element.get("mathvariant", "")):
            element.text = "".join(_letter(letter, alphabet) for letter in element.text)


def _letter(letter: str, alphabet: str) -> str:
    name = re.sub(r"LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    # ℝ, ℒ and a few others entered Unicode first, without the prefix.
    for styled in (f"MATHEMATICAL {alphabet} {name}", f"{alphabet} {name}"):
        try:
            return unicodedata.lookup(styled)
        except KeyError:
            continue
    return letter
