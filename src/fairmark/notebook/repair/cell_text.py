"""Reads a cell's text without running it: its names, its statements, whether it is a stub."""

import ast
import re
import warnings
from collections.abc import Sequence
from functools import lru_cache

from fairmark.model.assignment import MasterCell, Role
from fairmark.notebook.read_submitted import Cell
from fairmark.notebook.write_released import with_checksum

_LONGEST_PARSED = 100_000
_NAME = re.compile(r"[^\W\d]\w*")
# Patterns rather than a parser, because a cell with a magic or a typo still defines names.
_FUNCTION = re.compile(r"^(?:def|class|async def)[ \t]+(\w+)", re.MULTILINE)
_ASSIGNED = re.compile(r"^\(?(\w[\w, ]*+)\)?[ \t]*+(?::[^=\n]*+)?=(?!=)", re.MULTILINE)
_IMPORTED = re.compile(r"^(?:from[ \t]+\S+[ \t]+)?import[ \t]+(\([^()]*+|[^#\n]*)", re.MULTILINE)
_RENAMED = re.compile(r"(?<![\w.])[\w.]++\s++as\s")
_MAGIC = re.compile(r"^([ \t]*)(?:\w+ *= *)?[%!].*", re.MULTILINE)
_PLACEHOLDER = re.compile(
    r"(?:# *)?YOUR (?:CODE|ANSWER) HERE|raise NotImplementedError(?:\(\))?", re.IGNORECASE
)
_FENCED = re.compile(r"\s*```\w*\n(.*)\n```\s*", re.DOTALL)


def tidy(text: str) -> str:
    """Return the text without the differences that editors make."""
    return "\n".join([line.rstrip() for line in text.split("\n")]).strip("\n")


def written_lines(text: str) -> list[str]:
    lines = [line.rstrip() for line in text.split("\n")]
    return [line for line in lines if line and not _PLACEHOLDER.fullmatch(line.lstrip())]


def differs_from_stub(text: str, cell: MasterCell) -> bool:
    return text != cell.released and written_lines(text) not in ([], written_lines(cell.released))


def has_work(text: str, cell: MasterCell) -> bool:
    """Return whether this is an attempt at the answer. In code, a comment or a `pass` is none."""
    if cell.kind != "code" or text == cell.released:
        return differs_from_stub(text, cell)
    return code_lines(text) not in ([], code_lines(cell.released))


def is_as_released(cell: Cell) -> bool:
    """Return whether a cell's own checksum shows it untouched, whatever its edition."""
    marks = cell.nbgrader
    try:
        fresh = with_checksum({"nbgrader": marks}, cell.kind, cell.source)["nbgrader"]
    except (KeyError, TypeError, ValueError, OverflowError):  # the labels are the student's
        return False
    return fresh is not marks and fresh["checksum"] == marks.get("checksum")


def is_old_stub(cell: Cell) -> bool:
    return bool(_PLACEHOLDER.search(cell.source)) and is_as_released(cell)


def code_lines(text: str) -> list[str]:
    return [
        line
        for line in written_lines(text)
        if (bare := line.lstrip()) not in ("pass", "...") and not bare.startswith("#")
    ]


def unfenced(text: str) -> str:
    return fenced[1] if (fenced := _FENCED.fullmatch(text)) else text


def mentioned(text: str) -> set[str]:
    return set(_NAME.findall(text))


def functions(text: str) -> set[str]:
    return set(_FUNCTION.findall(text))


def imported(text: str) -> set[str]:
    return mentioned(_RENAMED.sub("", ", ".join(_IMPORTED.findall(text))))


def defined(text: str) -> set[str]:
    """Return the names that the cell binds at its top level."""
    return functions(text) | mentioned(" ".join(_ASSIGNED.findall(text))) | imported(text)


@lru_cache(4096)
def given_names(text: str) -> frozenset[str]:
    """Return the names that one of the instructor's cells binds, cached across submissions."""
    return frozenset(defined(text))


def wanted_names(cells: Sequence[MasterCell], index: int) -> set[str]:
    """Return the names by which an answer to this code cell is known."""
    cell = cells[index]
    bound = set(given_names(cell.source) | given_names(cell.released))
    if cell.grade_id in bound:
        return {cell.grade_id}
    tested: set[str] = set()
    for later in cells[index + 1 :]:
        if later.role is Role.ANSWER and tested:
            break
        if later.role is Role.TEST:
            tested |= mentioned(later.source)
    bound -= imported(cell.source)
    return functions(cell.released) or bound & tested or functions(cell.source)


def statements(text: str) -> list[str]:
    """Return the top-level statements, each with its decorators; none if the text is not Python."""
    if not is_python(text):
        return []
    text = text if compiles(text) else _without_magics(text)
    with warnings.catch_warnings(action="ignore"):
        ends = [node.end_lineno for node in ast.parse(text).body]
    lines = text.split("\n")
    spans = zip([0, *ends], ends, strict=False)
    return [found for start, end in spans if (found := tidy("\n".join(lines[start:end])))]


def without(text: str, names: set[str]) -> str:
    """Return the code without the statements that define these names, or that are placeholders."""
    kept = (part for part in statements(text) if not defined(part) & names)
    return "\n".join(part for part in kept if code_lines(part))


def is_python(text: str) -> bool:
    """Return whether IPython would parse it, with magics and shell commands."""
    return compiles(text) or compiles(_without_magics(text))


def _without_magics(text: str) -> str:
    return _MAGIC.sub(r"\1pass", text)


def compiles(text: str) -> bool:
    if len(text) > _LONGEST_PARSED:
        return False
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
