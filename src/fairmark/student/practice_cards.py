"""Draws a practice question's numbers and order from a seed, so a server remembers nothing."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fairmark.questions.answer_keys import key_markdown
from fairmark.questions.from_yaml.parse_question import sized
from fairmark.questions.parameters import draw_parameters
from fairmark.questions.placeholders import fill, fill_within
from fairmark.questions.question import Question
from fairmark.questions.student_view import lettering, public_spec


@dataclass(frozen=True)
class Card:
    """A practice question as the student sees it."""

    id: str
    topic: str
    name: str
    concept: str
    prompt: str  # Markdown, without the options
    spec: dict[str, Any]
    hints: int


@dataclass(frozen=True)
class Asking:
    """A practice question with one seed's numbers and order, and its key."""

    topic: str
    question: Question
    seed: int

    @classmethod
    def fresh(cls, topic: str, question: Question) -> "Asking":
        return cls(topic, question, secrets.randbits(32))

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return draw_parameters(self.question, self.seed)

    @cached_property
    def spec(self) -> dict[str, Any]:
        """The public spec, with options shuffled so that a remembered letter is no use."""
        order = lettering(self.question, salt=str(self.seed))
        if tuple(order.values()) == self.question.steps:
            order = dict(zip(order, reversed(self.question.steps), strict=True))
        return public_spec(sized(self.question, self.parameters), order)

    def filled(self, text: str) -> str:
        return fill(text, self.parameters)

    def solution(self) -> str:
        """Return the author's working, if there is any, and then the key itself."""
        if not self.question.solution:
            return ""
        key = key_markdown(self.question, self.parameters, figures=4)
        answer = f"\n\n{key}" if "\n" in key else key.removeprefix("-")
        return f"{self.filled(self.question.solution)}\n\n**Answer:**{answer}"

    def card(self) -> Card:
        return Card(
            id=f"{self.topic}/{self.question.name}/{self.seed}",
            topic=self.topic,
            name=self.question.name,
            concept=concept_of(self.topic, self.question),
            prompt=self.filled(self.question.prompt),
            spec=fill_within(self.spec, self.parameters),
            hints=len(self.question.hints),
        )


def concept_of(topic: str, question: Question) -> str:
    return question.concept or topic
