"""Splits a formula into tokens, knowing its variables: `2sb` is 2, s and b."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from fairmark.questions.maths.notation import spellings
from fairmark.questions.question import UnreadableAnswer

MAX_NESTING = 30

Names = tuple[tuple[str, str], ...]  # each spelling, with the variable that it stands for

CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
CONSTANTS |= dict.fromkeys(("inf", "infinity", "∞"), math.inf)
_FUNCTIONS = {name: name for name in ("sqrt", "exp", "log", "log2", "log10", "abs", "min", "max")}
_FUNCTIONS |= {name: name for name in ("sin", "cos", "tan", "tanh", "ceil", "floor", "factorial")}
_FUNCTIONS |= {"ln": "log", "√": "sqrt", "log_2": "log2", "log_{10}": "log10", "pow": "pow"}
_FUNCTIONS |= {"power": "pow", "square": "square"}
_USUAL_ALIASES = {"s": ("sigma",), "sigma": ("s",), "e": ("epsilon", "eps"), "epsilon": ("eps",)}
_OPENERS = {"(": "", "[": "", "{": "", "⌈": "ceil", "⌊": "floor", "|": "abs"}
_DIGITS = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_ENDS = ("NUMBER", "NAME", ")", "!")
_STARTS = ("NUMBER", "NAME", "FUNCTION", "FRAC", "(")


@dataclass(frozen=True)
class Token:
    kind: str  # NUMBER, NAME, FUNCTION, FRAC, or the sign itself
    text: str = ""


def names_of(variables: Sequence[str], aliases: Mapping[str, Sequence[str]]) -> Names:
    """Return every spelling. A variable's own wins over an alias, and that over a usual one."""
    names: dict[str, str] = {}
    for table in (_USUAL_ALIASES, aliases, {variable: (variable,) for variable in variables}):
        for variable in variables:
            for alias in table.get(variable, ()):
                names |= dict.fromkeys(sorted(spellings(alias)), variable)
    return tuple((re.sub(r"\s", "", spelling), variable) for spelling, variable in names.items())


def tokenised(text: str, names: Names) -> list[Token]:
    """Return tokens with every bracket made round, and a JOIN where a product is implied."""
    tokens: list[Token] = []
    for token in _bracketed(_scanned(text, names)):
        previous = tokens[-1].kind if tokens else ""
        if token.kind == "NUMBER" and previous in ("NUMBER", "NAME", "!"):
            raise UnreadableAnswer(f"An operator such as * or ^ is missing before {token.text}.")
        if previous in _ENDS and token.kind in _STARTS:
            tokens.append(Token("JOIN"))
        tokens.append(token)
    return tokens


def _bracketed(tokens: Iterator[Token]) -> Iterator[Token]:
    opened: list[str] = []
    previous = ""
    for token in tokens:
        closes_bars = token.kind == "|" and opened[-1:] == ["|"] and previous in (*_ENDS, "%")
        if closes_bars or token.kind in ")]}⌉⌋":
            if not opened:
                raise UnreadableAnswer("A bracket is closed that was never opened.")
            opened.pop()
            token = Token(")")
        elif token.kind in _OPENERS:
            opened.append(token.kind)
            if len(opened) > MAX_NESTING:
                raise UnreadableAnswer(f"Brackets are nested more than {MAX_NESTING} deep.")
            if _OPENERS[token.kind]:
                yield Token("FUNCTION", _OPENERS[token.kind])
            token = Token("(")
        previous = token.kind
        yield token
    if opened:
        raise UnreadableAnswer("A bracket is opened and never closed.")


def _scanned(text: str, names: Names) -> Iterator[Token]:
    for found in _scanner(names).finditer(text):
        piece = found[found.lastgroup or 0]
        if found["number"]:
            yield Token("NUMBER", piece)
        elif found["word"]:
            yield _word(re.sub(r"\s", "", piece), names)
        elif found["sign"]:
            yield Token("FRAC" if len(piece) > 1 else piece)
        else:
            words = (m[0] for m in re.finditer(r"[^\W\d]\w*", text) if m.end() >= found.end())
            raise _unknown(next(words, piece) if piece.isalpha() else piece, names)


@lru_cache(maxsize=256)
def _scanner(names: Names) -> re.Pattern[str]:
    words = sorted({*dict(names), *_FUNCTIONS, *CONSTANTS}, key=lambda word: (-len(word), word))
    spaced = (r"\s*".join(map(re.escape, re.findall(r"\w+|\W", word))) for word in words)
    # Where e is a variable, 2e+1 is a sum; 1e-3 and 2.5e-3 are still numbers.
    mantissa = r"(?:1|[0-9]*\.[0-9]+)" if "e" in dict(names) else _DIGITS
    return re.compile(
        rf"\s*(?:(?P<number>{mantissa}e[-+]?[0-9]+|{_DIGITS})"
        rf"|(?P<word>{'|'.join(spaced)})|(?P<sign>\\frac|[-+*/^,;!%()\[\]{{}}|⌈⌉⌊⌋])|(?P<other>\S))",
        re.IGNORECASE,
    )


def _word(word: str, names: Names) -> Token:
    """Look a word up. Case matters only where two variables differ in nothing else."""
    variables = [v for spelling, v in names if spelling == word]
    variables += [v for spelling, v in names if spelling.lower() == word.lower()]
    if variables:
        return Token("NAME", variables[0])
    if word.lower() in _FUNCTIONS:
        return Token("FUNCTION", _FUNCTIONS[word.lower()])
    if word.lower() in CONSTANTS:
        return Token("NAME", word.lower())
    raise _unknown(word, names)


def _unknown(piece: str, names: Names) -> UnreadableAnswer:
    variables = ", ".join(sorted({variable for _, variable in names}))
    allowed = f"Use {variables}, numbers" if variables else "Use numbers"
    return UnreadableAnswer(f"{piece[:30]!r} has no meaning here. {allowed} and + - * / ^ ( ).")
