"""Finds the answer in an answer cell's text, which is parsed and never run."""

import ast
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from fairmark.questions.question import UnreadableAnswer

MAX_CHARACTERS = 10_000

_QUOTES = "\"'`“”‘’„«»"
_NO_ANSWER = ("None", "...", "[]", "()", "{}")
_NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Written:
    """The answer that a cell assigns to its question's variable."""

    text: str = ""  # without its quotes; empty if no single line gives it
    is_code: bool = False  # running the cell may give it a value that the text does not show
    uses_variables: bool = False
    uses_own_variables: bool = False  # one that this very cell sets


def written_in(source: str, name: str) -> Written:
    """Return what the last statement about `name` gives it. A lone line needs no name."""
    return Written(is_code=True) if len(source) > MAX_CHARACTERS else _found(source, name)


@lru_cache(maxsize=1024)  # a class gives few different answers to a choice
def _found(source: str, name: str) -> Written:
    # Python would turn the start of "\frac" into a form feed.
    code = re.sub(r"(?s)\\(.)", lambda m: m[0] if m[1] in "\\\"'\n" else f"\\{m[0]}", source)
    try:
        code, body = _parsed(code.strip())
        statements = [s for s in body if not _only_shows(s, name)]
    except _NOT_PYTHON:
        return _lone_line(source, name)
    given = [s for s in statements if not _gives_nothing(code, s, name)]
    if not given:
        return Written()
    about = [s for s in given if name in _names(s)]
    if about:
        value = _assigned(about[-1], name)
        return _written(code, value, statements) if value else Written(is_code=True)
    if len(statements) == 1 and isinstance(given[0], ast.Assign | ast.Expr):
        return _written(code, given[0].value, [])
    raise UnreadableAnswer(f'Its cell gives nothing to {name}. End it with {name} = "...".')


def is_blank(source: str, name: str) -> bool:
    with suppress(UnreadableAnswer):
        return written_in(source, name) == Written()
    return False


def _parsed(code: str) -> tuple[str, list[ast.stmt]]:
    """Return the code and its statements, with `pass` in place of any line of IPython's."""
    with warnings.catch_warnings(action="ignore"):  # about the student's Python, such as `2in`
        with suppress(SyntaxError):
            return code, ast.parse(code).body
        code = re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", code)
        return code, ast.parse(code).body


def _only_shows(statement: ast.stmt, name: str) -> bool:
    match statement:
        case ast.Expr(ast.Name(shown) | ast.Call(ast.Name("print" | "display"), [ast.Name(shown)])):
            return shown == name
        case ast.Expr(ast.Call(ast.Name("check"))):
            return True
    return False


def _gives_nothing(code: str, statement: ast.stmt, name: str) -> bool:
    value = _assigned(statement, name)
    return value is not None and not _text(code, value).strip()


def _assigned(statement: ast.stmt, name: str) -> ast.expr | None:
    match statement:
        case ast.Assign([ast.Name(target)], value) | ast.AnnAssign(ast.Name(target), value=value):
            return value if target == name else None
    return None


def _names(node: ast.AST, context: type[ast.expr_context] = ast.expr_context) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def _text(code: str, value: ast.expr) -> str:
    if isinstance(value, ast.Constant) and isinstance(value.value, str):
        return value.value
    text = re.sub("#.*", "", ast.get_source_segment(code, value) or "").removesuffix('""')
    return "" if text in _NO_ANSWER else text


def _written(code: str, value: ast.expr, statements: list[ast.stmt]) -> Written:
    with suppress(TypeError, OverflowError, *_NOT_PYTHON):
        ast.literal_eval(value)
        return Written(_text(code, value))
    calls = [node.func for node in ast.walk(value) if isinstance(node, ast.Call)]
    variables = _names(value) - {call.id for call in calls if isinstance(call, ast.Name)}
    is_own = any(variables & _names(statement, ast.Store) for statement in statements)
    return Written(_text(code, value), True, bool(variables), is_own)


def _lone_line(source: str, name: str) -> Written:
    """Read a cell that is not Python, as with curly or lost quotes, `2eta` or `5%`."""
    lines = [line.partition("#")[0].strip() for line in source.splitlines()]
    texts = [re.sub(rf"^{re.escape(name)}\s*[=:]", "", line) for line in lines if line != name]
    given = [bare for text in texts if (bare := text.strip().strip(_QUOTES).strip())]
    if len(given) > 1:
        raise UnreadableAnswer(f'Its cell is not Python. Mend it, or keep only {name} = "...".')
    return Written("".join(given))
