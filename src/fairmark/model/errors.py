"""Errors whose text users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

FAULT_STATUS = 3  # of `fairmark grade`, when a check or the grader failed on someone's work


class FairmarkError(Exception):
    """An error that names a cause and the next step. Interfaces show it without a traceback."""


class LeftOutError(Exception):
    """Says why a student's file is not collected."""


class Stopped(Exception):
    """The student's code did not finish. The text completes "Your code ..."."""

    def __init__(self, reason: str, *, slow: bool = False) -> None:
        super().__init__(reason)
        self.slow = slow


class UndecidedError(FairmarkError):
    """A release needs the instructor's word on questions whose text and key have both changed."""

    def __init__(self, assignment: str, questions: list[str]) -> None:
        super().__init__(
            f"{assignment} was not released. Nothing has changed.\n"
            f"  The key of {', '.join(questions)} has changed, and so has its text or the text "
            "above it.\n  For each, add --correction NAME to grade earlier answers by the new "
            "key, or\n  --new-question NAME to grade them by the key that they had."
        )
        self.questions = questions


class NotTakenError(FairmarkError):
    """The course server did not get to a request, which may succeed if it is sent again."""


@contextmanager
def named_in_errors(path: Path) -> Iterator[None]:
    """Put the name of a file that is being read before whatever is wrong with it."""
    try:
        yield
    except FairmarkError as error:
        raise FairmarkError(f"{path.name} was not used. {error}") from error
    except OSError as error:
        raise FairmarkError(f"{path} can't be read: {error.strerror}. Check the path.") from error
