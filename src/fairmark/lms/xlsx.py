"""Reads, changes and writes .xlsx workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter

from fairmark.model.course import MB
from fairmark.model.errors import FairmarkError
from fairmark.model.wording import number_text

_LARGEST_UNPACKED_MB = 200
_NARROWEST = 19  # characters in a date and time


def to_xlsx(columns: Sequence[str], rows: Sequence[Mapping[str, object]]) -> bytes:
    workbook, file = Workbook(write_only=True), io.BytesIO()
    sheet = workbook.create_sheet("Grades")
    sheet.freeze_panes = "B2"
    for number, name in enumerate(columns, 1):
        sheet.column_dimensions[get_column_letter(number)].width = max(_NARROWEST, len(name) + 2)
    sheet.append([_cell(sheet, name) for name in columns])
    for row in rows:
        sheet.append([_cell(sheet, row.get(name)) for name in columns])
    workbook.save(file)
    return file.getvalue()


def _cell(sheet: Any, value: object) -> object:
    if isinstance(value, datetime):
        return value.replace(tzinfo=None, microsecond=0)  # a workbook has no time zones
    if not isinstance(value, str) or not value:
        return None if value == "" else value
    cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
    cell.data_type, cell.number_format = "s", "@"  # text now, and also once someone edits it
    return cell


def worksheets(data: bytes) -> list["XlsxSheet"]:
    """Return the visible sheets, the active one first."""
    workbook = _workbook(data, read_only=True, data_only=True)
    sheets = sorted(workbook.worksheets, key=lambda sheet: sheet is not workbook.active)
    return [XlsxSheet(data, sheet) for sheet in sheets if sheet.sheet_state == "visible"]


def _workbook(data: bytes, **options: bool) -> Any:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED_MB * MB:
                raise ValueError(f"it unpacks to more than {_LARGEST_UNPACKED_MB} MB")
        with warnings.catch_warnings(action="ignore"):  # of styles that it doesn't know
            return load_workbook(io.BytesIO(data), **options)
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise _unreadable(error) from error


def _unreadable(error: Exception) -> FairmarkError:
    return FairmarkError(f"It can't be read as an .xlsx workbook ({error}). Save it again as one.")


class XlsxSheet:
    guessed_encoding: str | None = None

    def __init__(self, data: bytes, sheet: Any) -> None:
        self._data, self._sheet = data, sheet

    def rows(self) -> Iterator[list[str]]:
        self._sheet.reset_dimensions()  # some programs state them wrongly
        try:
            yield from ([_shown(cell) for cell in row] for row in self._sheet.iter_rows())
        except Exception as error:
            raise _unreadable(error) from error

    def changed(self, changes: Mapping[tuple[int, int], float], decimal_mark: str | None) -> bytes:
        workbook, file = _workbook(self._data, rich_text=True), io.BytesIO()
        sheet = workbook[self._sheet.title]
        for (row, column), value in changes.items():
            sheet.cell(row + 1, column + 1).value = value
        workbook.save(file)
        return file.getvalue()


def _shown(cell: Any) -> str:
    """Return a cell's text, with the leading zeros that its format gives a number."""
    if type(cell.value) not in (int, float):
        return "" if cell.value is None else str(cell.value)
    text = str(cell.value) if isinstance(cell.value, int) else number_text(cell.value)
    zeros = re.fullmatch("0+", cell.number_format or "")
    return text.zfill(len(zeros[0])) if zeros else text
