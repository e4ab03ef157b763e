"""Says which of a student's files were not collected, from a folder or a zip file alike."""

from fairmark.model.errors import LeftOutError
from fairmark.model.submission import Note

_MOST_NAMED = 5


class LeftOut:
    """Collects notes on files that were left out. It names the first few, and counts the rest."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._more = 0

    def add(self, name: str, error: OSError | LeftOutError) -> None:
        reason = f"it can't be read ({error.strerror})" if isinstance(error, OSError) else error
        if len(self._texts) < _MOST_NAMED:
            self._texts.append(f"{name[:80]!r} was left out because {reason}.")
        else:
            self._more += 1

    def notes(self) -> list[Note]:
        rest = [f"{self._more} more files were left out."] if self._more else []
        return [Note(text, attention=True) for text in (*self._texts, *rest)]
