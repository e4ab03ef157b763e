from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from question_samples import NUMBER, graded, mistakes, question, spec, typed

from fairmark.model.errors import FairmarkError
from fairmark.questions.parameters import is_distinct, parameter_names

VECTOR = "type: number\nanswer: [1.4, -0.8]"
ANY = "type: number\nanswer: key"
RISK = """
type: number
answer: p*low + (1-p)*high
mistakes: [{id: unweighted, answer: (low + high)/2, explanation: Weigh by <<p>>.}]
"""


@pytest.mark.parametrize(
    "text",
    [
        *("1/19", "1 / 19", "0.0526", ".05263", "0.05264", "5.26e-2", "5.26E−2", "0,0526"),
        *("5.26%", "5,26 %", "5.26×10^-2", "5.26 x 10⁻²", r"$\frac{1}{19}$"),
        *("M = 1/19", "~0.0526", "0.1/(2-0.1)", "19^-1", "[0.0526]"),
        *("0.0526.", "0.1 · 1²/1.9"),
    ],
)
def test_a_right_number_is_right_however_written(text):
    assert typed(NUMBER, text).credit == 1


@pytest.mark.parametrize(
    ("key", "text"),
    [
        *((-2, "−2"), (-2, "–2.0"), (0.5, "½"), (1.5, "1½"), (0, "0")),
        *((1234567, "1,234,567"), (-353634, "-353 634"), (-353634, "-3.54e5"), (0.234, "0,234")),
        *((1.0986, "ln 3"), (1.0986, "np.log(3)"), (2**0.5, "√2"), (1 / 24, "1/4!")),
        *((float("inf"), "∞"), (0.1235, "0.123"), (0.1235, "0.124"), (0.1 + 0.2 - 0.3, "0")),
        *((4.6, "4 3/5"), (-4.6, "-4 3/5")),
    ],
)
def test_other_spellings(key, text):
    assert typed(ANY, text, key=key).credit == 1


@pytest.mark.parametrize(
    ("key", "text"),
    [
        *((1 / 19, "0.0527"), (1024, "1023"), (0, "1e-6"), (8.5e-5, "0"), (3, "-3")),
        *((3, "inf"), (float("inf"), "1e9")),
    ],
)
def test_near_misses_are_wrong(key, text):
    assert typed(ANY, text, key=key).credit == 0


@pytest.mark.parametrize(
    "source",
    [
        *('"(1.4, -0.8)"', '"1.4,-0.8"', '"[1.4 -0.8]"', '"(1,4; −0,8)"'),
        *('"(7/5, -4/5)"', "(1.4, -0.8)", '"np.array([1.4, -0.8])"', '"[[1.4], [-0.8]]"'),
        *('"w = (1.4, -0.8)^T"', '"(1 + 0.4, -1 + 0.2)"', '["1.4", "-0.8"]'),
        *('"(7, -4)/5"', '"-0.2(-7,4)"', '"(1, -1) - 0.1*(-4, -2)"'),
        *('"(7, -sqrt(16))/sqrt(25)"',),
        r'"\begin{pmatrix} 1.4 \\ -0.8 \end{pmatrix}"',
    ],
)
def test_a_right_vector_is_right_however_written(source):
    assert graded(VECTOR, f"reply = {source}").credit == 1


@pytest.mark.parametrize(
    ("key", "source", "value"),
    [
        (3, "reply = p * 4", np.float32(3)),
        (0.2, "e = 0.1\nreply = 2 * e", 0.2),
        (3, "reply = 1\nreply += 2", 3),
        (3, "for reply in range(4):\n    pass", 3),
        (8, "reply = 2^3", 1),
        (3.5, "reply = 3,5", (3, 5)),
        (0.05, "reply = 5%", None),
        (2, "reply = sqrt(4)", None),
        (0.5, "reply = Fraction(1, 2)", Fraction(1, 2)),
        ([1, 2], "reply = w - step", np.array([[1.0], [2.0]])),
        (3, 'reply = f"{x}"', "3"),
    ],
)
def test_a_cell_may_compute_its_answer(key, source, value):
    assert graded(ANY, source, value, key=key).credit == 1


def test_a_key_may_use_ln_as_an_answer_may():
    assert typed("type: number\nanswer: ln(2)/k", "ln(2)/4", k=4).credit == 1


def test_a_stale_value_does_not_replace_what_is_typed():
    assert graded(ANY, 'reply = "4"', value=3, key=3).credit == 0


