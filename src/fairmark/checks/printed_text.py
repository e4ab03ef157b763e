"""Bounds what an answer prints, since a check may call it thousands of times."""

import contextlib
import io


class PrintedText(io.StringIO):
    """Keeps the first `most` characters that are written to it."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most

    def write(self, text: str) -> int:
        super().write(text[: max(0, self._most - self.tell())])
        return len(text)


def silenced() -> contextlib.AbstractContextManager[PrintedText]:
    """Return a context that drops printed text."""
    return contextlib.redirect_stdout(PrintedText(0))
