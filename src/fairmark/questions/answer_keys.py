"""Works out a typed question's key and mistakes, for one student's numbers."""

import unicodedata

from fairmark.model.assignment import Parameters
from fairmark.model.errors import FairmarkError
from fairmark.questions.answers.numbers import as_vector
from fairmark.questions.key_expressions import evaluate
from fairmark.questions.maths.equivalence import Domain, domain_of, is_defined
from fairmark.questions.maths.formulas import Formula, read_formula
from fairmark.questions.maths.tokens import names_of
from fairmark.questions.placeholders import fill, fill_formula, fill_within, shown
from fairmark.questions.question import Question, UnreadableAnswer, Vector


class NoValue(FairmarkError):
    """Raised when a sound expression has no value for these numbers."""


def number_of(question: Question, expression: str, parameters: Parameters) -> Vector:
    try:
        return as_vector(evaluate(expression, parameters))
    except Exception as error:
        kind = (
            NoValue
            if isinstance(error, ArithmeticError | ValueError | UnreadableAnswer)
            else FairmarkError
        )
        raise kind(_failure(question, expression, f"{type(error).__name__}: {error}")) from error


def formula_of(question: Question, text: str, parameters: Parameters) -> Formula:
    names = names_of(*fill_within((question.variables, question.aliases), parameters))
    try:
        formula = read_formula(fill_formula(text, parameters), names)
    except UnreadableAnswer as error:
        raise FairmarkError(_failure(question, text, str(error))) from error
    if not is_defined(formula, domain(question, parameters)):
        raise NoValue(_failure(question, text, "it has no real value; see to `ranges`"))
    return formula


def text_of(question: Question, text: str, parameters: Parameters) -> str:
    """Return a text without the differences that don't count: spacing, and usually case."""
    words = unicodedata.normalize("NFC", fill(text, parameters)).replace("’", "'").split()
    return " ".join(words) if question.case_sensitive else " ".join(words).casefold()


def key_markdown(question: Question, parameters: Parameters, figures: int = 12) -> str:
    """Return the right answer as a list, with options in words."""
    lines = [*question.steps, *(option.text for option in question.options if option.right)]
    lines += [f"{pair.item} → {pair.match}" for pair in question.pairs]
    if question.type == "number":
        key = number_of(question, question.answer, parameters)
        numbers = [shown(n if n.is_integer() else float(f"{n:.{figures}g}")) for n in key]
        lines = [f"{names[0]}: {n}" for names, n in zip(question.labels, numbers, strict=False)]
        lines = lines or [shown(numbers if len(numbers) > 1 else numbers[0])]
    elif question.type == "formula":
        lines = [f"`{formula_of(question, question.answer, parameters)}`"]
    elif question.type == "text":
        lines = [f"`{text}`" for text in (question.answer, *question.accepted)]
    return fill("\n".join(f"- {' '.join(line.split())}" for line in lines), parameters)


def domain(question: Question, parameters: Parameters) -> Domain:
    return domain_of(*fill_within((question.variables, question.ranges), parameters))


def _failure(question: Question, expression: str, reason: str) -> str:
    return f"{question.place}: `{expression}` in {question.name} fails ({reason}). Mend it."
