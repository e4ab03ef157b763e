"""Finds pairs of students who share code that few others wrote.

Code becomes overlapping runs of tokens, with names, comments and layout removed. Only rare runs
are indexed, so each student meets a bounded number of others and the cost is linear in the class.
"""

import builtins
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from fairmark.reports.highlight_code import tokens

_RUN = 8  # tokens in a run
_RUNS_PER_CHOICE = 20  # overlapping runs that one independent decision of a programmer yields
_OVERLAP = 0.6  # of the rare runs in the shorter answer, for two answers to count as alike
_MOST_SHARERS = 25
_BUILTINS = frozenset(dir(builtins))


@dataclass(frozen=True)
class Answers:
    """What the class wrote for one exercise."""

    starter: str
    by_student: Mapping[str, str]


@dataclass(frozen=True)
class Match:
    students: tuple[str, str]
    exercises: tuple[str, ...]  # strongest evidence first
    shared: float  # of the rare code in those exercises
    surprise: float  # about minus the logarithm of the chance that they agree by accident


@dataclass(frozen=True)
class _Overlap:
    surprise: float
    exercise: str
    shared: int
    possible: int


class _Index:
    """Who wrote each rare run of one exercise."""

    def __init__(self, answers: Answers) -> None:
        starter = set(_runs(answers.starter))
        own = {text: tuple(set(_runs(text)) - starter) for text in set(answers.by_student.values())}
        counts = Counter(chain.from_iterable(own[text] for text in answers.by_student.values()))
        self._size = len(answers.by_student)
        most = min(max(3, self._size // 10), _MOST_SHARERS)
        self._rare: dict[str, list[int]] = {}
        self._writers: dict[int, list[str]] = defaultdict(list)
        for student, text in answers.by_student.items():
            self._rare[student] = rare = [run for run in own[text] if counts[run] <= most]
            for run in rare:
                if counts[run] > 1:
                    self._writers[run].append(student)

    def alike(self, student: str, exercise: str) -> Iterator[tuple[str, _Overlap]]:
        """Yield students later in the alphabet whose rare code is mostly this student's."""
        rare = self._rare.get(student, [])
        groups = [self._writers[run] for run in rare if run in self._writers]
        for other, shared in Counter(chain.from_iterable(groups)).items():
            possible = min(len(rare), len(self._rare[other]))
            if other > student and shared >= _OVERLAP * possible:
                rarity = sum(math.log(self._size / len(g)) for g in groups if other in g)
                yield other, _Overlap(rarity / _RUNS_PER_CHOICE, exercise, shared, possible)


def similar_pairs(exercises: Mapping[str, Answers]) -> list[Match]:
    """Return the pairs more alike than chance allows in a class this large, strongest first."""
    indexes = {name: _Index(answers) for name, answers in exercises.items()}
    students = sorted({student for answers in exercises.values() for student in answers.by_student})
    needed = 1 + math.log(max(1, math.comb(len(students), 2)))
    matches = chain.from_iterable(_matches(student, indexes) for student in students)
    return sorted((m for m in matches if m.surprise >= needed), key=lambda m: -m.surprise)


def matching_lines(source: str, other: str, starter: str) -> set[int]:
    """Return the lines of `source`, from 0, that are mostly runs which `other` has too."""
    common = set(_runs(other)) - set(_runs(starter))
    starts = [place for place, run in enumerate(_runs(source)) if run in common]
    covered = {start + offset for start in starts for offset in range(_RUN)}
    lines = list(_line_numbers(source, _meaningful(source)))
    matched, lengths = Counter(lines[place] for place in covered), Counter(lines)
    return {line for line, count in matched.items() if 2 * count > lengths[line]}


def _matches(student: str, indexes: Mapping[str, _Index]) -> Iterator[Match]:
    found: dict[str, list[_Overlap]] = defaultdict(list)
    for exercise, index in indexes.items():
        for other, overlap in index.alike(student, exercise):
            found[other].append(overlap)
    for other, overlaps in sorted(found.items()):
        yield Match(
            students=(student, other),
            exercises=tuple(o.exercise for o in sorted(overlaps, key=lambda o: -o.shared)),
            shared=sum(o.shared for o in overlaps) / sum(o.possible for o in overlaps),
            surprise=round(sum(o.surprise for o in overlaps), 6),
        )


def _runs(source: str) -> list[int]:
    words = [_word(token) for token in _meaningful(source)]
    return list(map(hash, zip(*(words[offset:] for offset in range(_RUN)), strict=False)))


def _meaningful(source: str) -> list[re.Match[str]]:
    return [token for token in tokens(source) if token.lastgroup not in ("comment", "doc")]


def _word(token: re.Match[str]) -> str:
    kind = token.lastgroup
    is_free_choice = kind == "string" or (kind == "name" and token[0] not in _BUILTINS)
    return f"<{kind}>" if is_free_choice else token[0]


def _line_numbers(source: str, found: Iterable[re.Match[str]]) -> Iterator[int]:
    line = position = 0
    for token in found:
        line += source.count("\n", position, token.start())
        position = token.start()
        yield line
