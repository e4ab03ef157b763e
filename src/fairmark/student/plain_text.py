"""Turns Markdown with LaTeX into plain text, for terminals."""

import re
from functools import cache
from typing import Any

_PIECES = re.compile(
    r"`([^`]+)`|\$\$(.+?)\$\$|(?<!\\)\$(.+?)\$|\*{1,2}(\w[^*$\n]*?)\*{1,2}", re.DOTALL
)
_SIZES = re.compile(r"\\(?:left|right|[Bb]igg?[lr]?)\b|(?<=\\)[dt](?=frac)")
_UNKNOWN_TO_PYLATEXENC = {"|": "‖", "ne": "≠", "iff": "⇔"}


def plain_text(markdown: str) -> str:
    def plain(found: re.Match[str]) -> str:
        code, block, inline, stressed = found.groups()
        if code or stressed:
            return code or stressed
        latex = _SIZES.sub("", block or inline).replace(r"\operatorname", r"\mathrm")
        maths = " ".join(_converter().latex_to_text(latex).split())
        return f"\n    {maths}\n" if block else maths

    return re.sub(r"\n{3,}", "\n\n", _PIECES.sub(plain, markdown)).replace("\\$", "$").strip("\n")


@cache
def _converter() -> Any:
    """Return pylatexenc's converter. As it comes, it drops groupings and unknown commands."""
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    context = get_default_latex_context_db()
    ours = {**_UNKNOWN_TO_PYLATEXENC, "frac": _fraction, "sqrt": _root}
    context.add_context_category("ours", [MacroTextSpec(*m) for m in ours.items()], prepend=True)
    context.set_unknown_macro_spec(MacroTextSpec("", lambda node: f"\\{node.macroname} "))
    return LatexNodes2Text(context, keep_braced_groups=True, strict_latex_spaces="based-on-source")


def _fraction(node: Any, l2tobj: Any) -> str:
    parts = (l2tobj.node_arg_to_text(node, place).strip() for place in (0, 1))
    above, below = (p if re.fullmatch(r"[0-9.]+|.", p) else f"({p})" for p in parts)
    return f"({above}/{below})"


def _root(node: Any, l2tobj: Any) -> str:
    degree, inside = (l2tobj.node_arg_to_text(node, place) for place in (0, 1))
    return f"({inside})^(1/{degree})" if degree else f"√({inside})"
