"""Grades an answer to a question: in an assignment, in a quiz, or at a terminal."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import combinations

from fairmark.model.assignment import Parameters
from fairmark.model.result import Finding, Mistake
from fairmark.questions import answer_keys
from fairmark.questions.answers.read_answer import Reading, State, read_cell, read_text
from fairmark.questions.maths.equivalence import agrees
from fairmark.questions.maths.rounding import is_coarse, matches, precision
from fairmark.questions.placeholders import fill, fill_within
from fairmark.questions.question import Question, Spec, Vector
from fairmark.questions.student_view import option_id

_TITLE = "Your answer"
_MOST_WITH_A_MISORDER = 0.5  # a named mistake may be a single swap, and is still the point


@dataclass(frozen=True)
class Verdict:
    credit: float | None  # from 0 to 1; None if a person must decide
    finding: Finding
    state: State

    @property
    def answered(self) -> bool:
        return self.state != "blank"


@dataclass(frozen=True)
class _Mark:
    credit: float | None
    mistakes: Iterable[Mistake | None] = ()
    remark: str = ""


def grade_answer(
    question: Question, spec: Spec, parameters: Parameters, source: str, value: object = None
) -> Verdict:
    """Grade an answer cell's text. `value` is its variable after the cell has run."""
    spec = fill_within(spec, parameters)
    return grade_reading(question, spec, parameters, read_cell(spec, source, value))


def grade_text(question: Question, spec: Spec, parameters: Parameters, text: str) -> Verdict:
    """Grade an answer typed on its own, outside any cell."""
    spec = fill_within(spec, parameters)
    return grade_reading(question, spec, parameters, read_text(spec, text))


def grade_reading(
    question: Question, spec: Spec, parameters: Parameters, reading: Reading
) -> Verdict:
    if reading.state == "blank":
        return Verdict(0, Finding(_TITLE, False, evidence="This is not answered."), "blank")
    if reading.state == "unreadable":
        return Verdict(None, Finding(_TITLE, False, evidence=str(reading)), "unreadable")
    mark = _mark(question, spec, parameters, reading)
    named = {m.id: _filled(m, parameters) for m in mark.mistakes if m}
    evidence = f"{reading} {mark.remark}".strip()
    finding = Finding(_TITLE, mark.credit == 1, tuple(named.values()), evidence)
    return Verdict(mark.credit and max(0.0, mark.credit), finding, reading.state)


def _filled(mistake: Mistake, parameters: Parameters) -> Mistake:
    explanation, reteach = fill(mistake.explanation, parameters), fill(mistake.reteach, parameters)
    return replace(mistake, explanation=explanation, reteach=reteach)


def _mark(question: Question, spec: Spec, parameters: Parameters, reading: Reading) -> _Mark:
    if question.type == "formula":
        return _formula(question, parameters, reading)
    if question.type == "number":
        return _number(question, parameters, reading)
    if question.type == "text":
        return _text(question, parameters, reading)
    texts = texts_by_letter(question, spec)
    if question.type == "matching":
        return _matching(question, {n: texts[letter] for n, letter in reading.meaning.items()})
    chosen = [texts[letter] for letter in reading.meaning]
    if question.type == "several":
        return _several(question, chosen, {text: letter for letter, text in texts.items()})
    return {"choice": _choice, "ordering": _ordering}[question.type](question, chosen)


def texts_by_letter(question: Question, spec: Spec) -> dict[str, str]:
    """Return each letter's option. One that a mended key no longer lists matches nothing."""
    texts = {option_id(question, text): text for text in question.lettered}
    return {option["letter"]: texts.get(option["id"], "") for option in spec["options"]}


def _choice(question: Question, chosen: list[str]) -> _Mark:
    option = next(option for option in question.options if option.text in chosen)
    return _Mark(float(option.right), [option.mistake])


