"""Which answers are marked at once, and that no difference goes unseen."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Indel

from fairmark.services.marking.differences import differences
from fairmark.services.marking.group_answers import Wording, group

PADDING = "When we draw one example and look at what it gives over many steps we find that "


def groups(*texts):
    return [[wording.text for wording in g.wordings] for g in group(list(map(Wording, texts)))]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("It is RANDOM.", "it is\n random ."),
        ("so (1,  2) or x + 1", "So (1, 2) or x+1"),
        ("$x + 1$ grows", "$x+1$ grows"),
    ],
)
def test_answers_equal_but_for_spacing_and_case_are_one_group(one, other):
    assert groups(one, other, other) == [[other, one]]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("it is exact", "it is not exact"),
        ("it is exact", "it isn't exact"),
        ("it is biased", "it is unbiased"),
        ("it is symmetric", "it is asymmetric"),
        ("it increases", "it decreases"),
        ("it is microscopic", "it is macroscopic"),
        ("it is 2", "it is -2"),
        ("it is 0.5", "it is 5"),
        ("it is .5", "it is 5"),
        ("it is 1.5", "it is 1, 5"),
        ("it is 1: 2", "it is 1 2"),
        ("it is (1, -2)", "it is (1 -2)"),
        ("it is n!", "it is n"),
        ("it is $x < y$", "it is $x > y$"),
        ("it is $a b$", "it is $b$"),
        ("it is a + b", "it is + b"),
        ("it is f'", "it is f"),
        ("it is X", "it is x"),
        ("it is `Foo`", "it is `foo`"),
        ("it is $AB$", "it is $ab$"),
        (r"it is \Sigma", r"it is \sigma"),
        ("it is L_D", "it is l_d"),
        ("it is 1,234", "it is 1, 234"),
        ("it is the mean", "it is a mean"),
        ("it is the gradient", "it is the gradeint"),
        ("choose a since it is unbiased", "choose since it is unbiased"),
        ("it acts causally", "it acts casually"),
        ("no, it is", "no it is"),
        (r"it is $\Sigma$", r"it is $\sigma$"),
        ("noise exceeds signal", "signal exceeds noise"),
    ],
)
def test_a_word_a_number_or_a_sign_keeps_answers_apart_and_side_by_side(one, other):
    first, second = group(
        [Wording(PADDING + one), Wording(PADDING + one + " "), Wording(PADDING + other)]
    )
    assert [wording.text for wording in second.wordings] == [PADDING + other]
    assert (first.like, second.like) == (None, 0)


def test_very_long_answers_are_not_compared():
    long = PADDING * 1000
    assert [g.like for g in group([Wording(long), Wording(f"{long}.")])] == [None, None]


def test_code_and_other_settings_need_the_very_same_text():
    code = ["if a:\n  b\nc", "if a:\n  b\n  c"]
    assert len(group([Wording(text, is_prose=False) for text in code])) == 2
    assert len(group([Wording("It is 3.", setting=numbers) for numbers in (1, 2)])) == 2


def test_comparisons_grow_linearly_even_when_every_answer_starts_alike(monkeypatch):
    compared, chance = [], Random(0)
    likeness = Indel.normalized_similarity
    monkeypatch.setattr(
        Indel, "normalized_similarity", lambda *t: compared.append(1) or likeness(*t)
    )
    texts = [
        PADDING + " ".join(f"w{chance.randrange(999)}" for _ in range(12)) for _ in range(1500)
    ]
    assert len(groups(*texts)) == 1500
    assert 0 < len(compared) <= 32 * 1500


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab $`.-'n\n", max_size=12), max_size=12))
def test_every_wording_is_in_exactly_one_group(texts):
    assert sorted(text for found in groups(*texts) for text in found) == sorted(set(texts))


@settings(derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from(["not", "1", "-", "is"]), max_size=14).map(" ".join)] * 2)
def test_the_differences_spell_out_both_texts(old, new):
    pieces = differences(old, new)
    for text, left_out in ((old, "added"), (new, "dropped")):
        assert " ".join(p.text for p in pieces if p.kind != left_out).split() == text.split()


def test_a_long_answer_is_cut_down_to_its_differences():
    pieces = differences(f"{PADDING * 9}it is{PADDING * 9}", f"{PADDING * 9}it not is{PADDING * 9}")
    assert [piece.text for piece in pieces if piece.kind != "same"] == [" not"]
    assert sum(len(piece.text) for piece in pieces) < 120
