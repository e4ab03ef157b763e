"""Runs live checks with pytest, on the notebook's own objects."""

import contextlib
import linecache
import os
import re
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import msgspec
import pytest

from fairmark.checks.swapping import swapped
from fairmark.checks.verdicts import StudentError, Unanswered, Undefined
from fairmark.engine.protocol.live import CHECK_PREFIX, LIVE_FOLDER, LiveChecks, address
from fairmark.engine.protocol.messages import CELL_PREFIX, UNDEFINED
from fairmark.engine.pytest_session import PytestSession, result_of
from fairmark.engine.sandbox.scratch import lay_out
from fairmark.engine.sandbox.seeds import seed_everything
from fairmark.model.invalid_characters import scrubbed

# Sends a check's result and its exception, and returns the judge's next order.
Report = Callable[[bytes, BaseException | None], Any]
_WRONG_SIGNATURE = re.compile(r"[\w.<>]+\(\) (takes|missing|got an unexpected|got multiple) ")


class LiveNotebook:
    """The `student` fixture of a live check. Its attributes are the notebook's globals."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.__dict__ = namespace

    def __getattr__(self, name: str) -> Any:
        raise Undefined(f"Your notebook does not define {name}.")

    def using(self, **values: Any) -> contextlib.AbstractContextManager[None]:
        """Replace globals of the notebook for a while, so that one slip is charged once."""
        return swapped(vars(self), values)


class LiveSession:
    """A pytest plugin with Fairmark's fixtures, which runs each check that the judge names."""

    def __init__(
        self, namespace: dict[str, Any], scratch: str, parameters: Mapping[str, Any], report: Report
    ) -> None:
        self._namespace, self._parameters, self._report = namespace, parameters, report
        self._scratch = scratch
        self._home = Path(scratch, LIVE_FOLDER)
        self._root = self._home / "grader_tests"
        self._session = PytestSession(self._serve)

    def open(self, checks: LiveChecks) -> None:
        """Serve the judge until the worker ends. Raise if the checks can't be loaded."""
        for folder, files in ((self._root, checks.files), (self._home / "files", checks.given)):
            folder.mkdir(parents=True, exist_ok=True)
            lay_out(folder, files)
        for name in checks.files:
            if name.endswith(".py"):  # the student may have a module of that name
                sys.modules.pop(Path(name).stem, None)
        folder = self._root / checks.folder
        sys.path[:0] = [str(folder), str(self._root)]
        sys.path.append(self._scratch)  # the notebook may have left it
        os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = str(self._home / "hypothesis")
        if getattr(self._namespace.get("open"), "__wrapped__", None) is open:
            del self._namespace["open"]  # IPython's, which would hide a patch of the builtin
        _show_source_of_classes(self._namespace)
        os.environ["MPLBACKEND"] = "agg"  # as under plain pytest, `plt.show()` keeps the figure
        if matplotlib := sys.modules.get("matplotlib"):
            matplotlib.use("agg")
        seed_everything(checks.seed)
        self._session.open(folder, ["--assert=plain", f"--basetemp={self._home / 'tmp'}"], [self])

    def _serve(self, items: Sequence[pytest.Item]) -> None:
        by_address = {address(item, self._root): item for item in items}
        message, error = b"", None
        while True:
            wanted, following, seed = self._report(message, error)
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close("all")
            seed_everything(seed)
            error = self._session.run(by_address[wanted], by_address.get(following))
            result = result_of(self._blamed(error) if error else None, self._root)
            why = result_of(error, self._root).why
            message = msgspec.msgpack.encode(scrubbed(replace(result, why=why)), enc_hook=float)

    def _blamed(self, error: BaseException) -> BaseException:
        """Return a student's exception as theirs, with no message that could quote the check."""
        name = type(error).__name__[:80]
        if isinstance(error, AssertionError):
            return error
        if not self._arose_in_notebook(error):
            if isinstance(error, TypeError) and _WRONG_SIGNATURE.match(str(error)):
                return StudentError(name, str(error))
            if isinstance(error, AttributeError) and type(error.obj).__module__ == "__main__":
                return StudentError(name, f"{type(error.obj).__name__} has no {error.name}")
            return error
        if isinstance(error, NotImplementedError):
            return Unanswered()
        missing = UNDEFINED.match(str(error)) if isinstance(error, NameError) else None
        return StudentError(name, missing[0] if missing else "")

    def _arose_in_notebook(self, error: BaseException) -> bool:
        """Tell whether the last code to run, libraries aside, was the notebook's or its files'."""
        for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
            name = frame.f_code.co_filename
            if name.startswith(CHECK_PREFIX):
                break
            if name.startswith((CELL_PREFIX, self._scratch)):
                return True
        return False

    def pytest_configure(self, config: pytest.Config) -> None:
        for marker in ("exercise", "live"):
            config.addinivalue_line("markers", marker)

    @pytest.fixture(scope="module")
    def student(self) -> LiveNotebook:
        return LiveNotebook(self._namespace)

    @pytest.fixture(scope="module")
    def parameters(self) -> SimpleNamespace:
        return SimpleNamespace(**self._parameters)

    @pytest.fixture(scope="module")
    def files(self) -> Path:
        return self._home / "files"


def _show_source_of_classes(namespace: dict[str, Any]) -> None:
    """Give the notebook a file, in which `inspect` looks for a class by name until Python 3.13."""
    if sys.version_info >= (3, 13):
        return
    cells = [entry for name, entry in linecache.cache.items() if name.startswith(CELL_PREFIX)]
    lines = [line for cell in reversed(cells) if len(cell) == 4 for line in cell[2]]
    namespace["__file__"] = name = "<notebook>"
    linecache.cache[name] = (len(lines), None, lines, name)
