"""Tells installed code, which both sides can import, from a course's or a student's."""

import functools
import os
import sys
import sysconfig
from pathlib import Path

_ROOTS = (
    sysconfig.get_path("stdlib") + os.sep,
    str(Path(__file__).parents[2]) + os.sep,
)
_FOLDERS = {"site-packages", "dist-packages", "lib-dynload", "DLLs"}


@functools.cache
def is_installed(module: str) -> bool:
    if module == "__main__" or module not in sys.modules:
        return False
    path = getattr(sys.modules[module], "__file__", None)
    return not path or path.startswith(_ROOTS) or not _FOLDERS.isdisjoint(path.split(os.sep))
