"""Compares a module that students edit with its stub, one definition at a time."""

import ast
import warnings
from collections.abc import Iterator, Mapping

from fairmark.files.decoding import decode

STUBS_KEY = "fairmark_modules"  # in a released notebook's metadata: by path, the stubs to fill in
TOP_LEVEL = ""  # the name of a module's code outside its functions and classes

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_LONGEST_PARSED = 300_000


def module_text(data: bytes) -> str:
    return decode(data).text.replace("\r\n", "\n")


def definitions(text: str) -> dict[str, str]:
    """Return the code of each function, method and class by its name, without comments or layout.

    A module that is not valid Python is all top level.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            if len(text) <= _LONGEST_PARSED:
                return dict(_defined(ast.parse(text), TOP_LEVEL))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        pass
    return {TOP_LEVEL: text.strip()}


def still_stubs(text: str, stubs: Mapping[str, str]) -> list[str]:
    """Return the names of the definitions that are still as `definitions` gave them."""
    theirs = definitions(text)
    return [name for name, stub in stubs.items() if _same(theirs.get(name), stub)]


def _same(code: str | None, stub: str) -> bool:
    """Return whether a definition is its stub, however a version of Python laid that out."""
    return code is not None and (code == stub or definitions(code) == definitions(stub))


def _defined(node: ast.Module | ast.ClassDef, name: str) -> Iterator[tuple[str, str]]:
    own = [statement for statement in node.body if not isinstance(statement, _DEFINITIONS)]
    yield name, "\n".join(map(ast.unparse, own))
    for inner in node.body:
        if isinstance(inner, ast.ClassDef):
            yield from _defined(inner, f"{name}.{inner.name}".lstrip("."))
        elif isinstance(inner, _DEFINITIONS):
            yield f"{name}.{inner.name}".lstrip("."), ast.unparse(inner)
