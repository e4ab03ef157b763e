"""Writes what students see of a question: its prompt, public spec and order of options.

Nothing here depends on the key.
"""

import hashlib
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import Any, TypeVar

from fairmark.questions.maths.rounding import precision
from fairmark.questions.placeholders import names_in
from fairmark.questions.question import Question, Spec

Order = Mapping[str, str]  # letter: the option's text

_Entry = TypeVar("_Entry")

_COMMENT_WIDTH = 62  # a code cell does not wrap, and a narrow window shows about this much
_HOW = {
    "choice": 'Give one letter, such as "a".',
    "several": 'Give the letter of every option that holds, such as "a, b".',
    "matching": 'Give each number its letter, such as "1a, 2b".',
    "ordering": 'Give all the letters from first to last, such as "a, b, c".',
    "text": "Give a word or a few, not a sentence.",
    "number": 'Give a number, such as "2/7" or "0.286"',
}


def option_id(question: Question, text: str) -> str:
    return hashlib.sha256(f"{question.name}\n{text}".encode()).hexdigest()[:12]


def lettering(question: Question, salt: str = "") -> dict[str, str]:
    """Return the options by letter, in an order that says nothing of the key."""
    kept = {o.text for o in question.options} if question.is_prediction else _kept(question)
    texts = _sorted(question.lettered, lambda t: option_id(question, salt + t), kept.__contains__)
    return dict(zip(ascii_lowercase, texts, strict=False))


def shuffled(spec: Spec, token: str) -> Spec:
    """Return the question with its options in one student's own order."""

    def rank(option: Mapping[str, str]) -> str:
        return hashlib.sha256(f"{token}/{option['id']}".encode()).hexdigest()

    moved = _sorted(spec["options"], rank, lambda option: "keeps_place" in option)
    lettered = zip(spec["options"], moved, strict=True)
    return {**spec, "options": [{**new, "letter": old["letter"]} for old, new in lettered]}


def _sorted(
    entries: Sequence[_Entry], rank: Callable[[_Entry], str], stays: Callable[[_Entry], bool]
) -> list[_Entry]:
    moving = iter(sorted((entry for entry in entries if not stays(entry)), key=rank))
    return [entry if stays(entry) else next(moving) for entry in entries]


def _kept(question: Question) -> set[str]:
    return {option.text for option in question.options if option.keeps_place}


def public_spec(question: Question, order: Order) -> dict[str, Any]:
    spec: dict[str, Any] = {"name": question.name, "type": question.type, "how": _how(question)}
    if question.type == "number":
        labels = {"labels": [list(names) for names in question.labels]} if question.labels else {}
        size = {} if question.size == 1 else {"size": question.size}
        return spec | {"vector": question.size != 1} | size | labels
    if question.type == "formula":
        aliases = {variable: list(others) for variable, others in question.aliases.items()}
        return spec | {"variables": list(question.variables), "aliases": aliases}
    if question.type == "text":
        return spec
    spec["options"] = [
        {"letter": letter, "id": option_id(question, text), "text": text}
        | ({"keeps_place": True} if text in _kept(question) else {})
        for letter, text in order.items()
    ]
    if question.type == "matching":
        spec["items"] = [{"number": n, "text": p.item} for n, p in enumerate(question.pairs, 1)]
    return spec


def blank_answer(question: Question) -> str:
    how = _how(question)
    if names_in(how):  # a code cell is never filled in
        how = _how(replace(question, variables=("x",))).replace(" in x", "")
    return f'{_as_comment(how)}\n{question.name} = ""'


def _as_comment(how: str) -> str:
    """Return an instruction as a comment. A long one is broken, but never inside its example."""
    if len(how) > _COMMENT_WIDTH:
        how = re.sub(r"^(.*,) (?=such as|written like|exact|without|as your)", r"\1\n", how)
    return textwrap.indent(how, "# ")


def prompt_markdown(question: Question, order: Order) -> str:
    points = f"*({question.points:g} point{'' if question.points == 1 else 's'})*"
    ends_in_prose = question.prompt[-1] in ".?:"
    parts = [question.prompt + (" " if ends_in_prose else "\n\n") + points]
    if question.is_prediction:
        parts = [f"**Predict.** {question.prompt}"]
    if order:
        listed = options_markdown(public_spec(question, order))
        parts.append(f'<div class="fairmark-options">\n\n{listed}\n\n</div>')
    return "\n\n".join([*parts, _hints(question.hints)]).strip()


def options_markdown(spec: Spec) -> str:
    items = [_listed(f"{item['number']}. ", item["text"]) for item in spec.get("items", ())]
    options = [_listed("- ", f"**({o['letter']})** {o['text']}") for o in spec.get("options", ())]
    return "\n".join([*items, "", *options]).strip()


def _listed(marker: str, text: str) -> str:
    return marker + textwrap.indent(text, " " * len(marker)).lstrip()


def _hints(hints: tuple[str, ...]) -> str:
    """Return each hint folded inside the one before, so that they open one at a time."""
    nested = ""
    for number, hint in reversed(list(enumerate(hints, 1))):
        nested = f"<details><summary>Hint {number}</summary>\n\n{hint}\n\n{nested}</details>\n"
    return nested


def _how(question: Question) -> str:
    if question.type == "formula":
        first, variables = question.variables[0], ", ".join(question.variables)
        return f'Give a formula in {variables}, written like "7*{first}^3 / (5 + {first})".'
    if question.type != "number":
        return _HOW[question.type]
    rule = "as your best guess" if question.is_prediction else precision(question.tolerance)
    if question.size == 1:
        return f"{_HOW['number']}, {rule}."
    example = {2: "2/7, -1.5", 3: "2/7, -1.5, 4"}.get(question.size or 0, "2/7, -1.5, ...")
    return f'Give {question.size or "the"} numbers in order, such as "({example})", {rule}.'
