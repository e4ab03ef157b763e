"""The grammar of typed mathematics. It is imported on first use, as lark takes 50 ms."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import lark
from lark.lexer import Lexer

from fairmark.questions.maths.tokens import Token
from fairmark.questions.question import UnreadableAnswer

Step = tuple[str, str]  # ("number", "2"), ("name", "s"), ("unary", "sqrt") or ("binary", "+")
Entries = tuple[tuple[Step, ...], ...]  # a stack machine's steps for each entry of a list

_GRAMMAR = """
?list: sum | list _COMMA sum -> extend
?sum: product | sum ADD product -> binary
?product: signed
    | product TIMES signed -> binary
    | product OVER exponent -> binary
    | product OVER exponent JOIN joined -> ambiguous
?signed: joined | ADD signed -> prefix
?joined: power | joined JOIN power -> binary
?power: postfix | postfix POWER exponent -> binary | BARE exponent -> prefix
?exponent: power | ADD exponent -> prefix
?postfix: atom | postfix SUFFIX -> suffix
?atom: NUMBER -> number
    | NAME -> name
    | _OPEN list _CLOSE
    | FUNCTION _OPEN list _CLOSE -> call
    | _FRAC _OPEN sum _CLOSE JOIN _OPEN sum _CLOSE -> fraction
%declare ADD TIMES OVER JOIN POWER BARE SUFFIX NUMBER NAME FUNCTION _OPEN _CLOSE _COMMA _FRAC
"""
_TERMINALS = {"+": "ADD", "-": "ADD", "*": "TIMES", "/": "OVER", "^": "POWER", "FRAC": "_FRAC"}
_TERMINALS |= {"!": "SUFFIX", "%": "SUFFIX", "(": "_OPEN", ")": "_CLOSE"}
_TERMINALS |= {",": "_COMMA", ";": "_COMMA"}


def compiled(tokens: Sequence[Token]) -> Entries:
    """Return the steps that work out each entry."""
    try:
        entries: Any = _parser().parse(list(_terminals(tokens)))
    except lark.UnexpectedInput as error:
        raise UnreadableAnswer("An operator or a term is missing or out of place.") from error
    return tuple(entries)


def _terminals(tokens: Sequence[Token]) -> Iterator[lark.Token]:
    for token, following in zip(tokens, [*tokens[1:], Token("")], strict=False):
        if token.kind == "JOIN":
            yield lark.Token("JOIN", "*")
        elif token.kind == "FUNCTION" and following.kind != "(":
            yield lark.Token("BARE", token.text)
        else:
            yield lark.Token(_TERMINALS.get(token.kind, token.kind), token.text or token.kind)


class _TokenLexer(Lexer):
    def __init__(self, configuration: object) -> None:
        """Do nothing, as the tokens arrive ready made."""

    def lex(self, tokens: list[lark.Token]) -> Iterator[lark.Token]:  # type: ignore[override]
        return iter(tokens)


@lark.v_args(inline=True)
class _Compiler(lark.Transformer[lark.Token, Entries]):
    def number(self, digits: str) -> Entries:
        return ((("number", str(digits)),),)

    def name(self, name: str) -> Entries:
        return ((("name", str(name)),),)

    def extend(self, first: Entries, more: Entries) -> Entries:
        return first + more

    def binary(self, left: Entries, sign: str, right: Entries) -> Entries:
        """Join two terms. Lists may be added, subtracted and scaled, as vectors are."""
        size = max(len(left), len(right))
        is_sum = sign in ("+", "-") and len(left) == len(right)
        is_scaled = (sign in ("*", "/") and len(right) == 1) or (sign == "*" and len(left) == 1)
        if size > 1 and not (is_sum or is_scaled):
            raise UnreadableAnswer("A list can only be scaled, or added to one as long.")
        pairs = zip(left * size, right * size, strict=False)
        return tuple((*one, *other, ("binary", str(sign))) for one, other in pairs)[:size]

    def ambiguous(self, *_: object) -> Entries:
        raise UnreadableAnswer("A product after / has two meanings. Write a/(bc) or (a/b)c.")

    def fraction(self, above: Entries, _join: str, below: Entries) -> Entries:
        return self.binary(above, "/", below)

    def prefix(self, name: str, operand: Entries) -> Entries:
        if name == "-":
            return tuple((*entry, ("unary", "-")) for entry in operand)
        return operand if name == "+" else self.call(name, operand)

    def suffix(self, operand: Entries, sign: str) -> Entries:
        if sign == "%":
            return self.binary(operand, "/", self.number("100"))
        return self.call("factorial", operand)

    def call(self, name: str, arguments: Entries) -> Entries:
        steps, *others = arguments
        if bool(others) != (name in ("min", "max", "pow")):
            raise UnreadableAnswer(f"{name} takes {'one argument' if others else 'two arguments'}.")
        for other in others:
            steps = (*steps, *other, ("binary", "^" if name == "pow" else str(name)))
        return (steps if others else (*steps, ("unary", str(name))),)


@cache
def _parser() -> lark.Lark:
    return lark.Lark(
        _GRAMMAR, start="list", parser="lalr", lexer=_TokenLexer, transformer=_Compiler()
    )
