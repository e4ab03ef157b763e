import json
import re

import pytest
from question_samples import BODIES, CHOICE, FORMULA, MATCHING, NUMBER, ORDERING, TEXT, question

from fairmark.model.errors import FairmarkError
from fairmark.questions.from_yaml.parse_question import parse_question
from fairmark.questions.from_yaml.practice_bank import read_bank, same_question
from fairmark.questions.parameters import draw_parameters
from fairmark.questions.placeholders import fill
from fairmark.questions.question import is_question
from fairmark.questions.student_view import blank_answer, lettering, prompt_markdown, public_spec
from fairmark.services.init import STARTER

BANK = """title: Sums
questions:
  - name: add
    type: number
    prompt: Add <<a>> and <<b>>.
    draw: {a: [1, 2, 3], b: [2, 0.5]}
    let: {total: 'np.array([a, b]).sum()'}
    answer: total
    mistakes: [{id: product, answer: a*b, explanation: That is the product.}]
"""


def released(body):
    asked = question(body)
    order = lettering(asked)
    return prompt_markdown(asked, order), blank_answer(asked), json.dumps(public_spec(asked, order))


@pytest.mark.parametrize(
    ("body", "line", "told"),
    [
        ("type: numbr", 4, "`number`"),
        ("type: number\nanswr: 1", 5, "`answer`"),
        ("type: number", 2, "`answer` is missing"),
        ("type: number\nanswer: 1\nanswer: 2", 6, "twice"),
        ("type: number\nanswer: 1 +", 5, "not a Python expression"),
        ("type: number\nanswer: 2^3", 5, "**"),
        ("type: number\nanswer: 1/0", 5, "ZeroDivisionError"),
        ("type: number\nanswer: np.load('x')", 5, "not arithmetic"),
        ("type: number\nanswer: __import__('os')", 5, "not arithmetic"),
        ("type: number\nanswer: 1\npoints: many", 6, "a number"),
        ("type: number\nanswer: 1\nhints: [a: b: c", 6, "not YAML"),
        ('type: number\nanswer: 1\nhints: ["$\\frac12$"]', 6, "backslashes"),
        ('type: number\nanswer: 1\nhints: ["$\\sigma$"]', 6, "backslashes"),
        ("type: number\nanswer: 1\nhints: " + "[" * 9999, 6, "nest"),
        ("type: number\nanswer: 1\nhints: " + "[" * 30 + "]" * 30, 6, "nested"),
        (NUMBER.replace("1/9", "0.0526"), 6, "can't be told from"),
        (FORMULA.replace("s^2/sqrt(b)", "s*s/b"), 7, "can't be told from"),
        (FORMULA.replace("answer: s^2/b", "answer: s^2/n"), 6, "'n'"),
        (FORMULA.replace("answer: s^2/b", "answer: s^2/2b"), 6, "two meanings"),
        (FORMULA + "ranges: {n: [0, 1]}", 8, "not a variable"),
        (CHOICE.replace(", right: true", ""), 5, "no option is right"),
        (NUMBER + "absolute_tolerance: -1", 7, "negative"),
        (TEXT.replace("batch size", "Step  Size"), 6, "can't be told from"),
        (TEXT + "otherwise: right", 7, "`wrong`"),
        (CHOICE + "  - {text: no}", 9, "repeats line 6"),
        (CHOICE + "  - {text: v, mistake: m}", 9, "`explanation` is missing"),
        (MATCHING.replace("match: risk", "match: loss"), 8, "repeats line 7"),
        (ORDERING.replace("before: 3", "before: 9"), 6, "no such step"),
        (ORDERING.replace("after: 1", "after: 4"), 6, "no mistake"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_slip_is_reported_with_its_place_and_line(body, line, told):
    with pytest.raises(FairmarkError) as raised:
        question(body)
    assert str(raised.value).startswith(f"here, line {line}: ")
    assert told in str(raised.value)


@pytest.mark.parametrize("shape", ["Intro.\n{}\n```", "{}", "{}\n```\nMore.", "{0}\n```\n{0}\n```"])
def test_a_question_with_company_in_its_cell_is_refused_not_released_as_text(shape):
    source = shape.format(f"```question\nname: q\nprompt: Which?{NUMBER}")
    assert is_question(source)
    with pytest.raises(FairmarkError, match="cell"):
        parse_question(source, "here")


def test_scalars_stay_text():
    assert question(CHOICE).lettered == ("no", "$w$", "1e-3")


def test_what_is_released_is_the_same_whatever_the_key():
    options = "type: choice\noptions: [{{text: {}, right: true}}, {{text: {}}}, {{text: z}}]"
    assert released(options.format("x", "y")) == released(options.format("y", "x"))
    assert released(ORDERING) == released(ORDERING.replace("sample, form", "form, sample"))
    assert released(NUMBER) == released(NUMBER.replace("1/19", "5"))
    assert released(FORMULA) == released(FORMULA.replace("answer: s^2/b", "answer: s"))


@pytest.mark.parametrize("body", BODIES)
def test_no_mistake_is_released(body):
    text = "\n".join(released(body))
    assert not [m for m in question(body).mistakes if m.explanation in text]


def test_options_and_hints_are_readable_as_plain_markdown():
    prompt, _, _ = released(CHOICE + "hints: [First, Second]")
    assert all(f"- **({letter})** " in prompt for letter in "abc")
    assert prompt.index("Hint 2") < prompt.index("</details>")


def test_numbers_are_filled_in_as_prose_gives_them():
    numbers = {"a": 0.1 + 0.2, "b": 3.0, "c": [1, -0.0]}
    assert fill("<<a>> <<b>> <<c>> <<d>>", numbers) == "0.3 3 (1, 0) <<d>>"


def test_a_draw_repeats_and_never_lets_a_mistake_equal_the_key(tmp_path):
    (tmp_path / "sums.yaml").write_text(BANK.replace("\n", "\r\n"), encoding="utf-8-sig")
    (add,) = read_bank(tmp_path / "sums.yaml").questions
    draws = [draw_parameters(add, seed) for seed in range(60)]
    assert draws[7] == draw_parameters(add, 7)
    assert {(d["a"], d["b"]) for d in draws} == {(1, 2), (3, 2), (1, 0.5), (2, 0.5), (3, 0.5)}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (BANK.replace("Add <<a>>", "Add <<c>>"), "line 3: add uses `c`"),
        (BANK.replace("a*b", "a+b"), "line 8: no draw of add"),
        (BANK + BANK.partition("questions:\n")[2], "line 10: an earlier question"),
        (BANK + "    points: 1", "line 10: `points`"),
    ],
    ids=range(4),
)
def test_a_slip_in_a_bank_is_reported(tmp_path, text, told):
    (tmp_path / "sums.yaml").write_text(text)
    with pytest.raises(FairmarkError, match=told):
        read_bank(tmp_path / "sums.yaml")


def test_a_question_is_the_same_under_other_names_and_numbers():
    def asked(prompt):
        return parse_question(f"name: q\ntype: number\nprompt: {prompt}\nanswer: 3", "here")

    assert same_question(asked("Add <<a>> and <<b>>."), asked("add 1 and  2"))
    assert not same_question(asked("Add 1 and 2."), asked("Add 0 and 3."))
    assert not same_question(asked("Add <<a>>."), asked("Double <<a>>."))
    assert same_question(question(CHOICE), question(CHOICE + "  - {text: more}"))
    assert not same_question(question(CHOICE), question(CHOICE.replace("$w$", "$z$")))


@pytest.mark.parametrize(("space", "called"), [("\t", "a tab"), ("\xa0", "a no-break space")])
def test_an_odd_space_in_the_layout_of_a_bank_is_named(tmp_path, space, called):
    text = (STARTER / "course_data/practice/1-averages.yaml").read_text()
    for found in re.finditer(r"(?m)(?<=\n) |(?<=[ -]) |(?<=\w:) ", text):
        (tmp_path / "bank.yaml").write_text(text[: found.start()] + space + text[found.end() :])
        line = text.count("\n", 0, found.start()) + 1
        try:
            said = [question.name for question in read_bank(tmp_path / "bank.yaml").questions]
        except FairmarkError as error:
            said = str(error)
        told = re.search(f"line ({line}|{line - 1}): {called}", str(said))
        assert told or said == ["median_of_four", "new_mean"]
