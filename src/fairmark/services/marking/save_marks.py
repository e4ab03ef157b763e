"""Changes marks and rubrics. Each change is one transaction, and overwrites nothing unseen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError
from fairmark.model.marking import Marking, QuestionKey, Rubric, RubricItem
from fairmark.records.gradebook import Gradebook
from fairmark.records.rubrics_and_marks import QuestionRows, question_rows
from fairmark.services.marking.rubric_scores import marked, marking_of, rubric_of, with_direction

_LONGEST_COMMENT, _LONGEST_ITEM, _MOST_POINTS = 20_000, 1000, 1e6


class Clash(StrEnum):
    ITEMS = "Someone else marked this at the same time. The items that you both chose are applied."
    SCORE = "Someone else scored this first, and their score stands. Mark it again to replace it."
    COMMENT = "Someone else commented on this at the same time. Both comments are kept."
    REWRITTEN = "The answer or its points changed meanwhile, so only your comment, if any, is kept."
    DELETED = "Someone else deleted that rubric item, so only your comment, if any, is kept."


@dataclass(frozen=True)
class MarkerWarning:
    """What a marker is told of some answers after a change."""

    message: str
    handles: list[str]


def change_marks(
    course: Course,
    by: str,
    question: QuestionKey,
    versions: Mapping[str, str],
    before: Marking,
    after: Marking,
) -> list[MarkerWarning]:
    """Mark the answers whose `versions` the marker saw, and return any clashes with others."""
    after = _tidy_marking(after, before)
    comment_only = replace(before, comment=after.comment)
    with Gradebook(course) as book, question_rows(book, question, writes=True) as table:
        if after.comment and not table.takes_comments:
            raise FairmarkError("A test cell has no place for a comment. Write it in your reply.")
        rubric, rows, changed = rubric_of(course, question, table), table.read(versions), []
        live = {item.id for item in rubric.items if not item.deleted}
        deleted = Clash.DELETED if set(after.items) - set(before.items) - live else None
        clashed = {Clash.REWRITTEN: sorted(versions.keys() - {row.handle for row in rows})}
        for row in rows:
            bar = deleted if row.version == versions[row.handle] else Clash.REWRITTEN
            now = marking_of(row, rubric, table.points)
            marking, clashes = _merge(before, comment_only if bar else after, now)
            if marking != now:
                changed.append(marked(row, marking, rubric, rubric, table.points))
            for clash in clashes | {bar} if bar else clashes:
                clashed.setdefault(clash, []).append(row.handle)
        table.save_rubric(rubric)
        table.write(changed, by, "on the Marking page")
    return [MarkerWarning(clash, handles) for clash, handles in clashed.items() if handles]


def change_item(
    course: Course, by: str, question: QuestionKey, before: RubricItem | None, after: RubricItem
) -> None:
    """Add, edits or delete an item, and re-score every answer that has it."""
    after = _tidy_item(after)
    with Gradebook(course) as book, question_rows(book, question, writes=True) as table:
        old = rubric_of(course, question, table)
        items = {item.id: item for item in old.items}
        if items.get(after.id) not in (before, after):
            raise FairmarkError(
                "Someone else changed that rubric item first, and their change stands. "
                f"Edit it again if you still want “{after.points:g}: {after.text}”."
            )
        new = replace(old, items=tuple((items | {after.id: after}).values()))
        _replace_rubric(table, by, old, with_direction(new))


def change_direction(course: Course, by: str, question: QuestionKey, *, counts_down: bool) -> None:
    """Make the rubric count down from full marks, or up from 0, for every answer."""
    with Gradebook(course) as book, question_rows(book, question, writes=True) as table:
        old = rubric_of(course, question, table)
        _replace_rubric(table, by, old, replace(old, counts_down=counts_down))


def _replace_rubric(table: QuestionRows, by: str, old: Rubric, new: Rubric) -> None:
    points, changed = table.points, []
    for row in table.read():
        marking = marking_of(row, old, points)
        before, after = (marked(row, marking, old, rubric, points) for rubric in (old, new))
        if after != before or (row.kept.items and before.kept != row.kept):
            changed.append(after)
    table.save_rubric(new)
    table.write(changed, by, "by editing the rubric")


def _merge(before: Marking, after: Marking, now: Marking) -> tuple[Marking, set[Clash]]:
    """Lay one marker's change, from `before` to `after`, over what the gradebook holds `now`."""
    scored, over_score = _scored(before, after, now)
    comment, over_comment = merged_comment(before.comment, after.comment, now.comment)
    apart = now.apart if after.apart == before.apart else after.apart
    is_settled = after.outdated != before.outdated and over_score is not Clash.SCORE
    outdated = after.outdated if is_settled else now.outdated
    clashes = {clash for clash in (over_score, over_comment) if clash}
    return replace(scored, comment=comment, outdated=outdated, apart=apart), clashes


def _scored(before: Marking, after: Marking, now: Marking) -> tuple[Marking, Clash | None]:
    seen, wanted, held = ((set(m.items), m.fixed) for m in (before, after, now))
    if wanted in (seen, held):
        return now, None
    if held == seen:
        return replace(after, items=tuple(sorted(wanted[0]))), None
    if wanted[1] != held[1]:  # adding the two up would give a score that neither meant
        return now, Clash.SCORE
    items = held[0] - (seen[0] - wanted[0]) | (wanted[0] - seen[0])
    return replace(now, items=tuple(sorted(items))), Clash.ITEMS


def merged_comment(before: str, after: str, now: str) -> tuple[str, Clash | None]:
    """Return the comment once an edit from `before` to `after` is laid over what it is `now`."""
    if after in (before, now):
        return now, None
    if now == before:
        return after, None
    has_it = f"\n\n{after}\n\n" in f"\n\n{now}\n\n"  # the same change, sent again
    return now if has_it else f"{now}\n\n{after}".strip(), Clash.COMMENT


def _tidy_marking(marking: Marking, before: Marking) -> Marking:
    if marking.comment != before.comment and len(marking.comment) > _LONGEST_COMMENT:
        raise FairmarkError(f"A comment may have {_LONGEST_COMMENT:,} characters. Shorten it.")
    _check_points(marking.fixed or 0)
    return replace(marking, comment=marking.comment.replace("\0", "").strip())


def _tidy_item(item: RubricItem) -> RubricItem:
    text = " ".join(item.text.replace("\0", "").split())
    if not 0 < len(text) <= _LONGEST_ITEM:
        raise FairmarkError(f"Give the rubric item a text of 1 to {_LONGEST_ITEM:,} characters.")
    _check_points(item.points)
    return replace(item, text=text)


def _check_points(points: float) -> None:
    if not abs(points) <= _MOST_POINTS:
        raise FairmarkError(f"{points:g} is not a number of points. Give a smaller one.")
