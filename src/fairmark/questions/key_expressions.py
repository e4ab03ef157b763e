"""Evaluates an author's Python expressions. A student's text never comes here."""

import ast
import builtins
import math
from functools import lru_cache
from typing import Any

from fairmark.model.assignment import Parameters

# tau and gamma are left free, as courses use them for their own quantities.
_MATH = {k: v for k, v in vars(math).items() if k[0] != "_" and k not in ("tau", "gamma")}
_MATH["ln"] = math.log
_BUILTIN_NAMES = """abs all any bool dict divmod enumerate filter float int len list map max min
    range reversed round set sorted str sum tuple zip"""
_BUILTINS = {name: getattr(builtins, name) for name in _BUILTIN_NAMES.split()}
_GIVEN = {"np", "math", *_MATH, *_BUILTINS}
_BUILTINS["__import__"] = __import__  # numpy's methods need it; no expression may name it

# Banks are found by looking around, so one may be a stranger's: nothing here reaches a file.
_ARRAY_NAMES = """T abs absolute all any append arange arccos arcsin arctan argmax argmin argsort
    array asarray average clip column_stack concatenate convolve corrcoef count count_nonzero cov
    cross cumprod cumsum det diag diff divide dot eigvals eigvalsh einsum eye flatten flip full
    hstack index inner inv isclose item join linalg linspace logaddexp lower lstsq matmul
    matrix_power max maximum mean median min minimum multiply newaxis norm ones outer percentile
    pinv polyfit polyval power quantile ravel real repeat replace reshape roll roots round shape
    sign size solve sort square stack std sum tile tolist trace transpose tril triu unique upper var
    vstack where zeros"""
_ATTRIBUTES = {*_ARRAY_NAMES.split(), *_MATH, "tau", "gamma"}


@lru_cache(maxsize=4096)
def _tree(expression: str) -> ast.Expression:
    return ast.parse(f"({expression}\n)", mode="eval")


def _names(expression: str, context: type[ast.expr_context]) -> set[str]:
    nodes = ast.walk(_tree(expression))
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def free_names(expression: str) -> set[str]:
    """Return the parameters that an expression needs. Raise SyntaxError if it is not Python."""
    arguments = {node.arg for node in ast.walk(_tree(expression)) if isinstance(node, ast.arg)}
    return _names(expression, ast.Load) - _names(expression, ast.Store) - arguments - _GIVEN


def forbidden_part(expression: str) -> str | None:
    used = (node.attr for node in ast.walk(_tree(expression)) if isinstance(node, ast.Attribute))
    private = (name for name in _names(expression, ast.Load) if name.startswith("__"))
    return next((name for name in used if name not in _ATTRIBUTES), next(private, None))


def has_caret(expression: str) -> bool:
    return any(isinstance(node, ast.BitXor) for node in ast.walk(_tree(expression)))


def evaluate(expression: str, parameters: Parameters) -> Any:
    namespace = {**_MATH, "math": math, **parameters, "__builtins__": _BUILTINS}
    code = compile(_tree(expression), "<question>", "eval")
    if "np." not in expression:
        return plain(eval(code, namespace))
    import numpy as np

    with np.errstate(all="ignore"):
        return plain(eval(code, {"np": np, **namespace}))


def plain(value: Any) -> Any:
    """Return a value with lists and Python's numbers in place of tuples and numpy's."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value