def _several(question: Question, chosen: list[str], letters: dict[str, str]) -> _Mark:
    """Credit the share of right options ticked less that of wrong ones: ticking all earns 0."""
    right = [option.text in chosen for option in question.options if option.right]
    wrong = [option.text in chosen for option in question.options if not option.right]
    credit = sum(right) / len(right) - sum(wrong) / max(len(wrong), 1)
    made = [
        _about(option.mistake, letters[option.text], was_ticked=not option.right)
        for option in question.options
        if option.mistake and option.right != (option.text in chosen)
    ]
    remarks = ["Not all that you chose holds."] * any(wrong)
    remarks += ["Something that holds is left out."] * (not all(right))
    return _Mark(credit, made, " ".join(remarks))


def _about(mistake: Mistake, letter: str, was_ticked: bool) -> Mistake:
    opening = f"You {'chose' if was_ticked else 'left out'} ({letter})."
    return replace(mistake, explanation=f"{opening} {mistake.explanation}")


def _matching(question: Question, chosen: dict[int, str]) -> _Mark:
    """Credit the right pairs beyond those that one letter for every item would get."""
    given = [(pair, chosen.get(number)) for number, pair in enumerate(question.pairs, 1)]
    right = sum(pair.match == text for pair, text in given)
    blind = max(Counter(pair.match for pair in question.pairs).values())
    made = [decoy.mistake for pair, text in given for decoy in pair.decoys if decoy.answer == text]
    remark = f"Pairs that are right: {right} of {len(given)}." if right < len(given) else ""
    return _Mark((right - blind) / (len(given) - blind), made, remark)


def _ordering(question: Question, chosen: list[str]) -> _Mark:
    """Credit the share of pairs of steps that are in order, less the share that are not."""
    given, wanted = set(combinations(chosen, 2)), set(combinations(question.steps, 2))
    made = [m.mistake for m in question.misorders if (m.before, m.after) in given]
    credit = 2 * len(given & wanted) / len(wanted) - 1
    return _Mark(min(credit, _MOST_WITH_A_MISORDER) if made else credit, made)


def _number(question: Question, parameters: Parameters, reading: Reading) -> _Mark:
    found: Vector = reading.meaning
    key = answer_keys.number_of(question, question.answer, parameters)
    if matches(found, key, question.tolerance):
        return _Mark(1)
    if "%" in reading.typed and matches(tuple(100 * n for n in found), key, question.tolerance):
        return _Mark(None, remark="Whether the % sign belongs depends on the question's wording.")
    decoys = [
        (d.mistake, answer_keys.number_of(question, d.answer, parameters)) for d in question.decoys
    ]
    if made := [m for m, wrong in decoys if matches(found, wrong, question.tolerance)]:
        return _Mark(0, made)
    if is_coarse(found, key, figures=1):
        return _Mark(0, remark=f"It has too few digits: give it {precision(question.tolerance)}.")
    if len(found) != len(key):
        return _Mark(0, remark=f"It has too {'few' if len(found) < len(key) else 'many'} entries.")
    return _wrong([m for m, wrong in decoys if is_coarse(found, wrong, figures=2)])


def _wrong(mistakes: list[Mistake]) -> _Mark:
    return _Mark(0, mistakes, "" if mistakes else "That is not right.")


def _formula(question: Question, parameters: Parameters, reading: Reading) -> _Mark:
    domain = answer_keys.domain(question, parameters)

    def means(text: str) -> bool:
        wanted = answer_keys.formula_of(question, text, parameters)
        return agrees(reading.meaning, wanted, domain)

    if means(question.answer):
        return _Mark(1)
    return _wrong([decoy.mistake for decoy in question.decoys if means(decoy.answer)])


def _text(question: Question, parameters: Parameters, reading: Reading) -> _Mark:
    def means(text: str) -> bool:
        wanted = answer_keys.text_of(question, text, parameters)
        return answer_keys.text_of(question, reading.meaning, {}) == wanted

    if any(map(means, (question.answer, *question.accepted))):
        return _Mark(1)
    made = [decoy.mistake for decoy in question.decoys if means(decoy.answer)]
    if made or question.others_are_wrong:
        return _wrong(made)
    return _Mark(None, remark="It is none of the answers that were foreseen.")
