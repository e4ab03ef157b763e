"""A student's record of practice: a file that only ever grows, one event a line.

Nothing is rewritten, so two windows can't undo each other, and damage costs only its own line.
"""

import os
from collections import defaultdict
from contextlib import suppress
from enum import IntEnum
from pathlib import Path
from typing import Literal

import msgspec
from jupyter_core.paths import jupyter_data_dir


class Event(msgspec.Struct, frozen=True):
    version: Literal[1]  # a line of any other version is kept, and passed over
    topic: str
    question: str
    seed: int  # tells one asking of the question from the next
    what: Literal["right", "wrong", "hint"]


class Standing(IntEnum):
    """How well a question is known, in the order in which questions are offered."""

    NEW = 0
    TO_REVIEW = 1
    HELPED = 2
    MASTERED = 3


class Progress:
    def __init__(self, file: Path | None = None) -> None:
        usual = Path(jupyter_data_dir(), "fairmark", "progress.jsonl")
        self.file = file or Path(os.environ.get("FAIRMARK_PROGRESS") or usual)

    def record(self, event: Event) -> bool:
        """Append an event, and return whether it was saved. A newline first ends any torn line."""
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with self.file.open("ab", buffering=0) as file:
                file.write(b"\n" + msgspec.json.encode(event))
        except OSError:
            return False
        return True

    def standings(self) -> defaultdict[tuple[str, str], Standing]:
        """Return each question's standing, from its last asking, by topic and name."""
        standings: defaultdict[tuple[str, str], Standing] = defaultdict(lambda: Standing.NEW)
        askings: defaultdict[tuple[str, str, int], list[str]] = defaultdict(list)
        for event in self._events():
            so_far = askings[event.topic, event.question, event.seed]
            if "right" not in so_far:  # trying other options afterwards is curiosity
                so_far.append(event.what)
                if event.what != "hint":
                    standings[event.topic, event.question] = _standing(so_far)
        return standings

    def _events(self) -> list[Event]:
        events = []
        with suppress(OSError):
            for line in self.file.read_bytes().splitlines():
                with suppress(ValueError, msgspec.DecodeError, RecursionError):
                    events.append(msgspec.json.decode(line, type=Event))
        return events


def _standing(asking: list[str]) -> Standing:
    if "wrong" in asking:
        return Standing.TO_REVIEW
    return Standing.HELPED if "hint" in asking else Standing.MASTERED
