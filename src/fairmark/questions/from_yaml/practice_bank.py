"""Reads practice banks: files of questions that draw their own numbers."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from fairmark.files.decoding import read_text
from fairmark.model.errors import FairmarkError
from fairmark.questions.from_yaml.entries import Entry, read_entry
from fairmark.questions.from_yaml.parse_question import proven, question_from, sized
from fairmark.questions.from_yaml.question_types import expression
from fairmark.questions.parameters import draw_parameters, parameter_names
from fairmark.questions.question import Question

_BANK_KEYS = ("draw", "let", "solution")
_ANY_NUMBER = r"<<\w+>>|[0-9]+(?:\.[0-9]+)?"


@dataclass(frozen=True)
class Bank:
    topic: str
    title: str
    questions: tuple[Question, ...]


def read_bank(path: Path) -> Bank:
    try:
        return _parse_bank(read_text(path), path)
    except OSError as error:
        raise FairmarkError(f"{path} can't be read: {error.strerror}. Check the path.") from error


@lru_cache(maxsize=64)
def _parse_bank(text: str, path: Path) -> Bank:
    fields = read_entry(text, str(path)).fields(("title", "questions"))
    questions: dict[str, Question] = {}
    for entry in fields["questions"].items(at_least=1):
        question = _practice_question(entry)
        if questions.setdefault(question.name, question) is not question:
            raise entry.error(f"an earlier question is also called {question.name}. Rename one")
    return Bank(path.stem, fields["title"].text(), tuple(questions.values()))


def _practice_question(entry: Entry) -> Question:
    question, fields = question_from(entry, extra_keys=_BANK_KEYS), entry.mapping()
    draw, let = (fields[key].mapping() if key in fields else {} for key in ("draw", "let"))
    question = replace(
        question,
        points=0,
        solution=fields["solution"].text() if "solution" in fields else "",
        draw={name: tuple(map(_value, values.items(at_least=1))) for name, values in draw.items()},
        let={name: expression(value) for name, value in let.items()},
    )
    if unknown := sorted(parameter_names(question)):
        raise entry.error(f"{question.name} uses `{unknown[0]}`. Define it under `draw` or `let`")
    if not draw and not let:
        return proven(question, entry)
    return sized(question, draw_parameters(question, seed=0))  # so an error shows at release


def _value(entry: Entry) -> Any:
    if isinstance(entry.value, list):
        return [_value(item) for item in entry.value]
    if re.fullmatch(r"[-+]?[0-9]{1,18}", entry.text()):
        return int(entry.text())
    with suppress(FairmarkError):
        return entry.number()
    return entry.text()


def same_question(one: Question, other: Question) -> bool:
    """Return whether practising one gives away the other, whatever their names and numbers."""
    if one.type != other.type or _outline(one.prompt) != _outline(other.prompt):
        return _same_steps_or_pairs(one, other) and len(one.lettered) > 3
    if one.lettered:
        return not _right_texts(one).isdisjoint(_right_texts(other))
    varies = "<<" in one.prompt + other.prompt
    return varies or re.findall(_ANY_NUMBER, one.prompt) == re.findall(_ANY_NUMBER, other.prompt)


def _outline(text: str) -> str:
    return re.sub(r"[\s.,?:$*]", "", re.sub(_ANY_NUMBER, "#", text)).casefold()


def _right_texts(question: Question) -> set[str]:
    texts = [option.text for option in question.options if option.right]
    texts += [pair.item + pair.match for pair in question.pairs]
    return {_outline(text) for text in (*texts, *question.steps)}


def _same_steps_or_pairs(one: Question, other: Question) -> bool:
    """Return whether two questions have the same steps or pairs, under any prompt."""
    return not one.options and one.type == other.type and _right_texts(one) == _right_texts(other)
