"""Finds the mistyped markers that would let a solution, a hidden test or a key be released."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from fairmark.notebook.solution_markers import Markers, Region

_NEAR = 0.86  # alike enough to be a slip: BEGIN SOLUTON is, BEST SOLUTION is not
_SYNONYMS = {"START": "BEGIN", "STARTS": "BEGIN", "BEGINS": "BEGIN"}
_FENCE = re.compile(r"\s*[`~']{2,}\s*\{?(\w+)")


def marker_faults(source: str, markers: Markers) -> Iterator[str]:
    """Yield a message for each line that was meant to hide something, and would not."""
    for line in source.split("\n"):
        if len(line) > 200 or any(text in line for text in markers.delimiters):
            continue
        # A mistyped end needs no search: it leaves its region open, which is an error.
        if meant := [region.begin for region in markers.regions if _resembles(line, region.begin)]:
            yield f'"{line.strip()}" looks like a mistyped marker. Write {meant[0]}, or reword it.'
        elif _opens_question(line):
            yield (
                f'"{line.strip()}" would show its key to students. A question is a Markdown cell '
                "that holds one ```question block and nothing else."
            )
    for region in markers.regions:
        if _closes_unopened(source, region):
            yield f"{region.end} has no {region.begin} before it. Add that line."


def _resembles(line: str, delimiter: str) -> bool:
    """Return whether a line is nearly the delimiter, in any case, decoration or word order."""
    text = line.partition("#")[2] or line
    is_code = text == line and re.match(r"\s*\w.*[^\w\s]|\s*\w+$", line)
    words, wanted = _words(text), _words(delimiter)
    if text.isupper() and not is_code and _stems(words) == _stems(wanted):
        return True
    if is_code or (len(words) > len(wanted) and not text.isupper()):
        return False
    spelling = SequenceMatcher(None, "".join(words), "".join(wanted)).ratio()
    return spelling >= _NEAR or (bool(words) and sorted(words) == sorted(wanted))


def _stems(words: list[str]) -> list[str]:
    """Return the starts of the first two words, which tell BEGIN SOLN or BEGIN HIDDEN."""
    return [word[:3] for word in words[:2]]


def _words(text: str) -> list[str]:
    return [_SYNONYMS.get(word, word) for word in re.findall(r"[^\W_]+", text.upper())]


def _opens_question(line: str) -> bool:
    fence = _FENCE.match(line)
    return bool(fence and SequenceMatcher(None, fence[1].lower(), "question").ratio() >= 0.8)


def _closes_unopened(source: str, region: Region) -> bool:
    lines = source.split("\n")
    opened = sum(region.begin in line for line in lines)
    return sum(region.end in line and region.begin not in line for line in lines) > opened
