"""Finds an assignment's column in a system's gradebook file, and what it is out of."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from fairmark.lms.class_list import ClassList
from fairmark.lms.compare_text import squashed, words
from fairmark.lms.moodle_worksheet import is_worksheet

_BLACKBOARD = re.compile(
    r"(?P<title>.+) \[[^\[:]+: ?(?P<most>[\d.,]+) ?(?P<type>[^\[]*)\] ?(?:\|\d+)?"
)
_BRIGHTSPACE = re.compile(
    r"(?i)(?P<title>.+) Points Grade(?: <Numeric Max ?Points: ?(?P<most>[\d.,]+).*)?"
)
_CANVAS = re.compile(r"(?P<title>.+?) ?\(\d+\)")
_MOODLE = re.compile(r"(?i)(?P<title>.+?) ?\((?:Real|Reale|Punkte|Brut|Reëel|Значение)\)")
_WORKSHEET = "grade bewertung note calificacion nota avaliacao valutazione voto cijfer betyg оценка"
_NOT_POINTS = re.compile(r"text|lett?r|letter|p[eo]u?rcent|complet|prozent", re.IGNORECASE)
_DECIMAL = re.compile(r"\d+([.,])(?:\d\d?|\d{4,})")  # with three digits, it may group thousands


@dataclass(frozen=True)
class GradeColumn:
    index: int
    header: str
    titles: Sequence[str]  # the assignment's, as each reading of the header has it
    most: float | None = None

    def is_titled(self, title: str) -> bool:
        return _comparable(title) in map(_comparable, self.titles)


def grade_columns(table: ClassList) -> list[GradeColumn]:
    """Return every column that could take points."""
    mark = decimal_mark(table)
    if is_worksheet(table):
        maxima = (number(person.cells[table.roles["maximum"]], mark) for person in table.people)
        most, titles = next(filter(None, maxima), 0), _WORKSHEET.split()
        return [
            GradeColumn(i, t, (), most) for i, t in enumerate(table.header) if squashed(t) in titles
        ]
    return list(_titled_columns(table, mark))


def decimal_mark(table: ClassList) -> str | None:
    """Return the mark that most of the file's numbers have, if any has one."""
    cells = chain(table.maxima, *(person.cells for person in table.people))
    marks = Counter(match[1] for match in map(_DECIMAL.fullmatch, cells) if match)
    return max(marks, key=marks.__getitem__, default=None)


def number(text: str, mark: str | None) -> float | None:
    text = re.sub("[ ']", "", unicodedata.normalize("NFKC", text))  # also full-width digits
    if re.fullmatch(r"(?i)\d[.,]?\d*e[-+]?\d\d?", text):
        return float(text.replace(",", "."))
    if not re.fullmatch(r"-?\d+(?:[.,]\d+)*", text):
        return None
    *groups, last = re.split("[.,]", text)
    is_grouping = len(last) == 3 and text[-4:-3] != (mark or ".")
    return float("".join(groups) + ("." if groups and not is_grouping else "") + last)


def _titled_columns(table: ClassList, mark: str | None) -> Iterator[GradeColumn]:
    for index, header in enumerate(table.header):
        if index in table.roles.values() or not squashed(header) or len(header) > 500:
            continue
        plain = unicodedata.normalize("NFKC", header)  # full-width brackets
        stated = _BLACKBOARD.fullmatch(plain) or _BRIGHTSPACE.fullmatch(plain)
        if stated and not _NOT_POINTS.match(stated.groupdict().get("type", "")):
            yield GradeColumn(index, header, [stated["title"]], number(stated["most"] or "", mark))
        elif moodle := _MOODLE.fullmatch(plain):  # "Assignment: " may come first
            yield GradeColumn(index, header, [moodle["title"], moodle["title"].partition(":")[2]])
        elif not stated:
            canvas = _CANVAS.fullmatch(plain) if "lms" in table.roles else None
            most = number(table.maxima[index], mark) if table.maxima else None
            yield GradeColumn(index, header, [canvas["title"] if canvas else header], most)


def _comparable(title: str) -> list[str]:
    """Return a form in which `PS 01` is `ps1`, and `ps1.1` is not `ps11`."""
    return [word.lstrip("0") for word in words(title)]
