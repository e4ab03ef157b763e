"""Grades an answer to a question: in an assignment, in a quiz, or at a terminal."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations

from fairmark.model.assignment import Parameters
from fairmark.model.result import Finding, Mistake
from fairmark.questions import keys
from fairmark.questions.cells import Typed, typed_in
from fairmark.questions.equivalence import agrees
from fairmark.questions.numeric import Vector
from fairmark.questions.question import Question, Spec, Unreadable
from fairmark.questions.reading import Reading, read_answer, why_unreadable
from fairmark.questions.rounding import FIGURES, is_coarse, matches
from fairmark.questions.showing import option_id
from fairmark.questions.templating import fill, fill_within

_TITLE = "Your answer"
_MOST_WITH_A_MISORDER = 0.5  # a named mistake may be a single swap, and is still the point


@dataclass(frozen=True)
class Verdict:
    credit: float  # from 0 to 1
    answered: bool
    finding: Finding
    readable: bool = True


@dataclass(frozen=True)
class _Mark:
    credit: float
    mistakes: Iterable[Mistake | None] = ()
    remark: str = ""


def grade_answer(
    question: Question, spec: Spec, parameters: Parameters, source: str, value: object = None
) -> Verdict:
    """`source` is the answer cell's text, and `value` its variable after the cell has run."""
    return _graded(question, spec, parameters, typed_in(source, question.name), value)


def grade_text(question: Question, spec: Spec, parameters: Parameters, text: str) -> Verdict:
    """For an answer typed on its own, outside any cell."""
    return _graded(question, spec, parameters, Typed(text, quoted=True), None)


def _graded(
    question: Question, spec: Spec, parameters: Parameters, typed: Typed, value: object
) -> Verdict:
    spec = fill_within(spec, parameters)
    try:
        reading = read_answer(spec, typed, value)
    except Unreadable as error:
        finding = Finding(_TITLE, False, evidence=why_unreadable(spec, error))
        return Verdict(0, True, finding, readable=False)
    if reading is None:
        return Verdict(0, False, Finding(_TITLE, False, evidence="This is not answered."), False)
    mark = _mark(question, spec, parameters, reading, typed)
    named = {m.id: _filled(m, parameters) for m in mark.mistakes if m}
    evidence = f"{reading} {mark.remark}".strip()
    finding = Finding(_TITLE, mark.credit == 1, tuple(named.values()), evidence)
    return Verdict(max(0.0, mark.credit), True, finding)


def _filled(mistake: Mistake, parameters: Parameters) -> Mistake:
    explanation, reteach = fill(mistake.explanation, parameters), fill(mistake.reteach, parameters)
    return replace(mistake, explanation=explanation, reteach=reteach)


def _mark(
    question: Question, spec: Spec, parameters: Parameters, reading: Reading, typed: Typed
) -> _Mark:
    if question.type == "formula":
        return _formula(question, parameters, reading)
    if question.type == "number":
        vectors = list(reading.meaning)
        is_asked_in_percent = re.search(r"(?i)per ?cent|in \\?%", question.prompt)
        if is_asked_in_percent and re.search(r"(?i)%|per ?cent", typed.text):
            vectors += [tuple(100 * number for number in vector) for vector in vectors]
        mark = _number(question, parameters, vectors)
        return replace(mark, remark="") if reading.gap else mark
    texts = texts_by_letter(question, spec)
    if question.type == "matching":
        return _matching(question, {n: texts[letter] for n, letter in reading.meaning.items()})
    chosen = [texts[letter] for letter in reading.meaning]
    if question.type == "several":
        return _several(question, chosen, {text: letter for letter, text in texts.items()})
    return {"choice": _choice, "ordering": _ordering}[question.type](question, chosen)


def texts_by_letter(question: Question, spec: Spec) -> dict[str, str]:
    texts = {option_id(question, text): text for text in question.lettered}
    return {option["letter"]: texts[option["id"]] for option in spec["options"]}


