"""Tests an assignment's checks, by grading small faults of its solution."""

import contextlib
import random
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from fairmark.authoring.known_answers import simulated
from fairmark.authoring.mutate_code import Mutation, mutations
from fairmark.engine.pool import GraderProcess, grade_all
from fairmark.model.assignment import Assignment, Role
from fairmark.model.course import Limits
from fairmark.model.errors import FairmarkError
from fairmark.model.result import Result
from fairmark.model.submission import Submission
from fairmark.notebook.module_definitions import module_text
from fairmark.notebook.solution_markers import Markers

MOST_MUTANTS = 300
_STUDENT = "proof-0"
_PATIENCE = 3  # a cell or a check may take this many times as long as the whole solution
_LEAST_SECONDS = 0.3
_SLACK = 1e-3

Scores = Mapping[tuple[str, str], float]  # by notebook and exercise


@dataclass(frozen=True)
class Survivor:
    """A fault that keeps more than half of the marks that rest on its code."""

    place: str
    mutation: Mutation
    score: float
    max_score: float

    @property
    def is_unnoticed(self) -> bool:
        return self.score > self.max_score - _SLACK


@dataclass(frozen=True)
class MutantReport:
    possible: int
    graded: int
    survivors: tuple[Survivor, ...]
    untested: tuple[str, ...]  # code that no automatic mark rests on


@dataclass(frozen=True)
class _Solution:
    """One marked region of the instructor's code."""

    notebook: str  # empty for a module
    name: str  # the grade id of its cell, or the module's path
    text: str  # of the whole cell or module
    lines: range

    def submission(self, assignment: Assignment, text: str, key: str) -> Submission:
        return replace(simulated(assignment, _STUDENT, {self.name: text}), key=key)


def grade_mutants(assignment: Assignment, markers: Markers) -> MutantReport:
    """Grade up to MOST_MUTANTS faults, the same ones on every run, shared among the solutions."""
    full, seconds = _timed_solution(assignment)
    hurried = replace(assignment, limits=_hurried(assignment.limits, seconds))
    stakes = _stakes(hurried, list(_solutions(assignment, markers)), full, markers)
    faults = {s: mutations(s.text, s.lines) for s, stake in stakes.items() if stake}
    chosen = _sample(faults)
    submissions = (
        replace(s.submission(assignment, m.text, str(n)), only=_names(stakes[s]))
        for n, (s, m) in enumerate(chosen)
    )
    scores = {int(result.key): _scores(result) for result in grade_all(hurried, submissions)}
    survivors = []
    for n, (solution, mutation) in enumerate(chosen):
        kept = sum(scores[n].get(exercise, 0) for exercise in stakes[solution])
        if kept > (most := sum(stakes[solution].values())) / 2 + _SLACK:
            survivors.append(Survivor(solution.name, mutation, kept, most))
    untested = tuple(f"{s.name}, line {s.lines.start}" for s in stakes if not stakes[s])
    return MutantReport(sum(map(len, faults.values())), len(chosen), tuple(survivors), untested)


def _timed_solution(assignment: Assignment) -> tuple[Scores, float]:
    submission = simulated(assignment, _STUDENT)
    with contextlib.closing(GraderProcess(assignment)) as grader:
        grader.start()
        start = time.monotonic()
        result = grader.grade(submission)
        seconds = time.monotonic() - start
    if result.failure:
        raise FairmarkError(result.failure)
    return _scores(result), seconds


def _hurried(limits: Limits, solution_seconds: float) -> Limits:
    """Return limits that the solution meets with ease, so that an endless loop costs little."""
    seconds = max(_LEAST_SECONDS, _PATIENCE * solution_seconds)
    return replace(
        limits,
        cell_seconds=min(limits.cell_seconds, seconds),
        check_seconds=min(limits.check_seconds, seconds),
        submission_seconds=min(limits.submission_seconds, 6 * seconds),
    )


def _solutions(assignment: Assignment, markers: Markers) -> Iterator[_Solution]:
    for master in assignment.masters:
        for cell in master.cells:
            if cell.role is Role.ANSWER and cell.kind == "code" and not cell.question:
                text = markers.mark_scheme.replace(cell.source, cell.id)
                spans = markers.solution.spans(text) or [range(1, text.count("\n") + 2)]
                yield from (_Solution(master.name, cell.grade_id or "", text, s) for s in spans)
    for path, data in assignment.solved_files.items():
        text = module_text(data)
        yield from (_Solution("", path, text, span) for span in markers.solution.spans(text))


def _stakes(
    assignment: Assignment, solutions: Sequence[_Solution], full: Scores, markers: Markers
) -> dict[_Solution, Scores]:
    """Return the marks that rest on each solution: its cell's own, or else those lost without it.

    Of the latter, those of later exercises that only build on it are left out.
    """
    own = {s: [(s.notebook, s.name)] for s in solutions if (s.notebook, s.name) in full}
    others = [solution for solution in solutions if solution not in own]
    blanks = [
        s.submission(assignment, _blanked(s, markers.code_stub), str(n))
        for n, s in enumerate(others)
    ]
    groups = _exercise_groups(assignment)
    for result in grade_all(assignment, blanks) if blanks else ():
        scores = _scores(result)
        lost = [exercise for exercise in full if scores.get(exercise, 0) < full[exercise] - _SLACK]
        own[others[int(result.key)]] = [e for e in lost if groups[e] == groups[lost[0]]]
    return {s: {exercise: full[exercise] for exercise in own[s]} for s in solutions}


def _blanked(solution: _Solution, stub: str) -> str:
    lines, span = solution.text.split("\n"), solution.lines
    first = lines[span.start - 1]
    indent = first[: len(first) - len(first.lstrip())]
    lines[span.start - 1 : span.stop - 1] = [indent + line for line in stub.split("\n")]
    return "\n".join(lines)


def _exercise_groups(assignment: Assignment) -> dict[tuple[str, str], object]:
    """Return for each exercise a value that it shares with the others on the same answer."""
    groups: dict[tuple[str, str], object] = {}
    answers = 0
    for master in assignment.masters:
        for cell in master.cells:
            answers += cell.role is Role.ANSWER
            groups[master.name, cell.grade_id or cell.id] = answers, cell.modules
    return groups


def _sample(faults: Mapping[_Solution, list[Mutation]]) -> list[tuple[_Solution, Mutation]]:
    """Return faults taken from each solution in turn, in the order of their lines."""
    shuffled = ([(s, m) for m in random.Random(0).sample(ms, len(ms))] for s, ms in faults.items())
    taken = [pair for turn in zip_longest(*shuffled) for pair in turn if pair][:MOST_MUTANTS]
    order = list(faults)
    return sorted(taken, key=lambda pair: (order.index(pair[0]), pair[1].line))


def _scores(result: Result) -> Scores:
    return {(e.notebook, e.id): e.score for e in result.exercises if e.score and not e.manual}


def _names(stake: Scores) -> frozenset[str]:
    return frozenset(n for notebook, name in stake for n in (name, f"{notebook}/{name}"))
