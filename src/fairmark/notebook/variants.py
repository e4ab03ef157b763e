"""Each student's own numbers and order of options, and the stamp that records them."""

from __future__ import annotations

import ast
import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from fairmark.model.assignment import (
    DRAFT,
    PARAMETERS_TAG,
    UNSTAMPED,
    Assignment,
    Edition,
    MasterCell,
    MasterNotebook,
    Parameters,
    Role,
    Variants,
    prompt_id,
)
from fairmark.notebook.question_selection import draw_of, drawn, with_draw
from fairmark.notebook.write_released import with_checksum
from fairmark.questions.placeholders import fill, fill_within

if TYPE_CHECKING:
    from fairmark.notebook.read_submitted import Document
    from fairmark.questions.question import Spec

SHARED = "shared"  # the token of the notebooks in release/

_TOKEN = f"{SHARED}|[0-9a-f]{{8}}"
_STAMP = re.compile(
    r"^(?:# Your numbers \(|<!-- )(?=variant |edition )"
    rf"(?:variant ({_TOKEN}))?(?:, )?(?:edition (\w+))?(?:\)| -->)",
    re.MULTILINE,
)


class Stamp(NamedTuple):
    """Which copy of an assignment a notebook is."""

    token: str  # empty where every student gets the same
    edition: str

    def __str__(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in self.fields.items())

    @property
    def fields(self) -> dict[str, str]:
        named = {"variant": self.token, "edition": self.edition}
        return {name: value for name, value in named.items() if value}


def token_of(assignment_name: str, student_id: str) -> str:
    return hashlib.sha256(f"{assignment_name}/{student_id}".encode()).hexdigest()[:8]


def stamps_in(document: Document) -> Iterator[Stamp]:
    """Yield the stamps in a notebook's cells, which outlive its metadata, and then that one."""
    for cell in document.cells:
        if found := _STAMP.search(cell.source):
            yield Stamp(found[1] or "", found[2] or UNSTAMPED)
    if isinstance(ours := document.metadata.get("fairmark"), Mapping):
        token, edition = ours.get("variant", ""), ours.get("edition", UNSTAMPED)
        if (
            isinstance(token, str)
            and isinstance(edition, str)
            and re.fullmatch(f"{_TOKEN}|", token)
        ):
            yield Stamp(token, edition)


def without_stamp(text: str) -> str:
    return _STAMP.sub("", text).strip()


def parameters_of(variants: Variants, token: str) -> dict[str, Any]:
    """Return a row of each group, picked independently so that few students share them all."""
    parameters: dict[str, Any] = {}
    for group, rows in variants.items():
        digest = hashlib.sha256(f"{token}/{group}".encode()).digest()
        parameters |= rows[int.from_bytes(digest) % len(rows)]
    return parameters


def parameters_in(assignment: Assignment, edition: Edition, token: str) -> Parameters:
    """Return a student's numbers in an edition, and any that today's checks have added to them."""
    return parameters_of(assignment.variants, token) | parameters_of(edition.variants, token)


def personalise(
    master: MasterNotebook, parameters: Parameters, token: str, edition: str = DRAFT
) -> MasterNotebook:
    """Return the notebook as the holder of `token` sees it."""
    is_drawn = bool(draw_of(master))
    master = with_draw(drawn(master, token), None) if is_drawn else master
    prompts = {prompt_id(cell.grade_id): cell.spec for cell in master.cells if cell.spec}
    is_shuffled = edition != UNSTAMPED and any("options" in spec for spec in prompts.values())
    stamp = Stamp(token if parameters or is_shuffled or is_drawn else "", edition)
    cells = master.cells
    if parameters or prompts:
        specs = (cell.spec or prompts.get(cell.grade_id or "") for cell in cells)
        pairs = zip(cells, specs, strict=True)
        cells = tuple(personal_cell(cell, parameters, stamp, spec) for cell, spec in pairs)
    return MasterNotebook(master.name, cells, {**master.metadata, "fairmark": stamp.fields})


def personal_cell(
    cell: MasterCell, parameters: Parameters, stamp: Stamp, spec: Spec | None = None
) -> MasterCell:
    """Return one student's version of a cell. `spec` is the question that it asks or answers."""
    source, released, metadata = cell.source, cell.released, cell.metadata
    if cell.kind == "markdown":
        released = personal_text(released, parameters, stamp, spec)
        is_personal = spec or (released != cell.released and cell.role is not Role.ANSWER)
        if is_personal and stamp.edition != UNSTAMPED:
            released += f"\n\n<!-- {stamp} -->"
        source = released if source == cell.released else fill(source, parameters)
    elif PARAMETERS_TAG in cell.tags and parameters:
        source = released = f"# Your numbers ({stamp})\n" + _assigned(cell, parameters)
    elif spec:
        metadata = {**metadata, "fairmark": {"question": personal_spec(spec, parameters, stamp)}}
    if (source, released, metadata) == (cell.source, cell.released, cell.metadata):
        return cell
    metadata = with_checksum(metadata, cell.kind, released)
    return replace(cell, source=source, released=released, metadata=metadata)


def personal_text(text: str, parameters: Parameters, stamp: Stamp, spec: Spec | None) -> str:
    """Return Markdown with the student's numbers, and the options of `spec` in their order."""
    if spec and (own := _in_own_order(spec, stamp)) is not spec:
        from fairmark.questions.student_view import options_markdown

        text = text.replace(options_markdown(spec), options_markdown(own))
    return fill(text, parameters)


def personal_spec(spec: Spec, parameters: Parameters, stamp: Stamp) -> Spec:
    filled: Spec = fill_within(_in_own_order(spec, stamp), parameters)
    return filled


def _in_own_order(spec: Spec, stamp: Stamp) -> Spec:
    if "options" not in spec or stamp.edition == UNSTAMPED or stamp.token == SHARED:
        return spec
    from fairmark.questions.student_view import shuffled  # a course without questions starts sooner

    return shuffled(spec, stamp.token)


def assignments_in(source: str) -> list[tuple[str, ast.expr]]:
    """Return each `name = value` of a parameters cell."""
    return [
        (target.id, line.value)
        for line in ast.parse(source).body
        if isinstance(line, ast.Assign | ast.AnnAssign) and line.value
        for target in (line.targets if isinstance(line, ast.Assign) else [line.target])
        if isinstance(target, ast.Name)
    ]


def _assigned(cell: MasterCell, parameters: Parameters) -> str:
    lines = cell.released.encode().splitlines(keepends=True)  # ast counts columns in bytes
    for name, value in reversed(assignments_in(cell.released)):
        if name in parameters:
            first, last = value.lineno - 1, (value.end_lineno or value.lineno) - 1
            before, after = lines[first][: value.col_offset], lines[last][value.end_col_offset :]
            lines[first : last + 1] = [before + repr(parameters[name]).encode() + after]
    return b"".join(lines).decode()
