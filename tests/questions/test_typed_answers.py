"""Numbers, vectors and formulas among words, and in the notations that get pasted."""

from pathlib import Path

import pytest
from question_samples import FORMULA, NUMBER, question, typed

from fairmark.questions.grading import grade_text
from fairmark.questions.showing import public_spec

VECTOR = "type: number\nanswer: [1.4, -0.8]"


def listed():
    _, *blocks = Path(__file__).with_name("typed_answers.txt").read_text("utf-8").split("\n\n")
    for head, *answers in map(str.splitlines, blocks):
        for answer in answers:
            yield pytest.param(head.replace("; ", "\n"), *answer.split(maxsplit=1), id=answer)


@pytest.mark.parametrize(("body", "expected", "text"), list(listed()))
def test_an_answer_gets_its_verdict(body, expected, text):
    verdict = typed(body, text)
    found = "right" if verdict.credit else "wrong" if verdict.readable else "unreadable"
    assert found == expected


@pytest.mark.parametrize(
    ("body", "text"),
    [
        *((NUMBER, "1/19 or 1/9"), (NUMBER, "+/- 1/19"), (NUMBER, "1/19 or more")),
        *((VECTOR, "(1.4, -0.8) or (1, 2)"), (FORMULA, "s^2/b or s/b")),
    ],
)
def test_a_hedge_is_told_to_keep_one_answer(body, text):
    verdict = typed(body, text)
    assert not verdict.readable
    assert "more than one answer" in verdict.finding.evidence


@pytest.mark.parametrize("text", ["2 as + 1", "2 as a/a + 1", "2 a s plus 1", "1 + 2 x a x s"])
def test_a_word_that_the_variables_spell_is_their_product(text):
    assert typed("type: formula\nvariables: [a, s]\nanswer: 2*a*s + 1", text).credit == 1


@pytest.mark.parametrize("text", ["35", "35%", "35 percent"])
def test_a_percentage_may_be_given_with_its_unit(text):
    asked = question("type: number\nanswer: 35", prompt="What percentage?")
    assert grade_text(asked, public_spec(asked, {}), {}, text).credit == 1
