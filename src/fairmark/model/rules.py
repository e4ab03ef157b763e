"""One assignment's settings for dates, attempts and lateness. `records/` applies them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from fairmark.model.wording import counted


@dataclass(frozen=True)
class Rules:
    """The course's rules, overridden by the assignment's entry in `c.Fairmark.assignments`.

    Students are sent all of it.
    """

    grace_minutes: float = 0
    late_percent_per_day: float = 0
    attempt_policy: Literal["latest", "best"] = "latest"
    opens: datetime | None = None
    closes: datetime | None = None
    attempts: int | None = None
    groups: bool = False
    draw: int | None = None  # how many of the questions each student gets
    minutes: float | None = None  # makes it a timed quiz, taken on the course server's page
    # These follow from other settings.
    limits: Mapping[str, int | float] = field(default_factory=dict)  # only the assignment's own
    late_plugin: bool = False  # nbgrader's decides the penalty
    free_late_days: int = 0  # for the whole term

    @property
    def grace(self) -> timedelta:
        return timedelta(minutes=self.grace_minutes)

    @property
    def has_late_penalty(self) -> bool:
        return bool(self.late_percent_per_day) or self.late_plugin

    def is_open(self, now: datetime) -> bool:
        """Return whether the opening time has come. A closed assignment can still be fetched."""
        return self.opens is None or self.opens <= now

    def is_held(self, now: datetime) -> bool:
        """Return whether the release must stay out of the exchange, which everyone can read."""
        return bool(self.minutes) or not self.is_open(now)

    def closing(self, due: datetime | None) -> datetime | None:
        """Return when the assignment closes for a student with this deadline: never before it.

        A timed quiz closes at the deadline unless told otherwise, since feedback then shows keys.
        """
        if due and (self.closes or self.minutes):
            return max(self.closes or due, due + self.grace)
        return self.closes

    def in_words(self) -> Iterator[str]:
        """Yield a phrase for each rule that is set, except times, which need the reader's zone."""
        if self.minutes:
            yield f"{self.minutes:g} minute{'s' * (self.minutes != 1)} from the start"
        if self.draw:
            yield f"{counted(self.draw, 'question')} drawn for each student"
        if self.groups:
            yield "one hand-in counts for your whole group"
        if self.attempts:
            yield counted(self.attempts, "attempt")
        if self.attempts != 1 and (self.attempts or self.attempt_policy == "best"):
            yield f"the {self.attempt_policy} attempt counts"
        if self.has_late_penalty:
            percent = f"{self.late_percent_per_day:g}% a day"
            yield f"late work loses {'points' if self.late_plugin else percent}"
            if self.grace_minutes:
                yield f"{self.grace_minutes:g} minutes of grace"
            if self.free_late_days:
                yield f"{counted(self.free_late_days, 'free late day')} in the term"
        for name, most in self.limits.items():
            yield f"limit on {name.replace('_', ' ')}: {most:g}"
