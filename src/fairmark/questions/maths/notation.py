"""Rewrites LaTeX, Unicode and Python's spellings of mathematics in one plain notation."""

import re
import unicodedata
from collections.abc import Callable

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
)
_SMALL = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
_GREEK = _SMALL | {name.title(): letter.upper() for name, letter in _SMALL.items()}
_SUPERSCRIPTS = dict(zip("0123456789+-()nitkT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵗᵏᵀ", strict=True))
_SUBSCRIPTS = dict(zip("0123456789ijknt", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₜ", strict=True))

_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("×·⋅∙∗•", "*")
    | dict.fromkeys("÷∕⁄", "/")
    | dict.fromkeys("‖∣∥", "|")
    | dict.fromkeys("$`\u200b\ufeff", "")
)
_COMMANDS = (
    _GREEK
    | {"varepsilon": "ε", "varphi": "φ", "cdot": "*", "times": "*", "div": "/", "infty": "∞"}
    | {"approx": "≈", "sim": "~", "le": "≤", "leq": "≤", "dfrac": "\\frac", "tfrac": "\\frac"}
    | {"lceil": "⌈", "rceil": "⌉", "lfloor": "⌊", "rfloor": "⌋", "frac": "\\frac"}
    | dict.fromkeys(("lvert", "rvert", "vert", "lVert", "rVert", "Vert"), "|")
    | {"vartheta": "θ", "varrho": "ρ", "varsigma": "σ", "top": "T", "intercal": "T", "pm": "±"}
    | {"langle": "⟨", "rangle": "⟩", "lt": "<", "gt": ">", "ge": "≥", "geq": "≥", "ast": "*"}
    | dict.fromkeys(
        ("left", "right", "displaystyle", "quad", "qquad", "boxed", "ldots", "dots"), ""
    )
    | {size + side: "" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")}
)
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\\+", r"\\"),
    (
        r"(?s)\\begin\{.?matrix\}(.*)\\end\{.?matrix\}",
        lambda m: re.sub(r"&|\\(?![a-z])", ";", m[1]),
    ),
    (r"\\[,;:! ()\[\]]", " "),
    (r"\\([%|{}])", r"\1"),
    (r"\{,\}", ","),
    (
        r"(\d*\.\d*)\\(?:overline|bar|dot)\{(\d{1,9})\}",
        lambda m: m[1] + m[2] * (12 // len(m[2]) + 1),
    ),
    (r"\{((?:[^{}]|\{[^{}]*\})*?)\\over\b((?:[^{}]|\{[^{}]*\})*)\}", r"\\frac{\1}{\2}"),
    (r"\\binom\{([^{}]*)\}\{([^{}]*)\}", r"(\1; \2)"),
    (r"([^=]+)\\over\b([^=]+)", r"(\1)/(\2)"),
    (
        r"\\(?:math(?:rm|it|bf)|text(?:rm|it|bf)?|mbox|operatorname|boldsymbol|vec)\s*\{([^{}]*)\}",
        r"\1",
    ),
    (r"\\[dt]?frac\s*(\d)\s*(\w)", r"\\frac{\1}{\2}"),
    (r"\\[dt]?frac\s*(\w)\s*\{", r"\\frac{\1}{"),
    (r"\b(?:np|numpy|math|sympy|sp)\.", ""),
    (r", ?dtype ?= ?\w+|\b(?:array|tensor|float[0-9]*|int[0-9]+)(?=\()", ""),
    (r"log_(?:e|\{e\})", "log"),
    (r"^\*\*([^*].*)\*\*\.?$", r"\1"),
    (r"\+/-", "±"),
    (r"^lambda [\w ,]+:", ""),
    (r"\*\s*\*", "^"),
    (r"(?<=\d)\s*x\s*(?=10\^)", "*"),
]


def normalised(text: str) -> str:
    """Return ASCII operators, `^` for powers, `_` for subscripts, and no LaTeX but `\\frac`."""
    text = re.sub(
        "(?<![⁰¹²³⁴-⁹])[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+",
        lambda m: f"({unicodedata.normalize('NFKC', m[0])})",
        text,
    )
    text = re.sub(f"[{''.join(_SUPERSCRIPTS.values())}]+", r"^(\g<0>)", text)
    text = re.sub(f"[{''.join(_SUBSCRIPTS.values())}]+", r"_\g<0>", text)
    text = re.sub(r"(?:(\d+) ?)?([¼-¾⅐-⅞])", lambda m: f"({m[1] or 0}+{m[2]})", text)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return re.sub(r"\\([A-Za-z]+)", lambda m: _COMMANDS.get(m[1], m[1]), text).strip()


def spellings(name: str) -> set[str]:
    """Return the ways to write a name: `eta_0` is also η_0, eta0, η_{0} and so on."""
    stem, _, subscript = normalised(name).partition("_")
    if not subscript and (numbered := re.fullmatch(r"([^\W\d]+)(\d+)", stem)):
        stem, subscript = numbered.groups()
    stems = {stem, _GREEK.get(stem, stem), *(n for n, letter in _GREEK.items() if letter == stem)}
    forms = ("_{}", "{}", "_{{{}}}", "_({})", "[{}]") if subscript else ("",)
    return {s + form.format(subscript.strip("{}")) for s in stems for form in forms}
