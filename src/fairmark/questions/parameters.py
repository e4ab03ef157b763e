"""Says which parameters a question needs, and finds values that keep its answers apart."""

from contextlib import suppress
from itertools import combinations
from random import Random
from typing import Any

from fairmark.model.assignment import Parameters
from fairmark.model.errors import FairmarkError
from fairmark.questions import answer_keys
from fairmark.questions.key_expressions import evaluate, free_names
from fairmark.questions.maths.equivalence import agrees
from fairmark.questions.maths.rounding import allows_rounding, matches, rounded
from fairmark.questions.placeholders import fill, names_in
from fairmark.questions.question import Question, Tolerance, Vector

_TRIES = 200


def parameter_names(question: Question) -> set[str]:
    """Return the parameters that the question needs and does not draw itself."""
    answers = question.answers
    texts = [question.prompt, question.explanation, *question.hints, *question.lettered, *answers]
    texts += [question.solution]
    texts += [*question.accepted, *question.variables, *(pair.item for pair in question.pairs)]
    texts += [name for names in question.labels for name in names]
    texts += [mistake.explanation + mistake.reteach for mistake in question.mistakes]
    expressions = [*question.let.values(), *(answers if question.type == "number" else ())]
    names = names_in("\n".join(texts)).union(*map(free_names, expressions))
    return names - {*question.draw, *question.let}


def is_distinct(question: Question, parameters: Parameters) -> bool:
    """Return whether the key and the mistakes all have values here, and no two are alike."""
    try:
        return clash(question, parameters) is None
    except answer_keys.NoValue:
        return False


def clash(question: Question, parameters: Parameters) -> tuple[str, str] | None:
    """Return two of the author's answers or options that come to the same."""
    answers = question.answers
    if question.type == "number":
        numbers = [(text, answer_keys.number_of(question, text, parameters)) for text in answers]
        pairs = combinations(numbers, 2)
        return next(((a, b) for (a, x), (b, y) in pairs if _alike(x, y, question.tolerance)), None)
    if question.type == "formula":
        formulas = [(text, answer_keys.formula_of(question, text, parameters)) for text in answers]
        domain = answer_keys.domain(question, parameters)
        both = combinations(formulas, 2)
        return next(((a, b) for (a, x), (b, y) in both if agrees(y, x, domain)), None)
    if question.type == "text":
        seen = {
            answer_keys.text_of(question, t, parameters): t
            for t in (answers[0], *question.accepted)
        }
        for text in answers[1:]:
            if (said := answer_keys.text_of(question, text, parameters)) in seen:
                return seen[said], text
            seen[said] = text
        return None
    texts = [
        *combinations(question.lettered, 2),
        *combinations((p.item for p in question.pairs), 2),
    ]
    return next(((a, b) for a, b in texts if fill(a, parameters) == fill(b, parameters)), None)


def _alike(one: Vector, other: Vector, tolerance: Tolerance) -> bool:
    trials = [(one, other), (other, one)]
    trials += [(rounded(a), b) for a, b in trials if allows_rounding(tolerance)]
    return any(matches(found, wanted, tolerance) for found, wanted in trials)


def draw_parameters(question: Question, seed: int) -> dict[str, Any]:
    """Return numbers for which the key and the mistakes differ, always the same for a seed."""
    generator = Random(seed)
    for _ in range(_TRIES):
        drawn = {n: v[int(generator.random() * len(v))] for n, v in question.draw.items()}
        with suppress(ArithmeticError):
            if is_distinct(question, parameters := _derived(question, drawn)):
                return parameters
    raise FairmarkError(
        f"{question.place}: no draw of {question.name} tells its key and mistakes apart"
        f"{_last_clash(question, drawn)}. Change `draw` or the mistakes."
    )


def _last_clash(question: Question, drawn: dict[str, Any]) -> str:
    try:
        return f" ({' is the same as '.join(clash(question, _derived(question, drawn)) or ())})"
    except ArithmeticError as error:
        return f" (`let` fails: {error})"


def _derived(question: Question, drawn: dict[str, Any]) -> dict[str, Any]:
    parameters = dict(drawn)
    for name, text in question.let.items():
        try:
            parameters[name] = evaluate(text, parameters)
        except ArithmeticError:
            raise
        except Exception as error:
            raise FairmarkError(
                f"{question.place}: `{name}: {text}` in {question.name} fails ({error}). Mend it."
            ) from error
    return parameters
