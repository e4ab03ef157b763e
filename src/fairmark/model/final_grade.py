"""A student's final grade as data, with every step that led to it. A service computes it."""

from collections.abc import Iterator
from dataclasses import dataclass

from fairmark.model.grade import Student
from fairmark.model.wording import number_text


@dataclass(frozen=True, slots=True)
class FinalEntry:
    """One assignment in a final grade."""

    assignment: str
    score: float | None  # None: left out
    max_score: float
    remarks: tuple[str, ...] = ()
    unsettled: str = ""  # why it makes the total provisional
    is_dropped: bool = False

    def __str__(self) -> str:
        score = "" if self.score is None else f" {_short(self.score)}/{_short(self.max_score)}"
        remarks = ", ".join((*self.remarks, *["dropped"] * self.is_dropped))
        return f"{self.assignment}{score}" + (f" ({remarks})" if remarks else "")


@dataclass(frozen=True)
class Subtotal:
    category: str
    weight: float
    percent: float | None  # None while nothing in it counts
    entries: tuple[FinalEntry, ...]

    @property
    def title(self) -> str:
        return f"{self.category} ({self.weight:g}%)"


@dataclass(frozen=True)
class FinalGrade:
    student: Student
    total: float | None  # percent; None while nothing counts
    subtotals: tuple[Subtotal, ...]

    @property
    def unsettled(self) -> list[str]:
        """The reasons why the total is provisional."""
        entries = (entry for subtotal in self.subtotals for entry in subtotal.entries)
        return [f"{entry.assignment} {entry.unsettled}" for entry in entries if entry.unsettled]

    def steps(self) -> Iterator[str]:
        """Yield how the total was reached, a line for each category."""
        for part in self.subtotals:
            percent = "left out" if part.percent is None else f"{_short(part.percent)}%"
            yield f"{part.title}: {percent}. {', '.join(map(str, part.entries))}".rstrip()


def _short(number: float) -> str:
    return number_text(round(number, 2))
