"""Writes the right and wrong answers that a question implies, to prove its grading by."""

import json
from collections.abc import Iterator

from fairmark.model.assignment import Parameters
from fairmark.questions import answer_keys
from fairmark.questions.grading import texts_by_letter
from fairmark.questions.maths.rounding import allows_rounding
from fairmark.questions.placeholders import fill_formula
from fairmark.questions.question import Misorder, Question, Spec, Vector

Known = Iterator[tuple[str, str | None]]


def known_answers(
    question: Question, spec: Spec, parameters: Parameters
) -> list[tuple[str, str | None]]:
    """Return cells, each with the mistake that it makes. Right ones come first, with None."""
    if question.type == "number":
        known = _numbers(question, parameters)
    elif question.type == "formula":
        known = _formulas(question, parameters)
    elif question.type == "text":
        known = _texts(question, parameters)
    else:
        known = _lettered(question, {t: c for c, t in texts_by_letter(question, spec).items()})
    return [(f"{question.name} = {json.dumps(t, ensure_ascii=False)}", m) for t, m in known]


def _numbers(question: Question, parameters: Parameters) -> Known:
    def written(vector: Vector, form: str = ".12g") -> str:
        entries = ", ".join(format(number, form) for number in vector)
        return f"({entries})" if len(vector) > 1 else entries

    key = answer_keys.number_of(question, question.answer, parameters)
    yield written(key), None
    yield written(key, ".2e" if allows_rounding(question.tolerance) else ".12e"), None
    for decoy in question.decoys:
        wrong = answer_keys.number_of(question, decoy.answer, parameters)
        if len(wrong) == len(key):  # any other count is refused as it is typed
            yield written(wrong), decoy.mistake.id


def _formulas(question: Question, parameters: Parameters) -> Known:
    yield fill_formula(question.answer, parameters), None
    yield (
        str(answer_keys.formula_of(question, question.answer, parameters)).replace("^", "**"),
        None,
    )
    for decoy in question.decoys:
        yield fill_formula(decoy.answer, parameters), decoy.mistake.id


def _texts(question: Question, parameters: Parameters) -> Known:
    for text in (question.answer, *question.accepted):
        yield answer_keys.text_of(question, text, parameters), None
    for decoy in question.decoys:
        yield answer_keys.text_of(question, decoy.answer, parameters), decoy.mistake.id


def _lettered(question: Question, letters: dict[str, str]) -> Known:
    def written(texts: list[str]) -> str:
        if question.type == "matching":
            return ", ".join(f"{number}{letters[text]}" for number, text in enumerate(texts, 1))
        return ", ".join(letters[text] for text in texts) or "none"

    key = [*question.steps, *(pair.match for pair in question.pairs)]
    key += [option.text for option in question.options if option.right]
    key, others = (key[:1], key[1:]) if question.type == "choice" else (key, [])
    yield written(key), None
    yield f"({written(key).upper()})", None
    yield from ((written([other]), None) for other in others)
    for texts, mistake in _departures(question, key):
        yield written(texts), mistake


def _departures(question: Question, key: list[str]) -> Iterator[tuple[list[str], str]]:
    """Yield the key, changed just enough to make each mistake."""
    for option in question.options:
        if option.mistake:
            toggled = sorted(set(key) ^ {option.text})
            yield [option.text] if question.type == "choice" else toggled, option.mistake.id
    for i, pair in enumerate(question.pairs):
        for decoy in pair.decoys:
            yield [*key[:i], decoy.answer, *key[i + 1 :]], decoy.mistake.id
    for misorder in question.misorders:
        yield _misordered(question, misorder), misorder.mistake.id


def _misordered(question: Question, misorder: Misorder) -> list[str]:
    """Return an order that makes this mistake, and as few of the others as it can."""
    steps = list(question.steps)
    early, late = steps.index(misorder.after), steps.index(misorder.before)
    head, between, tail = steps[:early], steps[early + 1 : late], steps[late + 1 :]
    swapped = [misorder.before, misorder.after]
    orders = [head + between[:i] + swapped + between[i:] + tail for i in range(len(between) + 1)]
    return min(
        orders, key=lambda o: sum(o.index(m.before) < o.index(m.after) for m in question.misorders)
    )
