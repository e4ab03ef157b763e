"""The rule that makes a score of a marking, and a marking's form in nbgrader's tables."""

from dataclasses import replace

from fairmark.authoring.mark_scheme import read_scheme
from fairmark.authoring.source_notebooks import read_master, style_of
from fairmark.model.course import Course
from fairmark.model.marking import Marking, MarkRow, QuestionKey, Rubric, RubricItem, StoredMarking
from fairmark.records.rubrics_and_marks import QuestionRows


def score_of(marking: Marking, rubric: Rubric, points: float) -> float | None:
    """Return the typed score or else the items' sum, from 0 or from full marks, within bounds."""
    if marking.fixed is not None:
        total = marking.fixed
    elif marking.items:
        start = points if rubric.counts_down else 0
        total = start + sum(item.points for item in _held(marking.items, rubric))
    else:
        return None
    return round(min(max(total, 0.0), points), 6)


def full_marks(rubric: Rubric, points: float) -> Marking:
    """Return every item that earns points if they add up to full marks, or else that score."""
    earning = [item for item in rubric.items if item.points > 0 and not item.deleted]
    if earning and round(sum(item.points for item in earning) - points, 6) == 0:
        return Marking(tuple(sorted(item.id for item in earning)))
    return Marking(fixed=points)


def rubric_of(course: Course, question: QuestionKey, table: QuestionRows) -> Rubric:
    """Return the stored rubric once it is edited or applied, and until then the mark scheme."""
    rubric = table.rubric()
    if rubric.items == rubric.seed and not table.has_applied_items():
        scheme = _scheme_items(course, question)
        rubric = rubric if scheme == rubric.seed else Rubric(scheme, scheme)
    return with_direction(rubric)


def with_direction(rubric: Rubric) -> Rubric:
    """Return the rubric, set to count up or down once an item has points. That then stays."""
    points = [item.points for item in rubric.items if item.points and not item.deleted]
    if rubric.counts_down is not None or not points:
        return rubric
    return replace(rubric, counts_down=max(points) < 0)


def marking_of(row: MarkRow, rubric: Rubric, points: float) -> Marking:
    """Return the row's marking. A stored score that its items don't give counts as typed."""
    kept, ours = row.kept, set(map(_line, _held(row.kept.items, rubric)))
    items = () if row.score is None else kept.items
    follows = kept.fixed is None and row.score == score_of(Marking(items), rubric, points)
    comment = "\n".join(line for line in row.comment.splitlines() if line.rstrip() not in ours)
    fixed = None if follows else row.score
    return Marking(items, fixed, comment.strip(), row.outdated, kept.apart)


def marked(row: MarkRow, marking: Marking, old: Rubric, new: Rubric, points: float) -> MarkRow:
    """Return `row`, written under the rubric `old`, with this marking under `new`."""
    lines = {line.rstrip() for line in row.comment.splitlines()}
    held = _held(marking_of(row, old, points).items, old)
    struck = {item.id for item in held if _line(item) not in lines}  # in the formgrader
    listed = "\n".join(_line(item) for item in _held(marking.items, new) if item.id not in struck)
    comment = f"{listed}\n\n{marking.comment}".strip()
    score = score_of(marking, new, points)
    kept = StoredMarking(marking.items, None if marking.fixed is None else score, marking.apart)
    return replace(row, score=score, comment=comment, outdated=marking.outdated, kept=kept)


def _scheme_items(course: Course, question: QuestionKey) -> tuple[RubricItem, ...]:
    path = course.folder("source", question.assignment) / f"{question.notebook}.ipynb"
    for cell in read_master(course, path).exercises if path.is_file() else ():
        if cell.grade_id == question.exercise:
            return read_scheme(cell, style_of(course).markers).items
    return ()


def _held(ids: tuple[str, ...], rubric: Rubric) -> list[RubricItem]:
    return [item for item in rubric.items if item.id in ids and not item.deleted]


def _line(item: RubricItem) -> str:
    return f"- {item.text} ({item.points:+g})" if item.points else f"- {item.text}"