def _choice(question: Question, chosen: list[str]) -> _Mark:
    option = next(option for option in question.options if option.text in chosen)
    return _Mark(float(option.right), [option.mistake])


def _several(question: Question, chosen: list[str], letters: dict[str, str]) -> _Mark:
    """The share of right options ticked less the share of wrong ones: ticking all earns nothing."""
    right = [option.text in chosen for option in question.options if option.right]
    wrong = [option.text in chosen for option in question.options if not option.right]
    credit = sum(right) / len(right) - sum(wrong) / max(len(wrong), 1)
    slips = [
        _about(option.mistake, letters[option.text], was_ticked=not option.right)
        for option in question.options
        if option.mistake and option.right != (option.text in chosen)
    ]
    remarks = ["Not all that you chose holds."] * any(wrong)
    remarks += ["Something that holds is left out."] * (not all(right))
    return _Mark(credit, slips, " ".join(remarks))


def _about(mistake: Mistake, letter: str, was_ticked: bool) -> Mistake:
    opening = f"You {'chose' if was_ticked else 'left out'} ({letter})."
    return replace(mistake, explanation=f"{opening} {mistake.explanation}")


def _matching(question: Question, chosen: dict[int, str]) -> _Mark:
    """Credit starts above what giving every item the same letter would score."""
    given = [(pair, chosen.get(number)) for number, pair in enumerate(question.pairs, 1)]
    right = sum(pair.match == text for pair, text in given)
    blind = max(Counter(pair.match for pair in question.pairs).values())
    slips = [decoy.mistake for pair, text in given for decoy in pair.decoys if decoy.answer == text]
    remark = f"Pairs that are right: {right} of {len(given)}." if right < len(given) else ""
    return _Mark((right - blind) / (len(given) - blind), slips, remark)


def _ordering(question: Question, chosen: list[str]) -> _Mark:
    """The share of pairs of steps in order less the share that are not."""
    given, wanted = set(combinations(chosen, 2)), set(combinations(question.steps, 2))
    slips = [m.mistake for m in question.misorders if (m.before, m.after) in given]
    credit = 2 * len(given & wanted) / len(wanted) - 1
    return _Mark(min(credit, _MOST_WITH_A_MISORDER) if slips else credit, slips)


def _number(question: Question, parameters: Parameters, vectors: list[Vector]) -> _Mark:
    key = keys.number_of(question, question.answer, parameters)
    if any(matches(vector, key, question.tolerance) for vector in vectors):
        return _Mark(1)
    decoys = [(d.mistake, keys.number_of(question, d.answer, parameters)) for d in question.decoys]
    slips = [
        m for m, wrong in decoys if any(matches(v, wrong, question.tolerance) for v in vectors)
    ]
    if slips:
        return _Mark(0, slips)
    if any(is_coarse(vector, key, figures=1) for vector in vectors):
        wanted = "the exact value" if question.tolerance == 0 else f"{FIGURES} significant figures"
        return _Mark(0, remark=f"It has too few digits to be accepted: give {wanted}.")
    if len(vectors[0]) != len(key):
        return _Mark(
            0, remark=f"It has too {'few' if len(vectors[0]) < len(key) else 'many'} entries."
        )
    return _wrong([m for m, wrong in decoys if is_coarse(vectors[0], wrong, figures=2)])


def _wrong(mistakes: list[Mistake]) -> _Mark:
    return _Mark(0, mistakes, "" if mistakes else "That is not right.")


def _formula(question: Question, parameters: Parameters, reading: Reading) -> _Mark:
    domain = keys.domain(question, parameters)

    def means(text: str) -> bool:
        wanted = keys.formula_of(question, text, parameters)
        return any(agrees(formula, wanted, domain) for formula in reading.meaning)

    if means(question.answer):
        return _Mark(1)
    return _wrong([decoy.mistake for decoy in question.decoys if means(decoy.answer)])
