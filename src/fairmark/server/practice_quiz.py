"""The calls of the practice quiz. The banks of questions are in or near `folder`."""

from fairmark.server.lab_handler import LabUser
from fairmark.services.practice import (
    ConceptProgress,
    Practice,
    PracticeResult,
    Topic,
    open_practice,
)
from fairmark.student.practice_cards import Card


def topics(caller: LabUser, folder: str) -> list[Topic]:
    return _practice(caller, folder).topics()


def progress(caller: LabUser, folder: str, topic: str | None = None) -> list[ConceptProgress]:
    return _practice(caller, folder).progress(topic)


def draw(
    caller: LabUser,
    folder: str,
    topic: str | None = None,
    review: bool = False,
    after: str | None = None,
) -> Card | None:
    return _practice(caller, folder).draw(topic, review, after)


def another(caller: LabUser, folder: str, card: str, review: bool = False) -> Card | None:
    return _practice(caller, folder).another(card, review)


def hint(caller: LabUser, folder: str, card: str, index: int) -> str:
    return _practice(caller, folder).hint(card, index)


def answer(caller: LabUser, folder: str, card: str, text: str) -> PracticeResult:
    return _practice(caller, folder).answer(card, text)


def _practice(caller: LabUser, folder: str) -> Practice:
    return open_practice(caller.folder, caller.resolve(folder))
