"""Prepares nbgrader's in-notebook test cells to run among a student's names and objects."""

import ast
import builtins
import copy
import functools
import keyword
import marshal

from fairmark.engine.protocol.cells import compile_cell, definitions, nodes, parse
from fairmark.engine.protocol.messages import BUILTINS, GUARD, TEST_PREFIX
from fairmark.model.assignment import MasterNotebook

# `super` works only under its own name, and tests often patch the others.
_LEFT_ALONE = frozenset({"super", "input", "print", "open", "exit", "quit"})


def untouched_builtins(master: MasterNotebook) -> frozenset[str]:
    """Return the builtins that the instructor's notebook never rebinds."""
    bound: set[str] = set()
    for node in (
        node for cell in master.cells if cell.kind == "code" for node in nodes(cell.source)
    ):
        if may_bind_anything(node):
            return frozenset()
        bound.update(_bound_by(node))
    return frozenset(n for n in vars(builtins) if n[0] != "_") - bound - _LEFT_ALONE


def may_bind_anything(node: ast.AST) -> bool:
    match node:
        case ast.alias("*") | ast.Name("exec"):
            return True
        case ast.Call(ast.Attribute(_, "run_line_magic"), [ast.Constant("run" | "pylab"), *_]):
            return True
    return False


def _bound_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.Attribute(_, name, ast.Store()):
            return [name]
        case ast.alias(name, alias):
            return [alias or name]
        case ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.AsyncFunctionDef(name) | ast.ExceptHandler(_, str(name)):
            return [name]
        case ast.Constant(str(text)):  # as in patch("builtins.sum") or globals()["sum"]
            return [text.rpartition(".")[2]]
    return []


@functools.lru_cache(maxsize=1000)
def compile_test(grade_id: str, source: str, safe: frozenset[str], whole: bool) -> bytes:
    """Return marshalled code, so that the worker is never sent a hidden test's text."""
    filename = f"{TEST_PREFIX}{grade_id}>"
    try:
        python, tree = parse(source)
        tree = tree if whole else definitions(tree)
        guarded = ast.fix_missing_locations(_Guard(safe).visit(copy.deepcopy(tree)))
        return marshal.dumps(compile_cell(guarded, python, filename))
    except SyntaxError as error:
        word = source.split()[0]
        if "\n" not in source.strip() and word.isidentifier() and not keyword.iskeyword(word):
            # A kernel takes a lone line for a magic without its percent sign.
            return compile_test(grade_id, f"%{source.strip()}", safe, whole)
        failing = "\n" * ((error.lineno or 1) - 1) + f"raise SyntaxError({error.msg!r})"
        return marshal.dumps((compile(failing, filename, "exec"), None))


class _Guard(ast.NodeTransformer):
    """Makes `sum` mean the builtin even if the student has a variable of that name, and refuses
    what equals everything, whether an operator or a function such as `assert_equal` compares it.
    """

    def __init__(self, safe: frozenset[str]) -> None:
        self._safe = safe

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self._safe or not isinstance(node.ctx, ast.Load):
            return node
        return ast.copy_location(ast.Attribute(_name(BUILTINS), node.id, ast.Load()), node)

    def visit_match_case(self, node: ast.match_case) -> ast.match_case:
        node.body = [self.visit(statement) for statement in node.body]
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.Compare:
        self.generic_visit(node)
        node.left, *node.comparators = map(_guarded, [node.left, *node.comparators])
        return node

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        node.args = list(map(_guarded, node.args))
        return node


def _guarded(node: ast.expr) -> ast.expr:
    if not isinstance(node, ast.Call | ast.Name | ast.Attribute | ast.Subscript | ast.ListComp):
        return node
    return ast.copy_location(ast.Call(_name(GUARD), [node], []), node)


def _name(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())