def test_too_few_digits_are_named_without_the_key():
    verdict = typed(NUMBER, "0.053")
    assert verdict.credit == 0
    assert "too few digits" in verdict.finding.evidence
    assert "526" not in verdict.finding.evidence


def test_tolerance_widens_and_zero_means_exact():
    assert typed(f"{ANY}\ntolerance: 0.05", "104", key=100).credit == 1
    assert typed(f"{ANY}\ntolerance: 1e-6", "0.0526", key=1 / 19).credit == 1
    assert typed(f"{ANY}\ntolerance: 0", "1020", key=1024).credit == 0


@pytest.mark.parametrize(
    ("key", "text", "credit"),
    [
        *((0, "-0.05", 1), (0, "0.051", 0), (0.3, "0.35", 1), (1234.5, "1234.46", 1)),
        *((1234.5, "1230", 0), ([1, 100], "1.05, 99.95", 1), ([1, 100], "1, 100.1", 0)),
    ],
)
def test_an_absolute_tolerance_replaces_the_rule_of_three_figures(key, text, credit):
    assert typed(f"{ANY}\nabsolute_tolerance: 0.05", text, key=key).credit == credit


def test_with_both_tolerances_the_wider_counts_and_the_student_is_told():
    body = f"{ANY}\nabsolute_tolerance: 0.5\ntolerance: 0.01"
    assert typed(body, "0.5, 1010", key=[0, 1000]).credit == 1
    assert spec(body, key=1)["how"].endswith("to within 0.5.")


def test_a_mistake_is_named_with_the_students_own_numbers():
    verdict = typed(RISK, "2", p=0.25, low=0, high=4)
    assert mistakes(verdict) == ["unweighted"]
    assert verdict.finding.mistakes[0].explanation == "Weigh by 0.25."
    assert parameter_names(question(RISK)) == {"p", "low", "high"}


@pytest.mark.parametrize(("p", "distinct"), [(0.25, True), (0.5, False), (0.5001, False)])
def test_numbers_are_distinct_only_if_rounding_keeps_them_apart(p, distinct):
    assert is_distinct(question(RISK), {"p": p, "low": 0, "high": 4}) is distinct


@settings(derandomize=True, deadline=None)
@given(st.floats(1e-9, 1e9), st.sampled_from([1, -1]), st.integers(3, 12))
def test_any_proper_rounding_is_right_and_two_percent_off_is_wrong(size, sign, figures):
    key = sign * size
    assert typed(ANY, f"{key:.{figures}g}", key=key).credit == 1
    assert typed(ANY, repr(key * 1.02), key=key).credit == 0


@pytest.mark.parametrize(
    ("answer", "size"),
    [("w - 0.1*np.array(v)", 2), ("list(w)", 2), ("np.array(w) @ v", 1), ("w[0]", 1)],
)
def test_the_student_is_told_how_many_numbers_are_wanted(answer, size):
    assert spec(f"type: number\nanswer: {answer}", w=[1, 2], v=[3, 4]).get("size", 1) == size


def test_a_wrong_number_without_a_named_mistake_is_called_wrong():
    assert typed(ANY, "7", key=3).finding.evidence.endswith("That is not right.")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    key=st.lists(st.integers(-999, 999), min_size=3, max_size=3),
    order=st.permutations(range(3)),
    form=st.sampled_from(["{label} = {number}", "{label}: {number}"]),
    separator=st.sampled_from([", ", "; "]),
)
def test_labelled_entries_may_come_in_any_order(key, order, form, separator):
    labels = ["mean", "mean loss", "steps"]
    text = separator.join(form.format(label=labels[i], number=key[i]) for i in order)
    assert typed(f"type: number\nanswer: {key}\nlabels: {labels}", text).credit == 1


def test_each_entry_needs_its_label():
    with pytest.raises(FairmarkError, match="has 3 labels, and its answer has 2 numbers"):
        question(f"{VECTOR}\nlabels: [a, b, c]")


class Tensor:
    """Has what PyTorch's has: its `size` is a method."""

    def __init__(self, numbers):
        self.shape, self.size, self.tolist = np.shape(numbers), lambda: self.shape, lambda: numbers


def test_a_computed_tensor_is_read_as_an_array_is():
    assert graded(ANY, "reply = loss", Tensor(3.0), key=3).credit == 1
    assert graded(VECTOR, "reply = w", Tensor([1.4, -0.8])).credit == 1


@pytest.mark.parametrize("long", [np.zeros(500), Tensor([0.0] * 500)])
def test_a_long_array_after_the_right_number_is_not_passed_over(long):
    assert graded(ANY, "reply = loss, history", (3.0, long), key=3).credit is None
