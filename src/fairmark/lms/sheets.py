"""Reads a spreadsheet file as rows of text, and writes it again with a few cells changed."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Protocol

from fairmark.files.decoding import Decoded, decode
from fairmark.model.course import MB
from fairmark.model.errors import FairmarkError
from fairmark.model.wording import number_text

Changes = Mapping[tuple[int, int], float]  # by row and column

_LARGEST_MB = 50
_MOST_ROWS = 100_000
_MOST_CELLS = 5_000_000
_TOO_LONG = (
    f"It has more than {_MOST_ROWS:,} rows or {_MOST_CELLS:,} cells. Copy the class to a new sheet."
)
_NOT_TEXT = (
    "It is neither {} text nor an .xlsx workbook. Save it from your spreadsheet as .xlsx or as "
    "CSV UTF-8, or name its encoding with --encoding."
)
_END = "\0"  # a last line of our own, which a quotation that is never closed would swallow


class Sheet(Protocol):
    guessed_encoding: str | None

    def rows(self) -> Iterator[list[str]]: ...

    def changed(self, changes: Changes, decimal_mark: str | None) -> bytes:
        """Return the file with these cells changed. The default mark suits its separator."""


def sheets_in(path: Path, encoding: str | None = None) -> Sequence[Sheet]:
    """Return a workbook's sheets, or text as each separator would split it."""
    with path.open("rb") as file:
        data = file.read(_LARGEST_MB * MB + 1)
    if len(data) > _LARGEST_MB * MB:
        raise FairmarkError(f"It is larger than {_LARGEST_MB} MB. Export fewer columns.")
    if data.startswith(b"PK\3\4"):  # not by suffix: Blackboard's .xls is text
        from fairmark.lms.xlsx import worksheets  # openpyxl is slow to load

        return list(worksheets(data))
    if max(data.count(b"\n"), data.count(b"\r")) > _MOST_CELLS:
        raise FairmarkError(_TOO_LONG)
    try:
        decoded = decode(data, encoding, errors="strict")
    except UnicodeError as error:
        raise FairmarkError(_NOT_TEXT.format(encoding or "plain")) from error
    if _END in decoded.text:
        raise FairmarkError(_NOT_TEXT.format(encoding or "plain"))
    lines = io.StringIO(decoded.text, newline="").readlines()
    return [_CsvSheet(data, decoded, lines, separator) for separator in ",;\t|"]


def filled_rows(sheet: Sheet) -> Iterator[tuple[int, list[str]]]:
    """Yield the rows that are not empty, each with its index."""
    cells = filled = 0
    for index, row in enumerate(sheet.rows()):
        cells += len(row) + 1
        if cells > _MOST_CELLS or filled > _MOST_ROWS:
            raise FairmarkError(_TOO_LONG)
        if any(map(str.strip, row)):
            filled += 1
            yield index, row


class _CsvSheet:
    def __init__(self, data: bytes, decoded: Decoded, lines: list[str], separator: str) -> None:
        self._data, self._decoded, self._lines, self._separator = data, decoded, lines, separator
        self._cell = re.compile(rf'\ufeff?(?: *"(?:[^"]|"")*+")?[^{separator}\r\n]*')
        self.guessed_encoding = decoded.encoding if decoded.is_guess else None

    def rows(self) -> Iterator[list[str]]:
        for first, end, row in self._records():
            if end <= len(self._lines):
                yield row
            elif row != [_END]:
                raise FairmarkError(f'Line {first + 1} opens a " that is never closed. Mend it.')

    def changed(self, changes: Changes, decimal_mark: str | None) -> bytes:
        mark = decimal_mark or ("," if self._separator == ";" else ".")
        records = ["".join(self._lines[first:end]) for first, end, _ in self._records()]
        for (row, column), value in changes.items():
            record = records[row]
            cells = list(islice(self._cells(record), column + 1))
            gap = self._separator * (column + 1 - len(cells))  # where the row ends early
            start, end = cells[-1].end() if gap else cells[-1].start(), cells[-1].end()
            new = number_text(value).replace(".", mark)
            if self._separator in new or record[start:end].lstrip().startswith('"'):
                new = f'"{new}"'
            records[row] = record[:start] + gap + new + record[end:]
        return self._encoded("".join(records))

    def _encoded(self, text: str) -> bytes:
        """Encode text as the file was, after the same byte order mark."""
        is_big_endian = self._data.startswith(codecs.BOM_UTF16_BE)  # "utf-16" writes little-endian
        codec = "utf-16-be" if is_big_endian else self._decoded.encoding
        mark = len(self._data) - len(self._decoded.text.encode(codec))
        return self._data[: max(mark, 0)] + text.encode(codec)

    def _records(self) -> Iterator[tuple[int, int, list[str]]]:
        """Yield the lines at which each row starts and ends, and the row."""
        lines = (line.removeprefix("\ufeff") for line in [*self._lines, _END])
        reader, first = csv.reader(lines, delimiter=self._separator, skipinitialspace=True), 0
        try:
            for row in reader:
                yield first, reader.line_num, row
                first = reader.line_num
        except csv.Error as error:
            raise FairmarkError(
                f'Line {first + 1} has an overlong cell, or a " that is never closed. Mend it.'
            ) from error

    def _cells(self, record: str) -> Iterator[re.Match[str]]:
        """Yield where each cell lies, which the csv module doesn't say."""
        start = 0
        while cell := self._cell.match(record, start):
            yield cell
            if not record.startswith(self._separator, cell.end()):
                return
            start = cell.end() + 1
