"""Parses a question, and reports any error in it with its place and line."""

import keyword
import re
from dataclasses import replace
from functools import lru_cache

from fairmark.model.assignment import Parameters
from fairmark.model.errors import FairmarkError
from fairmark.model.wording import counted
from fairmark.questions import answer_keys
from fairmark.questions.from_yaml.entries import Entry, read_entry, suggestion
from fairmark.questions.from_yaml.question_types import TYPES, Fields, listed
from fairmark.questions.parameters import clash, parameter_names
from fairmark.questions.question import OPENING, Question

_COMMON = ("concept", "hints", "explanation")
_TAKEN = ("check", "quiz")


@lru_cache(maxsize=1024)
def parse_question(text: str, place: str) -> Question:
    """Parse a notebook's question, with or without its fence. Lines count from the cell's top."""
    entry = read_entry(_unfenced(text, place), place)
    if (opening := OPENING.search(text)) and opening[2]:
        return _prediction(entry)
    question = question_from(entry, extra_keys=("points",))
    if "points" in entry.mapping():
        points = entry.mapping()["points"]
        if points.number() < 0:
            raise points.error("points can't be negative. Give 0 or more")
        question = replace(question, points=points.number())
    return question if parameter_names(question) else proven(question, entry)


def _prediction(entry: Entry) -> Question:
    question = replace(question_from(entry, extra_keys=()), points=0, is_prediction=True)
    if not question.explanation:
        raise entry.error("`explanation` is missing. Say there what turns out to be true, and why")
    if names := sorted(parameter_names(question)):
        raise entry.error(f"a prediction is the same for everyone. Put a value for `{names[0]}`")
    return proven(question, entry)


def _unfenced(text: str, place: str) -> str:
    opening = OPENING.search(text)
    if opening is None:
        return text
    above, body = text[: opening.start()], text[opening.end() :].rstrip()
    start = Entry("", place, above.count("\n") + 1)
    if above.strip():
        raise start.error("there is text above the question. Give the question a cell of its own")
    inside, _, last = body.rpartition("\n")
    if not re.fullmatch(r"`{3,}|~{3,}", last.strip()) or OPENING.search(inside):
        raise start.error(
            f"the cell must hold one question and end with {opening[1]}. Split or close it"
        )
    return "\n" * above.count("\n") + inside


def question_from(entry: Entry, extra_keys: tuple[str, ...]) -> Question:
    kind = _type(entry)
    body = TYPES[kind]
    required = ("name", "type", "prompt", *body.required)
    fields = entry.fields(required, (*body.optional, *_COMMON, *extra_keys))
    question = Question(
        name=_name(fields["name"]),
        type=kind,
        prompt=fields["prompt"].text(),
        place=fields.get("answer", entry).where,
        concept=fields["concept"].text() if "concept" in fields else None,
        hints=tuple(hint.text() for hint in listed(fields, "hints")),
        explanation=fields["explanation"].text() if "explanation" in fields else "",
    )
    return body.parse(question, fields)


def _type(entry: Entry) -> str:
    if "type" not in entry.mapping():
        raise entry.error(f"`type` is missing. Add one of {', '.join(TYPES)}")
    kind = entry.mapping()["type"]
    if kind.text() not in TYPES:
        raise kind.error(f"`{kind.text()}` is no type. {suggestion(kind.text(), list(TYPES))}")
    return kind.text()


def _name(entry: Entry) -> str:
    name = entry.text()
    if not (name.isascii() and name.isidentifier()) or keyword.iskeyword(name) or name in _TAKEN:
        raise entry.error(f"`{name}` can't be the answer's variable. Use a name like first_step")
    return name


def proven(question: Question, entry: Entry) -> Question:
    """Return a question that has no parameters, sized. Raise if two of its answers are alike."""
    if alike := clash(question, {}):
        raise _answer_entry(question, entry.mapping(), alike[1]).error(
            f"`{alike[1]}` can't be told from `{alike[0]}`. Change or remove it"
        )
    return sized(question, {})


def sized(question: Question, *variants: Parameters) -> Question:
    """Return the question with `size` set to how many numbers its key has in these variants."""
    if question.type != "number":
        return question
    sizes = {len(answer_keys.number_of(question, question.answer, variant)) for variant in variants}
    if question.labels and (others := sizes - {len(question.labels)}):
        raise FairmarkError(
            f"{question.place}: {question.name} has {len(question.labels)} labels, and its answer "
            f"has {counted(min(others), 'number')}. Give one label, or one list of them, for each."
        )
    return replace(question, size=sizes.pop() if len(sizes) == 1 else None)


def _answer_entry(question: Question, fields: Fields, answer: str) -> Entry:
    entries = zip(question.decoys, listed(fields, "mistakes"), strict=True)
    return [entry.mapping()["answer"] for decoy, entry in entries if decoy.answer == answer][-1]
