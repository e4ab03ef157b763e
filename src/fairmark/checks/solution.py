"""Runs the instructor's solved notebook, apart from any student's code, for wanted values."""

import ast
import contextlib
import functools
import re
import sys
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from fairmark.checks.outcomes import copied
from fairmark.checks.printed_text import silenced
from fairmark.checks.statements import Statement, needed_for, statements_in
from fairmark.model.assignment import (
    NO_RUN_TAG,
    PARAMETERS_TAG,
    SKIP_TAG,
    MasterCell,
    MasterNotebook,
    Parameters,
    Role,
)
from fairmark.model.errors import FairmarkError

Namespace = dict[str, Any]

_MAGIC = re.compile(r"(?m)^([ \t]*)(?:%%?[a-z]|!).*")
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


class SolvedNotebook:
    """Runs as little of a notebook as a name needs, and each part once.

    A name that rests on imports, definitions and constants alone is the same for every student.
    For any other the whole notebook is run, once for each set of numbers.
    """

    def __init__(self, master: MasterNotebook, files: Path) -> None:
        self.master, self.files = master, files
        self.is_shared = functools.cache(self._is_shared)
        self.earlier_functions = functools.cache(self._earlier_functions)
        self._defined = functools.cache(self._define)
        self._whole = functools.lru_cache(maxsize=4)(self._run_whole)
        self._error = ""  # the first, from which the others may follow

    @functools.cached_property
    def _cells(self) -> list[tuple[MasterCell, tuple[Statement, ...]]]:
        return [(cell, _parsed(cell.source)) for cell in self.master.cells if _is_run(cell)]

    @functools.cached_property
    def _statements(self) -> list[Statement]:
        return [statement for _, statements in self._cells for statement in statements]

    @functools.cached_property
    def _numbers(self) -> dict[Statement, frozenset[str]]:
        """The assignments that give a student their numbers, with the names that they bind."""
        listed = (s for cell, each in self._cells if PARAMETERS_TAG in cell.tags for s in each)
        return {s: s.binds for s in listed if isinstance(s.node, ast.Assign | ast.AnnAssign)}

    def own_numbers(self, parameters: Parameters) -> str:
        """Return the parameters that the notebook's code is given, as a literal."""
        names = {name for binds in self._numbers.values() for name in binds}
        return repr({name: value for name, value in parameters.items() if name in names})

    def namespace(self, names: frozenset[str], parameters: Parameters) -> Namespace:
        """Return globals that hold these names. They are kept, so leave them unchanged."""
        if self.is_shared(names):
            with contextlib.suppress(Exception):  # an import may need what another statement did
                return self._defined(names)
        return self._whole(self.own_numbers(parameters))

    def missing(self, name: str) -> FairmarkError:
        cause = f" The notebook raises {self._error}." if self._error else ""
        return FairmarkError(
            f"The solution in {self.master.file_name} does not define {name}.{cause} Define it in "
            "plain Python, without magics, in a cell that grading runs."
        )

    def refuse_fixed_numbers(self, parameters: Parameters) -> None:
        """Raise if the prose shows students a number of their own, but the code fixes it."""
        prose = "".join(c.source for c in self.master.cells if c.kind == "markdown")
        given = (s for cell, each in self._cells if cell.role is not Role.ANSWER for s in each)
        fixed = {name for statement in given for name in statement.binds if name in parameters}
        for name in sorted(fixed.difference(*self._numbers.values())):
            if f"<<{name}>>" in prose:
                raise FairmarkError(
                    f"{self.master.file_name} shows each student their own {name}, but its code "
                    f"fixes one. If it needs {name}, assign that in a cell tagged parameters."
                )

    def answer_text(self, grade_id: str) -> str:
        """Return the solution's cell, or the module that answers the exercise."""
        for cell in self.master.exercises:
            if cell.grade_id == grade_id and cell.modules:
                return decode_source((self.files / next(iter(cell.modules))).read_bytes())
        return next((cell.source for cell, _ in self._cells if cell.grade_id == grade_id), "")

    def _earlier_functions(self, grade_id: str) -> list[str]:
        """Return the functions above this exercise that are exercises themselves."""
        names = []
        for cell, statements in self._cells:
            if cell.grade_id == grade_id:
                break
            defined = (s.node.name for s in statements if isinstance(s.node, ast.FunctionDef))
            names += [
                name for name in defined if cell.role is Role.ANSWER and name == cell.grade_id
            ]
        return names

    def _is_shared(self, names: frozenset[str]) -> bool:
        if any(map(_imports_all, self._statements)):
            return False
        needed = needed_for(names, self._statements)
        return all(_is_definition(s) and s not in self._numbers for s in needed)

    def _define(self, names: frozenset[str]) -> Namespace:
        namespace: Namespace = {"__name__": "__main__"}
        with contextlib.chdir(self.files), silenced():
            for statement in needed_for(names, self._statements):
                exec(statement.code, namespace)
        return namespace

    def _run_whole(self, own_numbers: str) -> Namespace:
        numbers = ast.literal_eval(own_numbers)
        namespace: Namespace = {"__name__": "__main__"}
        with contextlib.chdir(self.files), silenced():
            for statement in self._statements:
                try:
                    exec(statement.code, namespace)
                except Exception as error:  # grading goes on after an error too
                    self._error = self._error or repr(error)[:300]
                given = numbers.keys() & self._numbers.get(statement, frozenset())
                namespace |= {name: numbers[name] for name in given}
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        return namespace


class Solution:
    """The solved notebook with one student's numbers. Each attribute is one of its globals."""

    def __init__(self, notebook: SolvedNotebook, parameters: Parameters) -> None:
        self._notebook, self._parameters = notebook, parameters

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        namespace = self._notebook.namespace(frozenset([name]), self._parameters)
        if name not in namespace:
            raise self._notebook.missing(name)
        return copied(namespace[name])


def answered_with(notebook: SolvedNotebook, parameters: Parameters, text: str) -> Namespace:
    """Return the solution's globals after another answer cell has run, in a copy of them."""
    statements = statements_in(text)
    names = frozenset(name for statement in statements for name in statement.reads)
    solved = notebook.namespace(names, parameters)
    namespace = solved | {name: copied(solved[name]) for name in names & solved.keys()}
    with contextlib.chdir(notebook.files), silenced():
        for statement in statements:
            exec(statement.code, namespace)
    return namespace


def _is_run(cell: MasterCell) -> bool:
    is_skipped = not {SKIP_TAG, NO_RUN_TAG}.isdisjoint(cell.tags)
    return cell.kind == "code" and cell.role is not Role.TEST and not (is_skipped or cell.question)


def _parsed(source: str) -> tuple[Statement, ...]:
    """Return a cell's statements, leaving out magics and shell commands."""
    for text in (source, _MAGIC.sub(r"\1pass", source)):
        with contextlib.suppress(SyntaxError):
            return statements_in(text)
    return ()


def _is_definition(statement: Statement) -> bool:
    node = statement.node
    is_constant = isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
    return is_constant or isinstance(node, _DEFINITIONS)


def _imports_all(statement: Statement) -> bool:
    node = statement.node
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
