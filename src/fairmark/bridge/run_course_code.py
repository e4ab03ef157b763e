"""Runs an instructor's own Python (the config, plugins, variants.py) and leaves no trace of it."""

import os
import pickle
import subprocess
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from fairmark.model.errors import FairmarkError

_T = TypeVar("_T")

_importing = threading.RLock()


@contextmanager
def modules_in_reach(*folders: Path) -> Iterator[None]:
    """Make the folders' modules importable, and then forget them: courses may share names."""
    entries = list(map(str, folders))
    with _importing:
        known = set(sys.modules)
        sys.path[:0] = entries
        try:
            yield
        finally:
            for entry in entries:
                sys.path.remove(entry)
            for name in set(sys.modules) - known:
                if _is_from(name, folders):
                    del sys.modules[name]


def call_in(folder: Path, function: Callable[..., _T], *arguments: Any) -> _T:
    """Return `function(*arguments)`, from a new Python whose working directory is `folder`."""
    import cloudpickle

    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=cloudpickle.dumps((function, arguments)),
        stdout=subprocess.PIPE,
        cwd=folder,
        env=os.environ | {"PATH": activated_path()},
    )
    if done.returncode or not done.stdout:
        raise FairmarkError(f"The course's own Python in {folder} stopped before its end. Mend it.")
    outcome: _T | FairmarkError = pickle.loads(done.stdout)
    if isinstance(outcome, FairmarkError):
        raise outcome
    return outcome


def activated_path() -> str:
    """Return PATH as it would be if this environment were activated."""
    return os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])


@contextmanager
def blamed_on(script: Path) -> Iterator[None]:
    """Turn any error into one that tells the author where their script fails."""
    try:
        yield
    except FairmarkError:
        raise
    except Exception as error:
        raise FairmarkError(f"{failure_in(script, error)} Mend it.") from error


def failure_in(script: Path, error: Exception) -> str:
    """Describe an error, with the last line of the script that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f", line {f.lineno}" for f in frames if Path(f.filename).name == script.name]
    return f"{script}{''.join(lines[-1:])} fails with {type(error).__name__}: {error}."


def _is_from(name: str, folders: tuple[Path, ...]) -> bool:
    """Return whether the module was found through one of the folders, and not a .venv in it."""
    spec = getattr(sys.modules.get(name), "__spec__", None)
    homes = [folder / name.partition(".")[0] for folder in folders]
    if spec and not spec.origin:  # a package without __init__.py
        return any(map(Path.is_dir, homes))
    return bool(spec and spec.origin.startswith(tuple(map(str, homes))))


def _answer_call() -> None:
    import cloudpickle

    with open(os.dup(1), "wb") as reply:
        os.dup2(2, 1)  # what the course's code prints is no part of the reply
        function, arguments = pickle.load(sys.stdin.buffer)
        try:
            cloudpickle.dump(function(*arguments), reply)
        except FairmarkError as error:
            pickle.dump(error, reply)


if __name__ == "__main__":
    _answer_call()
