"""Reads the letters of options: one, several, an order of them, or one for each item."""

import re
import unicodedata
from collections.abc import Mapping

from fairmark.questions.maths.notation import normalised
from fairmark.questions.question import UnreadableAnswer

Options = Mapping[str, str]  # letter: the option's text

# "a-c" may be a range and "a/c" a hedge, so only an order or a matching is written with links.
_SEPARATOR = r"(?:[\s,;.&+()\[\]{}'\"“”‘’]|\band\b)"
_LINK = rf"(?:{_SEPARATOR}|[-–—:=<>→⇒|/]|\bthen\b)"


def read_choice(text: str, options: Options) -> tuple[str, ...]:
    """Return the one letter given."""
    letters = _without(_SEPARATOR, text)
    return (letters,) if letters in options else _by_words(text, options)


def read_ticks(text: str, options: Options) -> tuple[str, ...]:
    """Return the letters given, in alphabetical order."""
    letters = _without(_SEPARATOR, text)
    if letters == "none":
        return ()
    if letters and set(letters) <= set(options):
        return tuple(sorted(_each_once(letters)))
    return _by_words(text, options)


def read_order(text: str, options: Options) -> tuple[str, ...]:
    """Return the letters as typed. They may be numbered, as in `1. c, 2. a`."""
    letters = _without(_LINK, text)
    numbers = re.findall("[0-9]+", letters)
    if numbers == [str(n) for n in range(1, len(numbers) + 1)]:
        letters = re.sub("[0-9]+", "", letters)
    if not letters or not set(letters) <= set(options):
        raise _not_letters(options)
    return _each_once(letters)


def read_pairs(text: str, options: Options, items: int) -> dict[int, str]:
    """Read `1c, 2a`, `c1 a2`, `{1: "c", 2: "a"}`, or one letter for each item in turn."""
    symbols = _without(_LINK, re.sub(r"(?<=[0-9])\W+(?=[0-9])", "?", text))  # `1, 2` is not 12
    if symbols.isalpha() and len(symbols) == items:
        pairs = [(str(i), letter) for i, letter in enumerate(symbols, 1)]
    elif re.fullmatch(r"(?:[0-9]+[a-z])+", symbols):
        pairs = re.findall(r"([0-9]+)([a-z])", symbols)
    elif re.fullmatch(r"(?:[a-z][0-9]+)+", symbols):
        pairs = [(number, letter) for letter, number in re.findall(r"([a-z])([0-9]+)", symbols)]
    else:
        raise UnreadableAnswer("It is not a letter for each number.")
    matched = {int(number): letter for number, letter in pairs}
    if not set(matched.values()) <= set(options) or not all(1 <= n <= items for n in matched):
        raise UnreadableAnswer(f"The numbers are 1 to {items}, the letters {', '.join(options)}.")
    if any(matched[int(number)] != letter for number, letter in pairs):
        raise UnreadableAnswer("A number has two letters.")
    return dict(sorted(matched.items()))


def _without(pattern: str, text: str) -> str:
    return re.sub(pattern, "", unicodedata.normalize("NFKC", text).lower())


def _each_once(letters: str) -> tuple[str, ...]:
    if len(set(letters)) < len(letters):
        raise UnreadableAnswer("A letter comes twice.")
    return tuple(letters)


def _by_words(text: str, options: Options) -> tuple[str, ...]:
    """Return the one option whose whole text was pasted, with or without its letter."""
    typed = _bare(text)
    found = [c for c, words in options.items() if typed in (_bare(words), _bare(f"({c}) {words}"))]
    if len(found) != 1:
        raise _not_letters(options)
    return tuple(found)


def _bare(text: str) -> str:
    return re.sub(r"\s", "", normalised(text).lower()).removesuffix(".")


def _not_letters(options: Options) -> UnreadableAnswer:
    return UnreadableAnswer(f"The letters to choose from are {', '.join(options)}.")
