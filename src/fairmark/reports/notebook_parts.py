"""Divides a notebook into parts: a prompt, the answer to it, and the exercises that score it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from fairmark.model.assignment import MasterCell, MasterNotebook, Role

_LABEL = r"(?i:exercise|problem|question|part|task) [\dA-Z](?:\w{0,2}\.?\d)*[a-z]?"
_TITLE = re.compile(rf"^[#*_][#*_ ]*({_LABEL})\b", re.MULTILINE)
_BARE_TITLE = re.compile(rf"^#+ {_LABEL}(?: \([\d.]+ points?\))? *$", re.MULTILINE)
_HEADING = re.compile(r"^#+ ", re.MULTILINE)
_MAIN_HEADING = re.compile(r"\s*# +(.+)")
_GENERATED_ID = re.compile(r"cell-[0-9a-f]+")  # nbgrader's, when the instructor gives no name


@dataclass
class Part:
    prompt: list[MasterCell]
    answers: list[MasterCell] = field(default_factory=list)
    exercises: list[MasterCell] = field(default_factory=list)
    label: str = ""  # such as "Exercise 2.1", which several parts may share

    @cached_property
    def exercise_ids(self) -> list[str]:
        return [cell.grade_id for cell in self.exercises if cell.grade_id]

    @cached_property
    def is_question(self) -> bool:
        return any(cell.spec for cell in self.answers)

    @cached_property
    def name(self) -> str:
        names = (cell.grade_id or "" for cell in (*self.answers, *self.exercises))
        return next((name for name in names if not _GENERATED_ID.fullmatch(name)), "")


def parts_of(master: MasterNotebook) -> list[Part]:
    """Return parts that hold every exercise of the notebook, once and in order."""
    parts: list[Part] = []
    untested: Part | None = None  # answers that wait for a test cell to score them
    text: list[MasterCell] = []
    for cell in master.cells:
        if cell.role is Role.ANSWER and cell.points is None:
            untested = untested or Part([])
            untested.prompt += _prompt(text)
            untested.answers.append(cell)
        elif cell.points is None:
            text += [cell] if cell.kind == "markdown" else []
            continue
        elif cell.role is Role.TASK:
            parts.append(Part([cell], [], [cell]))
        elif cell.role is Role.ANSWER:
            parts.append(Part(_prompt(text), [cell], [cell]))
        else:
            _add_test(parts, cell, untested, text)
            untested = None
        text = []
    _label(master, parts)
    return parts


def title_of(master: MasterNotebook) -> str:
    """Return the notebook's main heading, if it opens with one."""
    opening = [cell for cell in master.cells[:3] if cell.kind == "markdown"]
    headings = (_MAIN_HEADING.match(cell.released) for cell in opening)
    return next((heading[1] for heading in headings if heading), "")


def without_title(text: str) -> str:
    """Return the prompt, less a heading that says no more than its label and points."""
    return _BARE_TITLE.sub("", text)


def _label(master: MasterNotebook, parts: Sequence[Part]) -> None:
    """Label each part with its title, which holds until the next title or heading."""
    starts = {(part.answers or part.exercises)[0].id: part for part in parts}
    label = ""
    for cell in master.cells:
        if cell.kind == "markdown" and cell.role is not Role.ANSWER:
            unchanged = "" if _HEADING.search(cell.released) else label
            label = [unchanged, *_TITLE.findall(cell.released)][-1]
        if cell.id in starts:
            starts[cell.id].label = label


def _add_test(
    parts: list[Part], test: MasterCell, untested: Part | None, text: Sequence[MasterCell]
) -> None:
    is_on_other_code = parts and test.modules and test.modules != parts[-1].exercises[-1].modules
    if untested or not parts or is_on_other_code:
        parts.append(untested or Part(_prompt(text)))
    parts[-1].exercises.append(test)


def _prompt(text: Sequence[MasterCell]) -> list[MasterCell]:
    """Return what was asked, without the teaching: the last cell, or all from a title on."""
    titles = [place for place, cell in enumerate(text) if _TITLE.search(cell.released)]
    return list(text[titles[-1] if titles else -1 :])
