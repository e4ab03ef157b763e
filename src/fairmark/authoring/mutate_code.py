"""Makes small faults in Python code: a sign, an off-by-one, a dropped statement and the like."""

import ast
import copy
import re
import warnings
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

_Node = TypeVar("_Node", bound=ast.AST)

_MAGIC = re.compile(r"(?m)^([ \t]*)[%!][a-zA-Z%].*")
_OPERATORS: dict[type[ast.AST], tuple[type[ast.AST], ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div,),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.FloorDiv: (ast.Mult,),
    ast.Mod: (ast.FloorDiv,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
}
_PAIRS = [("min", "max"), ("minimum", "maximum"), ("argmin", "argmax"), ("sum", "mean")]
_PAIRS += [("any", "all"), ("floor", "ceil"), ("zeros", "ones"), ("std", "var")]
_OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}
_COUNTS = ("len", "range", "arange")
# Leaving one of these out seldom changes a value, so the list would fill with harmless changes.
_CONVERSIONS = ("float", "int", "bool", "list", "tuple", "array", "asarray", "item", "dtype")
_FIELDS_WITHOUT_RESULT = ("annotation", "returns", "exc", "msg", "format_spec", "pattern")


@dataclass(frozen=True)
class Mutation:
    text: str  # all of the changed code
    line: int
    before: str
    after: str


def mutations(code: str, lines: Container[int]) -> list[Mutation]:
    """Return each distinct fault that begins on one of `lines`. Code that isn't Python has none."""
    if (tree := _parsed(code)) is None:
        return []
    bindings = Counter(_bound_names(tree))
    found: dict[str, Mutation] = {}
    for node in _nodes(tree):
        if isinstance(node, ast.expr | ast.stmt) and node.lineno in lines:
            for changed in (*_dropped(node, bindings), *_changed(node)):
                mutation, meaning = _applied(code, node, changed)
                found.setdefault(meaning, mutation)
    return [m for meaning, m in found.items() if meaning not in ("", ast.dump(tree))]


def _parsed(code: str) -> ast.Module | None:
    with warnings.catch_warnings(action="ignore"):
        for text in (code, _MAGIC.sub(r"\1pass", code)):
            try:
                return ast.parse(text)
            except (SyntaxError, ValueError):
                continue
    return None


def _nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes that bear on a result. Python 3.11 misplaces those inside an f-string."""
    yield node
    is_print = isinstance(node, ast.Call) and _called(node) == "print"
    for name, value in () if is_print or isinstance(node, ast.JoinedStr) else ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and name not in _FIELDS_WITHOUT_RESULT:
                yield from _nodes(child)


def _bound_names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def _dropped(node: ast.AST, bindings: Counter[str]) -> Iterator[ast.AST]:
    """Yield `pass` for a statement, unless the lack of it would only be a NameError."""
    match node:
        case ast.Assign() if all(bindings[name] > 1 for name in _bound_names(node)):
            yield ast.Pass()
        case ast.AugAssign() | ast.Break() | ast.Continue() | ast.Raise() | ast.Delete():
            yield ast.Pass()
        case ast.Expr(value=ast.Call() as call) if _called(call) != "print":
            yield ast.Pass()
        case ast.Expr(value=ast.Yield()):
            yield ast.Pass()


def _changed(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (_with(node, op=other()) for other in _OPERATORS.get(type(node.op), ()))
    match node:
        case ast.BinOp(left=left, right=right):
            yield right if isinstance(left, ast.Constant) else left
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for other in _OPERATORS[type(op)]:
                    yield _with(node, ops=[*ops[:at], other(), *ops[at + 1 :]])
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(n) for n in (value + 1, value - 1) if n >= 0)
        case ast.Constant(value=float(value)):
            yield ast.Constant(2 * value or 1.0)
        case ast.Return(value=value) if value:
            yield ast.Return(ast.Constant(0))
        case ast.Call():
            yield from _changed_call(node)


def _changed_call(call: ast.Call) -> Iterator[ast.AST]:
    name, function, arguments = _called(call), call.func, call.args
    if name == "print" or name in _CONVERSIONS:
        return
    if other := _OPPOSITES.get(name):
        is_method = isinstance(function, ast.Attribute)
        yield _with(call, func=_with(function, attr=other) if is_method else ast.Name(other))
    if name == "len":
        yield _less_one(call)
    elif name in _COUNTS and arguments:
        stop = min(1, len(arguments) - 1)
        yield _with(call, args=[_less_one(a) if n == stop else a for n, a in enumerate(arguments)])
    elif len(arguments) == 1:
        yield arguments[0]
    elif not arguments and isinstance(function, ast.Attribute):
        yield function.value
    for keyword in (k for k in call.keywords if k.arg not in _CONVERSIONS):
        yield _with(call, keywords=[k for k in call.keywords if k is not keyword])


def _called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def _less_one(value: ast.expr) -> ast.expr:
    return ast.BinOp(value, ast.Sub(), ast.Constant(1))


def _with(node: _Node, **fields: Any) -> _Node:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _applied(code: str, node: ast.expr | ast.stmt, changed: ast.AST) -> tuple[Mutation, str]:
    """Return the code with one node rewritten, and its syntax tree as text, if it has one."""
    lines = code.encode().splitlines(keepends=True)  # columns count bytes
    first, last = node.lineno - 1, node.end_lineno or node.lineno
    head, tail = lines[first][: node.col_offset], lines[last - 1][node.end_col_offset :]
    before = b"".join(lines[first:last]).decode()

    def written(text: str) -> tuple[Mutation, str]:
        after = head + text.encode() + tail
        whole = b"".join([*lines[:first], after, *lines[last:]]).decode()
        tree = _parsed(whole)
        mutation = Mutation(whole, node.lineno, _one_line(before), _one_line(after.decode()))
        return mutation, ast.dump(tree) if tree else ""

    bare = written(ast.unparse(changed))
    if isinstance(node, ast.stmt):
        return bare
    bracketed = written(f"({ast.unparse(changed)})")
    return bare if bare[1] == bracketed[1] else bracketed


def _one_line(code: str) -> str:
    return " ".join(line.strip() for line in code.splitlines())
