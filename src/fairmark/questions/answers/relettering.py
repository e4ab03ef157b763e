"""Rewrites an answer in the letters and row numbers of a later edition."""

from collections.abc import Mapping

from fairmark.model.assignment import MasterCell
from fairmark.questions.answers.read_answer import read_cell
from fairmark.questions.question import Spec

Moves = Mapping[str, str | None]  # an option's id or a row's number: what it has become


def moved_answer(source: str, old: MasterCell, new: MasterCell, moves: Moves | None) -> str | None:
    """Return the cell's text for the new edition, or None if the answer has no place in it."""
    if moves is None or not (old.spec and new.spec):
        return None
    if "options" not in old.spec and "options" not in new.spec:
        return source
    letters, rows = _letters(old.spec, new.spec, moves), _rows(old.spec, new.spec, moves)
    if all(before == after for before, after in (letters | rows).items()):
        return source
    reading = read_cell(old.spec, source)
    if reading.state == "blank":
        return new.released
    if reading.meaning is None:
        return None
    if isinstance(reading.meaning, dict):
        pairs = ((rows[str(row)], letters[letter]) for row, letter in reading.meaning.items())
        parts = [f"{row}{letter}" for row, letter in pairs if row and letter]
    else:
        parts = [after for letter in reading.meaning if (after := letters[letter])]
    if reading.meaning and not parts:
        return None
    answer = ", ".join(parts if new.spec["type"] == "ordering" else sorted(parts)) or "none"
    given = old.released.splitlines()
    comments = [line for line in source.splitlines() if line[:1] == "#" and line not in given]
    return "\n".join([*comments, new.released.replace('= ""', f'= "{answer}"')])


def _letters(old: Spec, new: Spec, moves: Moves) -> dict[str, str | None]:
    now = {option["id"]: option["letter"] for option in new.get("options", ())}
    return {o["letter"]: now.get(moves.get(o["id"], o["id"])) for o in old.get("options", ())}


def _rows(old: Spec, new: Spec, moves: Moves) -> dict[str, str | None]:
    now = {item["text"]: str(item["number"]) for item in new.get("items", ())}
    then = {str(item["number"]): item["text"] for item in old.get("items", ())}
    return {number: moves.get(number, now.get(text)) for number, text in then.items()}
