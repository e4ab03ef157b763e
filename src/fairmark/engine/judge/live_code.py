"""Picks the code that live checks need out of grader_tests/, and compiles it for a worker.

A statement travels only if a live check reaches it by name. The sealed checks are cut out first,
so nothing can reach them. No source text travels at all.
"""

import ast
import builtins
import copy
import marshal
import re
import symtable
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

import pytest
from _pytest.assertion.rewrite import rewrite_asserts

from fairmark.engine.protocol.installed_code import is_installed
from fairmark.engine.protocol.live import CHECK_PREFIX
from fairmark.model.errors import FairmarkError

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_Definition = tuple[Path, str]  # a file and a qualified name
_EVERYTHING = "*"
# pytest and unittest look these up themselves.
_CONVENTIONS = re.compile(
    r"pytest_\w+|pytestmark|(setup|teardown)_(module|function|class|method)"
    r"|(setUp|tearDown)(Module|Class)?|__\w+__"
)


@dataclass
class _Statement:
    """A statement at the top of a module, or of a class that holds sealed checks."""

    node: ast.stmt
    owner: "_Statement | None" = None
    is_kept: bool = False

    def __post_init__(self) -> None:
        text = ast.unparse(self.node)
        table = symtable.symtable(text, "", "exec")
        self.uses = set(_globals_read(table))
        self.binds = {s.get_name() for s in table.get_symbols() if s.is_local()}
        self.changes = self.binds | set(_changed(self.node))


