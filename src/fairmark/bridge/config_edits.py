"""Changes values in the text of an nbgrader_config.py, and leaves the rest as it was written."""

import ast
from collections.abc import Collection, Iterable, Iterator, Mapping


def with_settings(source: bytes, settings: Mapping[str, object]) -> bytes:
    """Return the config with each setting, named as in `c.Fairmark.term`, replaced or added."""
    lines = [line for line in ast.parse(source).body if isinstance(line, ast.Assign)]
    found = [(ast.unparse(line.targets[0]), line.value) for line in lines]
    changed = _replaced(
        source, ((node, settings[name]) for name, node in found if name in settings)
    )
    given = {name for name, _ in found}
    added = "".join(
        f"{name} = {value!r}\n" for name, value in settings.items() if name not in given
    )
    return changed.rstrip() + f"\n\n{added}".rstrip().encode() + b"\n"


def without_values(source: bytes, keys: Collection[str]) -> bytes:
    """Return the config with None under these keys, in every dict that it spells out."""
    return _replaced(source, ((node, None) for node in _values(ast.parse(source), keys)))


def _values(tree: ast.AST, keys: Collection[str]) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        if isinstance(node, ast.keyword) and node.arg in keys:
            yield node.value
        elif isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            yield from (v for k, v in pairs if isinstance(k, ast.Constant) and k.value in keys)


def _replaced(source: bytes, changes: Iterable[tuple[ast.expr, object]]) -> bytes:
    lines = source.splitlines(keepends=True)  # ast counts columns in bytes
    for node, value in sorted(changes, key=lambda c: (-c[0].lineno, -c[0].col_offset)):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        lines[first : last + 1] = [before + repr(value).encode() + after]
    return b"".join(lines)
