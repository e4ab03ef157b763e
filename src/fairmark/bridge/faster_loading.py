"""Halves the time that nbgrader and nbformat take to load, if it is imported before them.

jsonschema builds a grammar for IRIs at import if it can find `rfc3987_syntax`. No notebook
schema uses that format, so the package is hidden while jsonschema loads.
"""

import sys
from importlib import import_module

_SLOW = "rfc3987_syntax"

if _SLOW not in sys.modules:
    sys.modules[_SLOW] = None  # type: ignore[assignment]
    try:
        import_module("jsonschema")
    finally:
        del sys.modules[_SLOW]