class LiveCode:
    """The files that `travelling` tests need, without the tests that are `staying`."""

    def __init__(
        self, folder: Path, travelling: Sequence[pytest.Item], staying: Iterable[pytest.Item]
    ) -> None:
        self._folder, self._root = folder, folder.parent
        self._cut = {definition for item in staying for definition in _definitions(item)}
        self._modules: dict[Path, list[_Statement]] = {}
        self._wanted: dict[Path, set[str]] = {}
        self._attributes: set[str] = set()
        self._texts: set[str] = set()
        self._libraries: set[str] = set()
        self._has_cases = any(hasattr(item, "callspec") for item in travelling)
        for item in travelling:
            self._start_from(item)
        size = 0
        while size != (size := self._size()):
            for path in list(self._modules):
                self._extend(path)

    @property
    def libraries(self) -> tuple[str, ...]:
        return tuple(sorted(filter(is_installed, self._libraries)))

    def files(self, explains: bool) -> dict[str, bytes]:
        """Return the modules, and the data that they name. With `explains`, asserts show values."""
        files = {path: path.read_bytes() for path in self._data()}
        files |= {path: self._compiled(path, explains) for path in self._modules}
        return {path.relative_to(self._root).as_posix(): data for path, data in files.items()}

    def _data(self) -> set[Path]:
        """Return the files that the code names, and all in a folder of which it names no file."""
        words = {part for text in self._texts for part in text.split("/")}
        patterns = [word for word in words if word.startswith("*.")]
        beside = [*self._folder.rglob("*"), *self._root.glob("*")]
        data = {path for path in beside if path.suffix not in (".py", ".pyc") and path.is_file()}
        named = {p for p in data if p.name in words or any(fnmatch(p.name, w) for w in patterns)}
        folders = {p for p in beside if p.name in words and p != self._folder}
        folders -= {parent for path in named for parent in path.parents}
        return named | {path for path in data if not folders.isdisjoint(path.parents)}

    def _start_from(self, item: pytest.Item) -> None:
        if not self._cut.isdisjoint(_definitions(item)):
            raise FairmarkError(
                f"{item.nodeid.partition('[')[0]} is live in some cases and sealed in others. "
                "Mark all of it @pytest.mark.live, or write two functions."
            )
        names = item.nodeid.partition("[")[0].split("::")[1:]
        fixtures = {*getattr(item, "fixturenames", ())}
        if info := getattr(item, "_fixtureinfo", None):  # a fixture may have been given a name
            fixtures |= {f.func.__name__ for each in info.name2fixturedefs.values() for f in each}
        self._attributes |= {*names, *fixtures}
        self._want(item.path, {names[0], *fixtures})
        for folder in item.path.parents:
            if folder.is_relative_to(self._root):
                self._want(folder / "conftest.py", fixtures)
                self._want(folder / "__init__.py", ())

    def _size(self) -> int:
        kept = sum(s.is_kept for statements in self._modules.values() for s in statements)
        return kept + sum(map(len, self._wanted.values())) + len(self._modules)

    def _want(self, path: Path, names: Iterable[str]) -> None:
        if path not in self._modules and path.is_file():
            self._modules[path] = list(self._statements(path))
        self._wanted.setdefault(path, set()).update(names)

    def _statements(self, path: Path) -> Iterator[_Statement]:
        cut = {name for file, name in self._cut if file == path}
        for node in ast.parse(path.read_bytes()).body:
            had_tests = _cut_out(holder := ast.Module([node], []), cut)
            if holder.body[0] is not node or _is_text(node):
                continue
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    single = copy.copy(node)
                    single.names = [alias]
                    yield _Statement(single)
            elif isinstance(node, ast.ClassDef) and had_tests:
                members, node.body = node.body, [ast.copy_location(ast.Pass(), node)]
                yield (owner := _Statement(node))
                yield from (_Statement(each, owner) for each in members if not _is_text(each))
            else:
                yield _Statement(node)

    def _extend(self, path: Path) -> None:
        """Keep what is wanted of a module, and want what that uses."""
        statements, wanted = self._modules[path], self._wanted[path]
        sources = {name: source for s in statements for name, source in _imported(s.node)}
        libraries = {name for name, source in sources.items() if _is_library(source)}
        for statement in statements:
            if not statement.is_kept and self._is_needed(statement, wanted, {*sources}, libraries):
                statement.is_kept = True
                wanted |= statement.uses
        nodes = [node for s in statements if s.is_kept for node in ast.walk(s.node)]
        taken = (node for node in nodes if isinstance(node, ast.Attribute))
        attributes = {node.attr for node in taken if getattr(node.value, "id", "") != "student"}
        texts = {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
        self._attributes |= attributes
        self._texts |= texts
        if "getfixturevalue" in attributes:
            for other in (p for p in self._modules if p == path or p.name == "conftest.py"):
                self._want(other, texts)
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._follow(node, path, nodes)
        if any("pytest_plugins" in statement.binds for statement in statements):
            for text in texts:
                self._import(text, path, 0, self._attributes)

    def _is_needed(
        self, statement: _Statement, wanted: set[str], imported: set[str], libraries: set[str]
    ) -> bool:
        if statement.owner and not statement.owner.is_kept:
            return False
        if "pytest_generate_tests" in statement.binds and not self._has_cases:
            return False
        if _EVERYTHING in wanted or any(map(_CONVENTIONS.fullmatch, statement.binds)):
            return True
        if statement.owner:
            return not statement.binds.isdisjoint(wanted | self._attributes)
        if isinstance(node := statement.node, ast.ImportFrom):
            return (
                node.module == "__future__"
                or node.names[0].name == "*"
                or bool(statement.binds & wanted)
            )
        if not statement.binds and statement.uses <= {*libraries, *vars(builtins), "__file__"}:
            return True  # it sets a library up
        return bool((statement.binds | (statement.changes - imported)) & wanted)

    def _follow(self, node: ast.Import | ast.ImportFrom, path: Path, kept: list[ast.AST]) -> None:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                module, level = node.module or "", node.level
                names = self._wanted[path] if alias.name == "*" else {alias.name}
                self._import(module, path, level, set(names))
                inner = _attributes_of(alias.asname or alias.name, kept)
                self._import(f"{module}.{alias.name}".strip("."), path, level, inner)
            else:
                self._import(alias.name, path, 0, _attributes_of(alias.asname or alias.name, kept))

    def _import(self, module: str, importer: Path, level: int, names: Collection[str]) -> None:
        parts = module.split(".")
        for base in [importer.parents[level - 1]] if level else [self._folder, self._root]:
            place = base.joinpath(*parts)
            for path in (place / "__init__.py", place.with_name(f"{place.name}.py")):
                if path.is_relative_to(self._root) and path.is_file():
                    self._want(path, names)
                    for depth in range(1, len(parts)):
                        self._want(base.joinpath(*parts[:depth], "__init__.py"), ())
                    return
        self._libraries.add(module)

    def _compiled(self, path: Path, explains: bool) -> bytes:
        """Return a module that runs the kept statements, which keep their line numbers."""
        copies = {id(s): copy.deepcopy(s.node) for s in self._modules[path] if s.is_kept}
        tree = ast.Module([], [])
        for statement in (s for s in self._modules[path] if s.is_kept):
            owner = copies[id(statement.owner)] if statement.owner else tree
            assert isinstance(owner, ast.ClassDef | ast.Module)
            owner.body.append(copies[id(statement)])
        if explains:
            rewrite_asserts(tree, path.read_bytes())
        name = f"{CHECK_PREFIX}{path.relative_to(self._root).as_posix()}>"
        code = marshal.dumps(compile(tree, name, "exec", dont_inherit=True))
        return f"exec(__import__('marshal').loads(bytes.fromhex('{code.hex()}')))".encode()


def _definitions(item: pytest.Item) -> Iterator[_Definition]:
    """Yield where a test is collected, and where it is written, if it is inherited or imported."""
    yield item.path, ".".join(item.nodeid.partition("[")[0].split("::")[1:])
    function = getattr(item, "function", None)
    file = getattr(sys.modules.get(getattr(function, "__module__", "")), "__file__", None)
    if file and "<" not in (name := getattr(function, "__qualname__", "<")):
        yield Path(file), name


def _cut_out(node: ast.AST, names: Collection[str], prefix: str = "") -> bool:
    """Put `pass` in place of the functions with these qualified names. Tell if there were any."""
    found = False
    for field in ("body", "orelse", "finalbody", "handlers"):
        children = getattr(node, field, [])
        for index, child in enumerate(children):
            if not isinstance(child, _Function):
                inner = f"{prefix}{child.name}." if isinstance(child, ast.ClassDef) else prefix
                found |= _cut_out(child, names, inner)
            elif prefix + child.name in names:
                children[index], found = ast.copy_location(ast.Pass(), child), True
    return found


def _imported(node: ast.stmt) -> Iterator[tuple[str, str]]:
    """Yield each name that an import binds, with the module that it comes from."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            name = alias.asname or alias.name.partition(".")[0]
            yield name, getattr(node, "module", None) or alias.name


def _is_library(module: str) -> bool:
    return is_installed(module) and not module.startswith("fairmark")


def _is_text(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _globals_read(table: symtable.SymbolTable, is_top: bool = True) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_referenced() and (is_top or symbol.is_global() or table.get_type() == "class"):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _globals_read(child, is_top=False)


def _changed(statement: ast.stmt) -> Iterator[str]:
    """Yield the names whose values it may change, as `x[0] = 1`, `x.append(1)` and `fill(x)` do."""
    if isinstance(statement, _Function | ast.ClassDef):
        return
    for node in ast.walk(statement):
        targets: list[ast.expr] = []
        if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            targets = [call.func] if isinstance(call.func, ast.Attribute) else call.args[:1]
        elif isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            targets = [node]
        for target in targets:
            while isinstance(target, ast.Attribute | ast.Subscript):
                target = target.value
            if isinstance(target, ast.Name):
                yield target.id


def _attributes_of(module: str, nodes: list[ast.AST]) -> set[str]:
    """Return the names that code takes from a module: all, if it passes the module around."""
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == module]
    taken = [n.attr for n in nodes if isinstance(n, ast.Attribute) and n.value in uses]
    return set(taken) if len(taken) == len(uses) and "." not in module else {_EVERYTHING}
