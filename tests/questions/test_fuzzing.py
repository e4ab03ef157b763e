"""Whatever is typed gets a verdict, and whatever is authored a question or a message."""

import math
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from question_samples import BODIES, graded, question, typed

from fairmark.model.errors import FairmarkError
from fairmark.questions.maths.formulas import read_formula
from fairmark.questions.maths.tokens import names_of

SEEDED = settings(derandomize=True, deadline=None, max_examples=150)
PIECES = [
    *"sbace019.,;:=+-*/^!%|()[]{}\"'\\ \n#²₀½√σ−⌈⌉İſ٣\0\ud800",
    *("reply = ", r"\frac", "sqrt", "max(", "1e999", "1e-400", "inf", "**", " and ", "0.123"),
    *(" or ", " is ", " for ", " so ", " steps", "i", "j", r"\over", r"\bar{3}", "¹⁄₂", " (0.5)"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text()
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.complex_numbers() | texts,
    lambda inner: st.lists(inner) | st.dictionaries(st.integers(), inner),
    max_leaves=5,
)
expressions = st.recursive(
    st.sampled_from(["s", "b", "2.0", "0.5"]),
    lambda e: (
        st.tuples(e, st.sampled_from(["+", "-", "*", "/", "**"]), e).map("".join)
        | e.map("({})".format)
        | e.map("-{}".format)
    ),
    max_leaves=8,
)


@SEEDED
@given(texts, values)
def test_any_cell_gets_a_verdict(text, value):
    for body in BODIES:
        for verdict in (graded(body, text, value), typed(body, text)):
            assert 0 <= (verdict.credit or 0) <= 1
            assert verdict.finding.evidence.encode()


@SEEDED
@given(expressions)
def test_a_formula_means_what_python_means_and_reads_back_as_shown(text):
    names, point = names_of(["s", "b"], {}), {"s": 1.3, "b": 0.7}
    formula = read_formula(text, names)
    if math.isfinite(value := formula.at(point)):
        assert math.isclose(value, eval(text, dict(point)))
        assert math.isclose(value, read_formula(str(formula), names).at(point))


@SEEDED
@given(st.sampled_from(BODIES), st.integers(0, 300), st.integers(0, 12), texts)
def test_a_damaged_question_is_parsed_or_refused_in_words(body, start, length, text):
    start %= len(body)
    with suppress(FairmarkError):
        assert question(body[:start] + text + body[start + length :]).name == "reply"
