"""Applies an assignment's `draw`, and finds what a drawn or timed quiz can't hold."""

import re
from collections.abc import Iterator, Sequence

from fairmark.model.assignment import PARAMETERS_TAG, Assignment, MasterNotebook, Role
from fairmark.model.errors import FairmarkError
from fairmark.model.rules import Rules
from fairmark.model.wording import abridged, counted
from fairmark.notebook.question_selection import draw_of, pool, with_draw


def with_rule_to_draw(
    name: str, masters: Sequence[MasterNotebook], count: int | None
) -> Sequence[MasterNotebook]:
    if count is None:
        return masters
    setting = f"c.Fairmark.assignments draws {counted(count, 'question')} of {name}"
    questions = [cell for master in masters for cell in pool(master)]
    if len(questions) < count:
        raise FairmarkError(f"{setting}, which has {len(questions)}. Draw fewer, or write more.")
    if sum(bool(pool(master)) for master in masters) > 1:
        raise FairmarkError(f"{setting}, which lie in several notebooks. Move them into one.")
    if odd := [cell for cell in questions if cell.points != questions[0].points]:
        raise FairmarkError(
            f"{setting}, but {odd[0].id} is worth {odd[0].points:g} and {questions[0].id} "
            f"{questions[0].points:g}. Give all the same points, so that everyone's total is equal."
        )
    return [with_draw(master, count) if pool(master) else master for master in masters]


def quiz_faults(assignment: Assignment, rules: Rules) -> Iterator[str]:
    for master in assignment.masters:
        others = [cell for cell in master.cells if not cell.spec]
        code = "\n".join(cell.source for cell in others if cell.kind == "code")
        named = [cell.id for cell in pool(master) if re.search(f"[\"']{cell.id}[\"']", code)]
        if draw_of(master) and named:
            yield (
                f"{master.file_name} has code that names {abridged(named)}, which a student may "
                "not have drawn. Use check() without names."
            )
        unfit = [
            cell.grade_id or cell.id
            for cell in others
            if cell.role not in (Role.PLAIN, Role.LOCKED)
            or (cell.kind == "code" and cell.released.strip() and PARAMETERS_TAG not in cell.tags)
        ]
        if rules.minutes and unfit:
            yield (
                f"A timed quiz holds only text and questions, and {master.file_name} also has "
                f"the cells {abridged(unfit)}. Take them out, or take out its `minutes`."
            )
