"""Observes the instructor's set-up, to tell whether a fork is as good as running it again."""

import contextlib
import fcntl
import functools
import os
import random
import signal
import stat
import sys
import time
import timeit
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from fairmark.engine.protocol.installed_code import is_installed

_CLOCKS = """
    time time_ns perf_counter perf_counter_ns monotonic monotonic_ns process_time process_time_ns
    thread_time thread_time_ns clock_gettime clock_gettime_ns localtime gmtime ctime asctime
    strftime
"""
_TIMERS = (signal.ITIMER_REAL, signal.ITIMER_VIRTUAL, signal.ITIMER_PROF)
_plain_seed = random.Random.seed
_Test = Callable[[types.FrameType], bool]  # of the caller
_unrepeatable: set[str] = set()  # the calls so far whose results would differ between students


class OpenFile(NamedTuple):
    """A file that the set-up is reading. Forks would share its offset, so each opens its own."""

    path: str
    offset: int
    flags: int

    def reopen_as(self, descriptor: int) -> None:
        own = os.open(self.path, self.flags)
        os.lseek(own, self.offset, os.SEEK_SET)
        os.dup2(own, descriptor, os.get_inheritable(descriptor))
        os.close(own)


class SetupWatch:
    """Watches this process from now until `close`."""

    def __init__(self, scratch: str) -> None:
        self._scratch = scratch
        self._descriptors, self._mappings = _descriptors(), self._shared_memory()
        self._replaced: list[tuple[object, str, object, object]] = []
        for name in _CLOCKS.split():
            self._watch(time, name, _is_courses)
        self._watch(timeit, "default_timer", _is_courses)
        self._watch(os, "times", _is_courses)
        self._watch(os, "getpid", _keeps_process_id)
        for owner, name in ((os, "urandom"), (os, "getrandom"), (random, "_urandom")):
            self._watch(owner, name, _draws_data)
        self._replace(random.Random, "seed", _seed)
        self._replace(random, "seed", types.MethodType(_seed, vars(random)["_inst"]))

    def close(self) -> None:
        for owner, name, plain, ours in self._replaced:
            if getattr(owner, name) is ours:
                setattr(owner, name, plain)

    def is_forkable(self) -> bool:
        """Tell whether a fork would have all that this process has, and share none of it."""
        return not (
            _unrepeatable
            or len(os.listdir("/proc/self/task")) > 1
            or _has_children()
            or _awaits_signals()
            or self._shared_memory() != self._mappings
            or self.open_files() is None
        )

    def open_files(self) -> dict[int, OpenFile] | None:
        """Return what the set-up has left open, or None unless all of it can be opened anew."""
        now = _descriptors()
        files = {fd: _as_open_file(fd) for fd in now.keys() - self._descriptors.keys()}
        fit = {fd: file for fd, file in files.items() if file}
        are_distinct = len(set(fit.values())) == len(files)  # two alike may share one offset
        return fit if are_distinct and self._descriptors.items() <= now.items() else None

    def _shared_memory(self) -> set[str]:
        """Return the mappings whose content another process could change."""
        found = set()
        for line in Path("/proc/self/maps").read_text(errors="replace").splitlines():
            _, mode, _, _, _, *name = line.split(maxsplit=5)
            path = "".join(name)
            if path.startswith(self._scratch) or (mode[3] == "s" and not os.path.isfile(path)):
                found.add(line)
        return found

    def _watch(self, owner: object, name: str, counts: _Test) -> None:
        self._replace(owner, name, functools.partial(_noted, getattr(owner, name), counts))

    def _replace(self, owner: object, name: str, ours: object) -> None:
        self._replaced.append((owner, name, getattr(owner, name), ours))
        setattr(owner, name, ours)


def _noted(plain: Any, counts: _Test, /, *args: Any, **kwargs: Any) -> Any:
    if counts(sys._getframe(1)):
        _unrepeatable.add(plain.__name__)
    return plain(*args, **kwargs)


def _seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    if a is None and _draws_data(sys._getframe(1)):
        _unrepeatable.add("seed")
    _plain_seed(self, a, version)


def _module(frame: types.FrameType | None) -> str:
    return str(frame and frame.f_globals.get("__name__"))


def _is_courses(caller: types.FrameType | None) -> bool:
    """Tell the course's code from libraries, which read the clock only to log and to wait."""
    return not is_installed(_module(caller))


def _keeps_process_id(caller: types.FrameType) -> bool:
    return _is_courses(caller) or _module(caller) == "psutil"  # others ask so as to notice a fork


def _draws_data(caller: types.FrameType) -> bool:
    """Tell whether the entropy is for more than the name of a file or of a library's job."""
    if _module(caller) == "uuid":
        return _is_courses(caller.f_back)
    return _module(caller.f_back) != "tempfile"


def _has_children() -> bool:
    """Tell whether any descendant is left. Orphans count, as this process adopts them."""
    with contextlib.suppress(ChildProcessError):
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        return True
    return False


def _awaits_signals() -> bool:
    has_timer = any(signal.getitimer(timer)[0] for timer in _TIMERS)
    return (
        has_timer or bool(signal.sigpending()) or signal.getsignal(signal.SIGCHLD) != signal.SIG_DFL
    )


def _descriptors() -> dict[int, tuple[int, int]]:
    found = {}
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        with contextlib.suppress(OSError):  # the listing's own is gone
            status = os.fstat(descriptor)
            found[descriptor] = status.st_dev, status.st_ino
    return found


def _as_open_file(descriptor: int) -> OpenFile | None:
    status, flags = os.fstat(descriptor), fcntl.fcntl(descriptor, fcntl.F_GETFL)
    path = os.readlink(f"/proc/self/fd/{descriptor}")
    is_read = stat.S_ISREG(status.st_mode) and flags & (os.O_ACCMODE | os.O_PATH) == os.O_RDONLY
    is_locked = "lock:" in Path(f"/proc/self/fdinfo/{descriptor}").read_text()
    if not is_read or is_locked or not status.st_nlink or path.startswith("/proc/"):
        return None
    return OpenFile(path, os.lseek(descriptor, 0, os.SEEK_CUR), flags)
