"""The marked regions of an instructor's cell: solutions, hidden tests and mark schemes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from fairmark.model.errors import FairmarkError

_NEAR = 0.86  # alike enough to be a slip: BEGIN SOLUTON is, BEST SOLUTION is not
_SYNONYMS = {"START": "BEGIN", "STARTS": "BEGIN", "BEGINS": "BEGIN"}
_FENCE = re.compile(r"\s*[`~']{2,}\s*\{?(\w+)")


@dataclass(frozen=True)
class Region:
    """A pair of delimiters. As in nbgrader, a line need only contain one."""

    begin: str
    end: str
    enforced: bool = True  # it is an error in a cell of the wrong type

    def is_in(self, source: str) -> bool:
        return self.begin in source

    def replace(self, source: str, place: str, stub: str | None = None) -> str:
        """Return `source` with each region taken out, and `stub` indented in its place."""
        kept: list[str] = []
        inside = False
        for line in source.split("\n"):
            if self.begin in line:
                if inside:
                    raise self._unclosed(place)
                inside = True
                indent = line[: len(line) - len(line.lstrip())]
                kept += [] if stub is None else [indent + part for part in stub.split("\n")]
            elif self.end in line:
                inside = False
            elif not inside:
                kept.append(line)
        if inside:
            raise self._unclosed(place)
        return "\n".join(kept)

    def spans(self, source: str) -> list[range]:
        """Return the numbers of each region's lines, from 1, with its delimiters."""
        lines = list(enumerate(source.split("\n"), 1))
        starts = [number for number, line in lines if self.begin in line]
        ends = [number for number, line in lines if self.end in line and self.begin not in line]
        return [range(start, end + 1) for start, end in zip(starts, ends, strict=False)]

    def unmarked(self, source: str) -> str:
        """Return `source` without the lines that hold the delimiters."""
        lines = source.split("\n")
        return "\n".join(line for line in lines if self.begin not in line and self.end not in line)

    def _unclosed(self, place: str) -> FairmarkError:
        return FairmarkError(
            f"{place}: {self.begin} has no {self.end} after it. Add it, or mend its spelling."
        )


@dataclass(frozen=True)
class Markers:
    solution: Region = Region("BEGIN SOLUTION", "END SOLUTION")
    hidden_tests: Region = Region("BEGIN HIDDEN TESTS", "END HIDDEN TESTS")
    mark_scheme: Region = Region("BEGIN MARK SCHEME", "END MARK SCHEME")
    code_stub: str = "# YOUR CODE HERE\nraise NotImplementedError()"
    text_stub: str = "YOUR ANSWER HERE"

    @property
    def regions(self) -> tuple[Region, ...]:
        return self.solution, self.hidden_tests, self.mark_scheme

    @property
    def delimiters(self) -> list[str]:
        return [text for region in self.regions for text in (region.begin, region.end)]

    def model_answer(self, source: str, place: str) -> str:
        """Return an answer cell's solution, without its markers and mark scheme."""
        return self.solution.unmarked(self.mark_scheme.replace(source, place))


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
