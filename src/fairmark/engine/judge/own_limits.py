"""Bounds the judge's own time and memory, which a check may spend on what an answer gives it."""

import contextlib
import mmap
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fairmark.model.course import Limits

_LEAST_MB = 2048  # a tight limit for students must not starve the checks


class CheckStuck(BaseException):
    """The check's own code ran on and on."""


@contextlib.contextmanager
def deadline(limits: Limits) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    processor = 3 * limits.check_seconds + 5
    timers = (
        (signal.ITIMER_PROF, signal.SIGPROF, _stuck, processor),
        (signal.ITIMER_REAL, signal.SIGALRM, _stuck, 100 * limits.check_seconds + 600),
        # Python can't interrupt one long call into C, so that ends the grader.
        (signal.ITIMER_VIRTUAL, signal.SIGVTALRM, signal.SIG_DFL, 2 * processor),
    )
    for timer, number, handler, seconds in timers:
        signal.signal(number, handler)
        signal.setitimer(timer, min(seconds, 1e6))
    try:
        yield
    finally:
        for timer, *_ in timers:
            signal.setitimer(timer, 0)


def _stuck(*_: Any) -> None:
    raise CheckStuck("the check did not finish")


@contextlib.contextmanager
def memory_cap(limits: Limits) -> Iterator[None]:
    if sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    in_use = int(Path("/proc/self/statm").read_bytes().split()[5]) * mmap.PAGESIZE
    cap = in_use + (max(limits.memory_mb, _LEAST_MB) << 20)
    lower = cap if soft == resource.RLIM_INFINITY else min(cap, soft)
    resource.setrlimit(resource.RLIMIT_DATA, (lower, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
