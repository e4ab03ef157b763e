"""Draws an assignment's table of variants from the `draw_GROUP` functions of its variants.py."""

import hashlib
import json
import runpy
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import NormalDist
from typing import Any, NoReturn, TypeVar

from fairmark.bridge.run_course_code import blamed_on, modules_in_reach
from fairmark.model.assignment import MasterNotebook, Parameters, Variants
from fairmark.model.errors import FairmarkError
from fairmark.questions.from_yaml.parse_question import parse_question
from fairmark.questions.parameters import is_distinct, parameter_names
from fairmark.questions.question import Question

ROWS = 64
_ATTEMPTS = 2000
_BITS = 52

_T = TypeVar("_T")


class StableRandom:
    """Random numbers from SHA-256, so that no machine or version of a library changes them."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._count = 0

    def __getattr__(self, name: str) -> NoReturn:
        """List the methods that there are, since authors try numpy's names."""
        methods = ", ".join(sorted(n for n in vars(StableRandom) if not n.startswith("_")))
        raise AttributeError(f"rng has no {name}, only {methods}")

    def integer(self, low: int, high: int) -> int:
        """Return a whole number from `low` to `high`, both included."""
        if high < low:
            raise ValueError(f"integer({low}, {high}) has nothing to choose from")
        self._count += 1
        digest = hashlib.sha256(f"{self._seed}/{self._count}".encode()).digest()
        return low + int.from_bytes(digest) % (high - low + 1)

    def choice(self, options: Sequence[_T]) -> _T:
        return options[self.integer(0, len(options) - 1)]

    def sample(self, options: Sequence[_T], k: int) -> list[_T]:
        """Return `k` of the options, none twice, in random order."""
        if not 0 <= k <= len(options):
            raise ValueError(f"can't sample {k} of {len(options)} options")
        left = list(options)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(k)]

    def uniform(self, low: float = 0, high: float = 1) -> float:
        return low + (high - low) * (self.integer(0, (1 << _BITS) - 1) + 0.5) / (1 << _BITS)

    def normal(self, mean: float = 0, sd: float = 1) -> float:
        # Rounded, since C libraries differ in a logarithm's last digit.
        return mean + sd * round(NormalDist().inv_cdf(self.uniform()), 9)


def draw_table(
    script: Path,
    masters: Sequence[MasterNotebook],
    modules: Sequence[Path],
    published: Variants,
    term: str,
) -> Variants:
    """Return each group's rows. A `published` row is kept while its function can draw it.

    So mending a question, which may change which rows suit it, moves nobody's numbers.
    """
    # variants.py may import what a hidden check can.
    with blamed_on(script), modules_in_reach(script.parent, script.parent.parent, *modules):
        functions = runpy.run_path(str(script))
        groups = [
            _Group(script, name.removeprefix("draw_"), function, term)
            for name, function in functions.items()
            if name.startswith("draw_") and callable(function)
        ]
        _share_out(groups, masters, script)
        return {group.name: group.rows(published.get(group.name, ())) for group in groups}


def agrees(row: Parameters, earlier: Parameters) -> bool:
    """Return whether two rows have the same value for each parameter that both have."""
    return all(row[name] == value for name, value in earlier.items() if name in row)


class _Group:
    def __init__(
        self, script: Path, name: str, draw: Callable[[StableRandom], Any], term: str
    ) -> None:
        self.name = name
        self.place = f"draw_{name} in {script}"
        self.questions: list[Question] = []
        self._seed = "/".join(filter(None, (term, script.parent.name, name)))
        self._draw = draw
        self._suits: dict[str, bool] = {}
        self.parameters = frozenset(self._first(self._candidates(0)))

    def rows(self, published: Sequence[Parameters]) -> tuple[Parameters, ...]:
        rows = tuple(self._row(i, published[i] if i < len(published) else {}) for i in range(ROWS))
        if any(row.keys() != self.parameters for row in rows):
            raise FairmarkError(f"{self.place} must return the same names every time.")
        return rows

    def _row(self, index: int, earlier: Parameters) -> Parameters:
        kept = (row for row in self._candidates(index) if agrees(row, earlier))
        found = next(kept, None) if earlier else None
        return found or self._first(filter(self._suits_questions, self._candidates(index)))

    def _candidates(self, index: int) -> Iterator[Parameters]:
        for attempt in range(_ATTEMPTS):
            row = self._draw(StableRandom(f"{self._seed}/{index}/{attempt}"))
            if row is not None:
                yield self._plain(row)

    def _plain(self, row: Any) -> Parameters:
        try:
            plain = json.loads(json.dumps(row, allow_nan=False, default=lambda a: a.tolist()))
        except (AttributeError, TypeError, ValueError):
            plain = None
        if not (isinstance(plain, dict) and plain and all(map(str.isidentifier, plain))):
            raise FairmarkError(
                f"{self.place} returned {row!r:.200}. It must return None, or a dict from "
                "Python names to finite numbers, text or lists of them."
            )
        return plain

    def _suits_questions(self, row: Parameters) -> bool:
        key = repr(row)
        if key not in self._suits:
            self._suits[key] = all(is_distinct(question, row) for question in self.questions)
        return self._suits[key]

    def _first(self, rows: Iterator[Parameters]) -> Parameters:
        for row in rows:
            return row
        asked = ", ".join(question.name for question in self.questions)
        need = f" for which the key and the mistakes of {asked} all differ" if asked else ""
        raise FairmarkError(
            f"{self.place} gave no numbers{need} in {_ATTEMPTS} tries. Widen what it draws from."
        )


def _share_out(groups: Sequence[_Group], masters: Sequence[MasterNotebook], script: Path) -> None:
    """Give each question to the group whose parameters it uses."""
    names = [name for group in groups for name in group.parameters]
    for name in sorted({name for name in names if names.count(name) > 1}):
        raise FairmarkError(f"Two functions in {script} draw {name}. Rename one parameter.")
    for master in masters:
        for cell in master.cells:
            if cell.question is None:
                continue
            question = parse_question(cell.question, f"{master.file_name} ({cell.grade_id})")
            used = [g for g in groups if g.parameters & parameter_names(question)]
            if len(used) > 1:
                raise FairmarkError(
                    f"The question {question.name} uses numbers from both draw_{used[0].name} and "
                    f"draw_{used[1].name} in {script}. Draw them in one function."
                )
            for group in used:
                group.questions.append(question)
