"""Finds the libraries that a zygote should import, so that no worker has to."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator

from fairmark.engine.protocol.cells import nodes, parse
from fairmark.model.assignment import SKIP_TAG, Assignment

_MAGIC = re.compile(r"^%(matplotlib|pylab)\b|\.(plot|hist|boxplot)[.(]", re.MULTILINE)
# These do something on import, and it should happen in the notebook.
_NEVER = frozenset({"__future__", "antigravity", "this"})
# What the checks' helpers need once they are in the worker.
_FOR_CHECKS = ("cloudpickle", "fairmark.checks")
# Slow modules that students add on their own, by the word that shows it in an import. The list is
# fixed, because a zygote imports it before it is confined.
_POPULAR = {
    "matplotlib": "matplotlib.pyplot",
    "pandas": "pandas",
    "seaborn": "seaborn",
    "sklearn": "sklearn",
    "stats": "scipy.stats",
    "sympy": "sympy",
}
_IMPORT_LINE = re.compile(r"^[ \t]*(?:import|from) .{,200}", re.MULTILINE)
_WORD = re.compile(r"\w+")
_AS_LIBRARY = tuple(m.partition(".")[0] + end for m in _POPULAR.values() for end in (".py", "/"))


def students_imports(sources: Iterable[str], files: Iterable[str]) -> set[str]:
    """Return the popular libraries that a student imports: none if a file has such a name."""
    lines = [line for text in sources if "import" in text for line in _IMPORT_LINE.findall(text)]
    if not lines or any(name.startswith(_AS_LIBRARY) for name in files):
        return set()
    return {_POPULAR[word] for word in _WORD.findall(" ".join(lines)) if word in _POPULAR}


def not_loaded_by(imports: Collection[str], wanted: Iterable[str]) -> list[str]:
    return sorted(m for m in wanted if not any(f"{name}.".startswith(f"{m}.") for name in imports))


def instructors_imports(assignment: Assignment) -> tuple[str, ...]:
    skipped = _NEVER | set(map(_package, _modules(assignment)))
    wanted = [name for name in _all_imports(assignment) if _package(name) not in skipped]
    return (*wanted, *(_FOR_CHECKS if assignment.checks else ()))


def _modules(assignment: Assignment) -> dict[str, bytes]:
    files = {**assignment.starter_files, **assignment.files}
    return {name: text for name, text in files.items() if name.endswith(".py")}


def _package(name: str) -> str:
    """Return `kit` for `kit.rulers`, `kit/rulers.py` and `kit.py`."""
    return re.split(r"[./]", name)[0]


def _all_imports(assignment: Assignment) -> list[str]:
    sources = [
        cell.source
        for master in assignment.masters
        for cell in master.cells
        if cell.kind == "code" and SKIP_TAG not in cell.tags
    ]
    names = dict.fromkeys(name for source in sources for name in _imported(nodes(source)))
    if any(map(_MAGIC.search, sources)):
        names["matplotlib.pyplot"] = None
    modules, waiting = _modules(assignment), list(names)
    while waiting:
        more = set(_at_top_of(modules.get(f"{waiting.pop()}.py", b""))) - names.keys()
        waiting += more
        names |= dict.fromkeys(sorted(more))
    return list(names)


def _at_top_of(module: bytes) -> Iterator[str]:
    try:
        return _imported(parse(module.decode())[1].body)
    except (SyntaxError, ValueError):
        return iter(())


def _imported(found: Iterable[ast.AST]) -> Iterator[str]:
    for node in found:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names if alias.name != "*")
