"""Asks and judges practice questions, for JupyterLab and the terminal."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fairmark.bridge.config import load_course
from fairmark.model.errors import FairmarkError
from fairmark.model.result import Mistake
from fairmark.questions.from_yaml.practice_bank import Bank, read_bank
from fairmark.questions.grading import grade_text
from fairmark.questions.question import Question
from fairmark.student.find_banks import find_banks
from fairmark.student.practice_cards import Asking, Card, concept_of
from fairmark.student.practice_progress import Event, Progress, Standing

_Entry = tuple[str, Question]  # with its topic

_REDRAWS = 50


@dataclass(frozen=True)
class Topic:
    name: str
    title: str
    questions: int
    mastered: int
    to_review: int


@dataclass(frozen=True)
class ConceptProgress:
    concept: str
    questions: int
    seen: int
    mastered: int
    to_review: int


@dataclass(frozen=True)
class PracticeResult:
    evidence: str  # plain text
    readable: bool = False  # False: it was not judged, and is not counted
    correct: bool = False
    credit: float = 0
    mistakes: tuple[Mistake, ...] = ()
    explanation: str = ""  # Markdown; given only after a right answer
    solution: str = ""  # Markdown, to open after any answer that was judged


class Practice:
    """The practice questions near a folder and in `course_practice`, and the user's progress."""

    def __init__(
        self, folder: Path, course_practice: Path | None = None, progress_file: Path | None = None
    ) -> None:
        self._folder, self._paths = folder, find_banks(folder, course_practice)
        self._progress = Progress(progress_file)

    def topics(self) -> list[Topic]:
        standings, topics = self._progress.standings(), []
        for bank in self._banks(None) if self._paths else ():
            each = [standings[bank.topic, question.name] for question in bank.questions]
            counts = each.count(Standing.MASTERED), each.count(Standing.TO_REVIEW)
            topics.append(Topic(bank.topic, bank.title, len(each), *counts))
        return topics

    def progress(self, topic: str | None = None) -> list[ConceptProgress]:
        standings = self._progress.standings()
        concepts: defaultdict[str, list[Standing]] = defaultdict(list)
        for name, question in self._entries(topic):
            concepts[concept_of(name, question)].append(standings[name, question.name])
        return [_concept_progress(concept, each) for concept, each in concepts.items()]

    def draw(
        self, topic: str | None = None, review: bool = False, after: str | None = None
    ) -> Card | None:
        """Return a new question, else one got wrong; or None if nothing is left to review."""
        standings = self._progress.standings()
        entries = self._entries(topic)
        previous = self._asking(after) if after else None
        others, same = _following(entries, previous)
        if review:
            due = [(t, q) for t, q in others + same if standings[t, q.name] is Standing.TO_REVIEW]
            return Asking.fresh(*due[0]).card() if due else None
        return Asking.fresh(*min(others or same, key=lambda e: standings[e[0], e[1].name])).card()

    def another(self, card_id: str, review: bool = False) -> Card | None:
        """Return the same question with other numbers, or else the next one on its concept.

        In `review` it keeps to those that were got wrong, and return None if there are none.
        """
        asking, standings = self._asking(card_id), self._progress.standings()
        others, same = (
            [(t, q) for t, q in each if not review or standings[t, q.name] is Standing.TO_REVIEW]
            for each in _following(self._entries(asking.topic), asking)
        )
        for _ in range(_REDRAWS if same and asking.question.draw else 0):
            fresh = Asking.fresh(asking.topic, asking.question)
            if fresh.parameters != asking.parameters:
                return fresh.card()
        alike = [entry for entry in others if entry[1].concept == asking.question.concept]
        found = alike or others or same
        return Asking.fresh(*found[0]).card() if found else None

    def hint(self, card_id: str, index: int) -> str:
        asking = self._asking(card_id)
        if index not in range(len(asking.question.hints)):
            raise FairmarkError("This question has no further hint. Try an answer.")
        self._record(asking, "hint")
        return asking.filled(asking.question.hints[index])

    def answer(self, card_id: str, text: str) -> PracticeResult:
        """Judge an answer. One that is empty, unfinished or can't be read is not counted."""
        asking = self._asking(card_id)
        verdict = grade_text(asking.question, asking.spec, asking.parameters, text)
        correct, evidence = verdict.finding.passed, verdict.finding.evidence
        if verdict.state == "partial":
            return PracticeResult("Your answer is unfinished.")
        if verdict.credit is None or not verdict.answered:
            return PracticeResult(evidence)
        if not self._record(asking, "right" if correct else "wrong"):
            evidence += f" (Your progress could not be saved in {self._progress.file}.)"
        explanation = asking.filled(asking.question.explanation) if correct else ""
        told = verdict.finding.mistakes, explanation, asking.solution()
        return PracticeResult(evidence, True, correct, verdict.credit, *told)

    def _record(self, asking: Asking, what: Literal["right", "wrong", "hint"]) -> bool:
        return self._progress.record(
            Event(1, asking.topic, asking.question.name, asking.seed, what)
        )

    def _asking(self, card_id: str) -> Asking:
        if found := re.fullmatch(r"(.+)/(\w+)/([0-9]{1,10})", card_id):
            for topic, question in self._entries(found[1]):
                if question.name == found[2]:
                    return Asking(topic, question, int(found[3]))
        raise FairmarkError("That question is no longer in the practice bank. Draw another.")

    def _entries(self, topic: str | None) -> list[_Entry]:
        return [
            (bank.topic, question) for bank in self._banks(topic) for question in bank.questions
        ]

    def _banks(self, topic: str | None) -> list[Bank]:
        """Return the banks that can be read. Raise the first error if none can."""
        if not self._paths:
            raise FairmarkError(
                f"There are no practice questions in or near {self._folder}. They come with an "
                "assignment: fetch one, and work from its folder."
            )
        banks, errors = [], []
        for name in self._paths if topic is None else [self._topic_called(topic)]:
            try:
                banks.append(read_bank(self._paths[name]))
            except FairmarkError as error:
                errors.append(error)
        if not banks:
            raise errors[0]
        return banks

    def _topic_called(self, words: str) -> str:
        """Return the topic that the words name: `3` and `samplers` both do for `3-samplers`."""
        wanted = words.strip("/ ").casefold()
        exact = [name for name in self._paths if name.casefold() == wanted]
        named = exact or [name for name in self._paths if wanted in name.casefold()]
        if len(named) != 1:
            raise FairmarkError(
                f"{words!r} does not name one topic. Choose from {', '.join(self._paths)}."
            )
        return named[0]


def open_practice(start: Path, folder: Path) -> Practice:
    """Return the practice questions near `folder`, and those of the course around `start`."""
    return Practice(folder, load_course(start).practice)


def _following(entries: list[_Entry], asking: Asking | None) -> tuple[list[_Entry], list[_Entry]]:
    """Return the questions after the one just asked, going round, and then that one by itself."""
    for i, (topic, question) in enumerate(entries):
        if asking and (topic, question.name) == (asking.topic, asking.question.name):
            return entries[i + 1 :] + entries[:i], [entries[i]]
    return entries, []


def _concept_progress(concept: str, each: list[Standing]) -> ConceptProgress:
    seen = len(each) - each.count(Standing.NEW)
    mastered, to_review = each.count(Standing.MASTERED), each.count(Standing.TO_REVIEW)
    return ConceptProgress(concept, len(each), seen, mastered, to_review)
