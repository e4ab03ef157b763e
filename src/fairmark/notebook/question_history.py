"""Follows each question through an assignment's editions."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from fairmark.model.assignment import SKIP_TAG, Edition, MasterCell, Role, prompt_id
from fairmark.questions.edited_questions import (
    Key,
    Version,
    has_key_moved,
    is_undecided,
    key_for,
    successors,
)
from fairmark.questions.from_yaml.parse_question import parse_question
from fairmark.questions.parameters import parameter_names
from fairmark.questions.question import Question
from fairmark.questions.student_view import option_id


def keys_for(editions: Sequence[Edition]) -> dict[str, Key]:
    """Return what work on the first of these editions is graded by, for each question."""
    return {
        name: key_for(versions) if versions else Key(None)
        for name, versions in _histories(editions, 0).items()
    }


def undecided(editions: Sequence[Edition]) -> list[str]:
    """Return the questions whose text and key both changed in the last of these editions."""
    histories = _histories(editions, -1).items()
    return [n for n, vs in histories if len(vs) > 1 and is_undecided(vs[-2], vs[-1], vs)]


def mended_across_wordings(editions: Sequence[Edition]) -> list[str]:
    """Return the questions whose key has just moved, and will apply to other wordings too."""
    return [
        name
        for name, versions in _histories(editions, -1).items()
        if len(versions) > 2
        and has_key_moved(versions[-2].question, versions[-1].question)
        and versions[0].wording != versions[-2].wording == versions[-1].wording
        and not any(version.decision for version in versions)
    ]


def moves_from(editions: Sequence[Edition]) -> dict[str, Any]:
    """Return how answers to the first edition move to the last one. Students may read this.

    For each question it maps the ids of options and the numbers of rows. None stands for a
    question that must be answered again.
    """
    moves: dict[str, Any] = {}
    for name, versions in _histories(editions, 0).items():
        texts = successors(versions) if versions else None
        if texts is None or _has_new_numbers(versions[0].question, editions[0], editions[-1]):
            moves[name] = None
            continue
        old, new = versions[0].question, versions[-1].question
        rows = {pair.item: str(number) for number, pair in enumerate(new.pairs, 1)}
        options = {option_id(old, t): option_id(new, texts[t]) for t in old.lettered if t in texts}
        moved_rows = {str(n): rows.get(texts.get(p.item, "")) for n, p in enumerate(old.pairs, 1)}
        moves[name] = options | moved_rows
    return moves


def _has_new_numbers(question: Question, earlier: Edition, later: Edition) -> bool:
    def columns(edition: Edition) -> dict[str, Any]:
        used = parameter_names(question)
        groups = edition.variants.items()
        return {n: (g, [row[n] for row in rows]) for g, rows in groups for n in used & {*rows[0]}}

    now = columns(later)
    return any(now.get(name, column) != column for name, column in columns(earlier).items())


def _histories(editions: Sequence[Edition], place: int) -> dict[str, list[Version]]:
    """Return every known version of one edition's questions; none where its own is not known."""
    each = [_versions(edition) for edition in editions]
    return {
        name: [version for found in each if (version := found.get(name))] if own else []
        for name, own in each[place].items()
    }


def _versions(edition: Edition) -> dict[str, Version | None]:
    versions: dict[str, Version | None] = {}
    for cell, context in _in_context(edition):
        name, question = cell.grade_id or "", _as_shown(cell)
        decision = edition.decisions.get(name)
        versions[name] = Version(question, context, decision) if question else None
    return versions


def _in_context(edition: Edition) -> Iterator[tuple[MasterCell, str]]:
    """Yield each question's cell, with a digest of the instructor's other text above it."""
    for master in edition.masters:
        prompts = {prompt_id(cell.grade_id) for cell in master.cells if cell.spec}
        above = hashlib.sha256()
        for cell in master.cells:
            is_given = cell.role in (Role.PLAIN, Role.LOCKED) and SKIP_TAG not in cell.tags
            if cell.spec:
                yield cell, above.hexdigest()
            elif is_given and cell.grade_id not in prompts:
                above.update(cell.released.encode())


def _as_shown(cell: MasterCell) -> Question | None:
    """Return the cell's question with its rows as they were numbered, if it is what was shown.

    An edition that was read back from release/ has its key from the source, which may differ.
    """
    if not (cell.question and (spec := cell.spec)):
        return None
    question = parse_question(cell.question, f"question {cell.grade_id}")
    pairs = {pair.item: pair for pair in question.pairs}
    items = [item["text"] for item in spec.get("items", ())]
    options = {option["text"] for option in spec.get("options", ())}
    if (spec["type"], options, set(items)) != (question.type, set(question.lettered), set(pairs)):
        return None
    return replace(question, pairs=tuple(pairs[item] for item in items))
