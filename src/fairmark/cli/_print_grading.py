"""Formats what `fairmark grade` prints: its progress, and then who needs attention."""

import sys
import time
from collections import Counter
from collections.abc import Iterator

import click

from fairmark.cli._print_lms import import_line, leftover_lines
from fairmark.cli._terminal import section
from fairmark.model.errors import FAULT_STATUS
from fairmark.model.grade import GradeBrief, RunSummary, Status
from fairmark.model.wording import counted, natural_order
from fairmark.services.grade.grade_class import GradingOutcome

_STATUSES: dict[Status, str] = {
    "graded": "graded",
    "needs_marking": "to mark by hand",
    "failed": "failed",
    "refused": "refused",
    "missing": "missing",
}
_BAR = 30


class ProgressBar:
    """Draws a bar on a terminal; in a log, writes a line now and then."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._shown = time.monotonic()

    def waiting(self) -> None:
        click.echo("Another `fairmark grade` is at work on this. Waiting for it.", err=True)

    def advanced(self, done: int, total: int) -> None:
        if done < total and time.monotonic() - self._shown < (0.1 if self._is_terminal else 5):
            return
        self._shown = time.monotonic()
        line = f"[{'#' * (_BAR * done // total):-<{_BAR}}] {done}/{total} students"
        is_last = done == total or not self._is_terminal
        click.echo(f"\r{line}" if self._is_terminal else line, nl=is_last, err=True)


def outcome_lines(outcome: GradingOutcome) -> Iterator[str]:
    """Yield the report. What a download left out comes last, where it will be seen."""
    summary, imported = outcome.summary, outcome.imported
    yield from [import_line(imported)] if imported else ()
    yield from summary_lines(summary)
    yield from leftover_lines(imported) if imported else ()
    if not (summary.briefs or outcome.is_released):
        yield f"It is not released. Start with `fairmark release {summary.assignment}`."


def summary_lines(summary: RunSummary) -> Iterator[str]:
    statuses = Counter(brief.status for brief in summary.briefs)
    parts = [
        f"{statuses[status]} {words}" for status, words in _STATUSES.items() if status in statuses
    ]
    if summary.graded:
        yield f"Graded {counted(summary.graded, 'submission')} of {summary.assignment}."
    elif set(statuses) <= {"missing", "refused"} and summary.refused:
        yield f"No work on {summary.assignment} could be taken."
    elif set(statuses) - {"missing"}:
        yield f"Nothing has changed in {summary.assignment}."
    else:
        yield f"Nobody has handed in {summary.assignment} yet."
    if parts:
        yield f"{counted(len(summary.briefs), 'student')}: {', '.join(parts)}."
    moves = [f"{new.student}: {_mark(old)} -> {_mark(new)}" for old, new in summary.moved]
    yield from section("Marks that moved", moves)
    repaired = sorted(summary.repairs, key=natural_order)
    repairs = [f"{who}: {text}" for who in repaired for text in summary.repairs[who]]
    yield from section("Repaired", repairs)
    yield from concern_lines(summary)


def exit_on_fault(summary: RunSummary) -> None:
    if summary.faults:
        click.get_current_context().exit(FAULT_STATUS)


def concern_lines(summary: RunSummary) -> Iterator[str]:
    yield from section("Refused", summary.refused)
    yield from section("Not on the roster (check these ids)", summary.unlisted)
    refused = set(summary.refused)
    concerns = [
        f"{s.student}: {t}" for s in summary.briefs for t in s.attention if t not in refused
    ]
    yield from section("Needs attention", concerns)
    if summary.faults:
        yield (
            f"A check or the grader failed on the work of {counted(summary.faults, 'student')}. "
            "Mend that, and grade again."
        )


def _mark(brief: GradeBrief) -> str:
    return brief.status if brief.score is None else f"{brief.score:g}"
