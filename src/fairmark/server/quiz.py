"""The calls of the practice quiz, in a notebook and on its own page."""

from dataclasses import dataclass

from fairmark.server.calls import Root
from fairmark.services.practice import (
    ConceptProgress,
    Practice,
    PracticeResult,
    Topic,
    open_practice,
)
from fairmark.student.practice_cards import Card


@dataclass(frozen=True)
class Place:
    folder: str  # the practice banks are in or near it

    def practice(self, root: Root) -> Practice:
        return open_practice(root.folder, root.resolve(self.folder))


@dataclass(frozen=True)
class Selection(Place):
    topic: str | None = None
    review: bool = False
    after: str | None = None


@dataclass(frozen=True)
class OnCard(Place):
    card: str


@dataclass(frozen=True)
class AnotherWanted(OnCard):
    review: bool = False


@dataclass(frozen=True)
class HintWanted(OnCard):
    index: int


@dataclass(frozen=True)
class Answered(OnCard):
    text: str


def topics(root: Root, request: Place) -> list[Topic]:
    return request.practice(root).topics()


def progress(root: Root, request: Selection) -> list[ConceptProgress]:
    return request.practice(root).progress(request.topic)


def draw(root: Root, request: Selection) -> Card | None:
    return request.practice(root).draw(request.topic, request.review, request.after)


def another(root: Root, request: AnotherWanted) -> Card | None:
    return request.practice(root).another(request.card, request.review)


def hint(root: Root, request: HintWanted) -> str:
    return request.practice(root).hint(request.card, request.index)


def answer(root: Root, request: Answered) -> PracticeResult:
    return request.practice(root).answer(request.card, request.text)
