"""Works out final grades: free late days, then missing work, then drops, then weights."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from fnmatch import fnmatchcase
from functools import partial
from statistics import fmean

from fairmark.model.course import Category
from fairmark.model.errors import FairmarkError
from fairmark.model.final_grade import FinalEntry, FinalGrade, Subtotal
from fairmark.model.grade import Grade, Student
from fairmark.model.wording import counted
from fairmark.records.compute_grades.assignment_grades import notebook_scores
from fairmark.records.compute_grades.lateness_and_attempts import Policy


def spelt_out(categories: Mapping[str, Category], names: Collection[str]) -> dict[str, Category]:
    """Return the categories with their patterns replaced by names. Refuse any that contradict."""
    found, owners = {}, dict[str, str]()
    for title, category in categories.items():
        for pattern in category.assignments:
            fitting = [name for name in names if name == pattern or fnmatchcase(name, pattern)]
            if not fitting:
                raise _refusal(f"{title} lists {pattern!r}, which is no assignment in source/")
            for name in fitting:
                if owners.setdefault(name, title) != title:
                    raise _refusal(f"{name} is in both {owners[name]} and {title}")
        own = tuple(name for name in names if owners.get(name) == title)
        if category.drop_lowest >= len(own):
            raise _refusal(f"{title} drops {category.drop_lowest} of its {len(own)} assignments")
        found[title] = replace(category, assignments=own)
    return found


def _refusal(cause: str) -> FairmarkError:
    return FairmarkError(f"In c.Fairmark.categories, {cause}. Correct nbgrader_config.py.")


def entry_of(policy: Policy, grade: Grade, free_days: int, now: datetime) -> tuple[FinalEntry, int]:
    """Return what a grade adds to the final one, and how many of the `free_days` it spends."""
    entry = partial(FinalEntry, grade.assignment, max_score=grade.max_score)
    if grade.is_excused:
        return entry(None, remarks=("excused",)), 0
    if grade.status == "failed":
        return entry(None, remarks=("no score",), unsettled="could not be graded"), 0
    if grade.status == "refused" and not grade.attempts:
        return entry(None, remarks=("refused",), unsettled="has work that was refused"), 0
    if grade.score is None:
        end = grade.due + policy.rules.grace if grade.due else grade.closes
        if end is None or now <= end:
            return entry(None, remarks=("not due" if end else "no due date",)), 0
        return entry(0, remarks=("not accepted" if grade.attempts else "missing",)), 0
    unsettled = "has answers to mark" if grade.status == "needs_marking" else ""
    if not (grade.days_late and policy.rules.has_late_penalty):
        return entry(grade.score, unsettled=unsettled), 0
    free, scores = min(free_days, grade.days_late), notebook_scores(grade.exercises.values())
    lateness = policy.lateness(grade.holder, grade.submitted) - timedelta(days=free)
    score = sum(scores) - policy.penalty(grade.holder, lateness, scores)
    days = {"free late day": free, "late day": grade.days_late - free}
    remarks = tuple(counted(count, kind) for kind, count in days.items() if count)
    return entry(round(score, 6), remarks=remarks, unsettled=unsettled), free


def final_grade(
    student: Student, entries: Sequence[FinalEntry], categories: Mapping[str, Category]
) -> FinalGrade:
    """Return the weighted mean of the categories in which anything counts."""
    subtotals = [
        _subtotal(title, category, [e for e in entries if e.assignment in category.assignments])
        for title, category in categories.items()
    ] or [_by_points(entries)]
    parts = [(s.percent, s.weight) for s in subtotals if s.percent is not None and s.weight]
    total = round(fmean(*zip(*parts, strict=True)), 2) if parts else None
    return FinalGrade(student, total, tuple(subtotals))


def _subtotal(title: str, category: Category, entries: Sequence[FinalEntry]) -> Subtotal:
    percents = {e.assignment: 100 * e.score / e.max_score for e in entries if e.score is not None}
    ranked = sorted(percents, key=percents.__getitem__)
    dropped = ranked[:-1][: category.drop_lowest]  # early in the term, the best one stays
    kept = [percents[name] for name in ranked[len(dropped) :]]
    marked = tuple(replace(e, is_dropped=True) if e.assignment in dropped else e for e in entries)
    return Subtotal(title, category.weight, fmean(kept) if kept else None, marked)


def _by_points(entries: Sequence[FinalEntry]) -> Subtotal:
    most = sum(entry.max_score for entry in entries if entry.score is not None)
    earned = sum(entry.score or 0 for entry in entries)
    return Subtotal("All points", 100, 100 * earned / most if most else None, tuple(entries))
