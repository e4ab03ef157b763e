"""One question of each type, and short ways to answer them."""

from fairmark.questions.from_yaml.parse_question import parse_question, sized
from fairmark.questions.grading import grade_answer
from fairmark.questions.student_view import public_spec

CHOICE = """
type: choice
options:
  - {text: no, mistake: denies, explanation: It is so.}
  - {text: $w$, right: true}
  - {text: 1e-3, mistake: small, explanation: Too small.}
"""
SEVERAL = """
type: several
options:
  - {text: one, right: true, mistake: forgets_one, explanation: Count from the start.}
  - {text: two, mistake: even, explanation: That is even.}
  - {text: three, right: true}
  - {text: four}
"""
MATCHING = """
type: matching
pairs:
  - item: function
    match: loss
    mistakes: [{id: risk_for_loss, match: risk, explanation: The risk is out of reach.}]
  - {item: variable, match: weights}
  - {item: result, match: gradient}
"""
ORDERING = """
type: ordering
steps: [sample, form, differentiate, update]
mistakes: [{id: late_sample, before: 3, after: 1, explanation: There is no loss yet.}]
"""
NUMBER = """
type: number
answer: 1/19
mistakes: [{id: no_two, answer: 1/9, explanation: A 2 is lost.}]
"""
FORMULA = """
type: formula
variables: [s, b]
answer: s^2/b
mistakes: [{id: root, answer: s^2/sqrt(b), explanation: That is for the deviation.}]
"""
TEXT = """
type: text
answer: [learning rate, step size]
mistakes: [{id: batch, answer: batch size, explanation: That counts examples.}]
"""
BODIES = [CHOICE, SEVERAL, MATCHING, ORDERING, NUMBER, FORMULA, TEXT]


def question(body, prompt="Which?"):
    return parse_question(
        f"```question\nname: reply\nprompt: {prompt}\n{body.strip()}\n```", "here"
    )


def spec(body, **parameters):
    """Lettered in the author's order, so that a test can name the letters."""
    asked = sized(question(body), parameters)
    return public_spec(asked, dict(zip("abcdefgh", asked.lettered, strict=False)))


def graded(body, source, value=None, **parameters):
    return grade_answer(question(body), spec(body, **parameters), parameters, source, value)


def typed(body, text, **parameters):
    return graded(body, f'reply = "{text}"', **parameters)


def mistakes(verdict):
    return [mistake.id for mistake in verdict.finding.mistakes]


def outcome(verdict):
    return "waits" if verdict.credit is None else "right" if verdict.credit == 1 else "wrong"
