"""Parses the part of a question that belongs to its type."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from fairmark.model.result import Mistake
from fairmark.questions.from_yaml.entries import Entry, suggestion
from fairmark.questions.key_expressions import forbidden_part, free_names, has_caret
from fairmark.questions.maths.formulas import read_formula
from fairmark.questions.maths.tokens import names_of
from fairmark.questions.placeholders import fill_formula, names_in
from fairmark.questions.question import (
    Decoy,
    Labels,
    Misorder,
    Option,
    Pair,
    Question,
    Tolerance,
    UnreadableAnswer,
)

Fields = dict[str, Entry]


def expression(entry: Entry) -> str:
    """Return a Python expression, which YAML may have taken for a list."""
    text = _joined(entry)
    if names_in(text):
        raise entry.error("in a Python expression a parameter is its bare name. Remove the << >>")
    try:
        free_names(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise entry.error(f"`{text[:80]}` is not a Python expression. Mend it") from error
    if part := forbidden_part(text):
        raise entry.error(f"`{part}` is not arithmetic, so a question can't use it. Do without it")
    if has_caret(text):
        raise entry.error("this is Python, where ^ is not a power. Write **")
    return text


def _joined(entry: Entry) -> str:
    if isinstance(entry.value, list):
        return f"[{', '.join(map(_joined, entry.value))}]"
    return entry.text()


def listed(fields: Fields, key: str) -> list[Entry]:
    return fields[key].items() if key in fields else []


def _is_set(fields: Fields, key: str) -> bool:
    return key in fields and fields[key].flag()


def _mistake(fields: Fields, key: str = "id") -> Mistake:
    if not re.fullmatch(r"[\w-]+", fields[key].text()):
        raise fields[key].error("a mistake's id is one word, such as wrong_sign. Rename it")
    reteach = fields["reteach"].text() if "reteach" in fields else ""
    return Mistake(fields[key].text(), fields["explanation"].text(), reteach)


def _mistakes(fields: Fields, *keys: str) -> list[tuple[Mistake, Fields]]:
    entries = listed(fields, "mistakes")
    each = [entry.fields(("id", *keys, "explanation"), ("reteach",)) for entry in entries]
    return [(_mistake(found), found) for found in each]


def _unique(entries: Sequence[Entry]) -> tuple[str, ...]:
    texts: dict[str, int] = {}
    for entry in entries:
        if entry.text() in texts:
            raise entry.error(f"this repeats line {texts[entry.text()]}. Change or remove one")
        if len(texts) == len(ascii_lowercase):
            raise entry.error(f"a list may have {len(texts)} entries at most. Shorten it")
        texts[entry.text()] = entry.line
    return tuple(texts)


def _options(question: Question, fields: Fields) -> Question:
    entries = [
        replace(entry, value={"text": entry}) if isinstance(entry.value, str) else entry
        for entry in fields["options"].items(at_least=2)
    ]
    options = tuple(_option(entry, question.type) for entry in entries)
    _unique([entry.mapping()["text"] for entry in entries])
    if not any(option.right for option in options):
        raise fields["options"].error("no option is right. Give one `right: true`")
    return replace(question, options=options)


def _option(entry: Entry, kind: str) -> Option:
    named = ("mistake", "explanation")
    explained = any(key in entry.mapping() for key in (*named, "reteach"))
    optional = ("right", "keep_place", *named, "reteach")
    fields = entry.fields(("text", *(named if explained else ())), optional)
    right = _is_set(fields, "right")
    if right and explained and kind == "choice":
        raise entry.error("a right option names a mistake. Remove `right` or the mistake")
    mistake = _mistake(fields, "mistake") if explained else None
    return Option(fields["text"].text(), right, mistake, _is_set(fields, "keep_place"))


def _matching(question: Question, fields: Fields) -> Question:
    each = [e.fields(("item", "match"), ("mistakes",)) for e in fields["pairs"].items(at_least=2)]
    _unique([pair["item"] for pair in each])
    question = replace(question, pairs=tuple(map(_pair, each)))
    if len({pair.match for pair in question.pairs}) == 1:
        raise fields["pairs"].error("every item has the same match. Use `type: choice`")
    if len(question.lettered) > len(ascii_lowercase):
        raise fields["pairs"].error("there are more matches than letters. Split the question")
    return question


def _pair(fields: Fields) -> Pair:
    mistakes = _mistakes(fields, "match")
    _unique([fields["match"], *(found["match"] for _, found in mistakes)])
    decoys = tuple(Decoy(mistake, found["match"].text()) for mistake, found in mistakes)
    return Pair(fields["item"].text(), fields["match"].text(), decoys)


def _ordering(question: Question, fields: Fields) -> Question:
    steps = _unique(fields["steps"].items(at_least=2))
    misorders = []
    for mistake, found in _mistakes(fields, "before", "after"):
        before, after = (_step(found[key], len(steps)) for key in ("before", "after"))
        if before <= after:
            raise found["before"].error("that is no mistake: `before` must be the later step")
        misorders.append(Misorder(mistake, steps[before], steps[after]))
    return replace(question, steps=steps, misorders=tuple(misorders))


def _step(entry: Entry, steps: int) -> int:
    if entry.number() not in range(1, steps + 1):
        raise entry.error(f"there is no such step. Give a number from 1 to {steps}")
    return int(entry.number()) - 1


def _with_answers(question: Question, fields: Fields, read: Callable[[Entry], str]) -> Question:
    decoys = tuple(Decoy(m, read(found["answer"])) for m, found in _mistakes(fields, "answer"))
    return replace(question, answer=read(fields["answer"]), decoys=decoys)


def _number(question: Question, fields: Fields) -> Question:
    question = _with_answers(question, fields, expression)
    relative, absolute = (
        fields[key].number() if key in fields else None
        for key in ("tolerance", "absolute_tolerance")
    )
    if not 0 <= (relative or 0) < 1:
        raise fields["tolerance"].error(
            "the tolerance is relative. Give one from 0 to below 1, or use `absolute_tolerance`"
        )
    if (absolute or 0) < 0:
        raise fields["absolute_tolerance"].error("a tolerance can't be negative. Give 0 or more")
    labels = _labels(fields["labels"]) if "labels" in fields else ()
    return replace(question, tolerance=Tolerance(relative, absolute), labels=labels)


def _text(question: Question, fields: Fields) -> Question:
    first, *others = _one_or_more(fields["answer"])
    if "otherwise" in fields and fields["otherwise"].text() not in ("wrong", "marker"):
        raise fields["otherwise"].error("any other text is `wrong`, or goes to a `marker`")
    return replace(
        _with_answers(question, fields | {"answer": first}, Entry.text),
        accepted=tuple(other.text() for other in others),
        case_sensitive=_is_set(fields, "case_sensitive"),
        others_are_wrong="otherwise" in fields and fields["otherwise"].text() == "wrong",
    )


def _one_or_more(entry: Entry) -> list[Entry]:
    return entry.items(at_least=1) if isinstance(entry.value, list) else [entry]


def _labels(entry: Entry) -> Labels:
    each = [_one_or_more(names) for names in entry.items(at_least=2)]
    _unique([name for names in each for name in names])
    return tuple(tuple(name.text() for name in names) for names in each)


def _formula(question: Question, fields: Fields) -> Question:
    variables = _unique(fields["variables"].items(at_least=1))
    aliases = {v: _unique(e.items()) for v, e in _by_variable(fields, "aliases", variables).items()}
    ranges = {v: _range(e) for v, e in _by_variable(fields, "ranges", variables).items()}
    question = replace(question, variables=variables, aliases=aliases, ranges=ranges)
    return _with_answers(question, fields, lambda entry: _formula_text(question, entry))


def _by_variable(fields: Fields, key: str, variables: Sequence[str]) -> Fields:
    entries = fields[key].mapping() if key in fields else {}
    for name, entry in entries.items():
        if name not in variables:
            raise entry.error(f"`{name}` is not a variable. {suggestion(name, variables)}")
    return entries


def _range(entry: Entry) -> tuple[float, float]:
    ends = [end.number() for end in entry.items()]
    if len(ends) != 2 or not -1e100 < ends[0] < ends[1] < 1e100:
        raise entry.error("a range is its two ends, the lower first. Write it like [0, 1]")
    return ends[0], ends[1]


def _formula_text(question: Question, entry: Entry) -> str:
    text = entry.text()
    if names_in(" ".join(question.variables)):
        return text  # it can be read only once the variables have their names
    trial = fill_formula(text, {name: 2 + i for i, name in enumerate(sorted(names_in(text)))})
    try:
        read_formula(trial, names_of(question.variables, question.aliases))
    except UnreadableAnswer as error:
        raise entry.error(f"this formula can't be read. {str(error).rstrip('.')}") from error
    return text


@dataclass(frozen=True)
class QuestionType:
    required: tuple[str, ...]
    optional: tuple[str, ...]
    parse: Callable[[Question, Fields], Question]


TYPES = {
    "choice": QuestionType(("options",), (), _options),
    "several": QuestionType(("options",), (), _options),
    "matching": QuestionType(("pairs",), (), _matching),
    "ordering": QuestionType(("steps",), ("mistakes",), _ordering),
    "number": QuestionType(
        ("answer",), ("mistakes", "tolerance", "absolute_tolerance", "labels"), _number
    ),
    "text": QuestionType(("answer",), ("mistakes", "case_sensitive", "otherwise"), _text),
    "formula": QuestionType(("answer", "variables"), ("mistakes", "ranges", "aliases"), _formula),
}
