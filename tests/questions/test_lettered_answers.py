import re
from itertools import combinations, permutations, product

import pytest
from question_samples import (
    BODIES,
    CHOICE,
    MATCHING,
    ORDERING,
    SEVERAL,
    graded,
    mistakes,
    question,
    spec,
    typed,
)

from fairmark.questions.implied_answers import known_answers
from fairmark.questions.student_view import blank_answer, lettering, public_spec, shuffled


@pytest.mark.parametrize(
    "source",
    [
        *('reply = "b"', "reply='B'", 'reply = " (b) "', 'reply = "b."', 'reply = "b)"'),
        *("reply = b", "reply = (b)", "reply = b.", 'reply = ["b"]', 'reply = {"b"}'),
        *("reply = “b”", "reply = ‘b’", 'reply = "b', 'reply = ""b', 'reply = b""'),
        *('repyl = "b"', 'Reply = "b"', 'answer = "b"', 'q = "b"', '"b"', "b"),
        *('reply = "b"\nreply = ""', 'reply = "a"\nreply = "b"', '  reply = "b"'),
        *('reply = "b"  # not "a"', 'reply = "b"\nprint(reply)', 'reply = "b"\nreply'),
        *(
            'reply = "(b) w"',
            'reply = "w"',
            'reply = "ｂ"',
            "reply = '\"b\"'",
        ),
        *('%time\nreply = "b"', 'reply: str = "b"', 'reply = """b"""', 'reply =\xa0"b"'),
    ],
)
def test_a_right_choice_is_right_however_written(source):
    assert graded(CHOICE, source).credit == 1


def test_an_unquoted_letter_is_the_letter_though_a_variable_has_that_name():
    assert graded(CHOICE, "reply = b", value=4).credit == 1


def test_a_computed_choice_is_read_from_its_value():
    assert graded(CHOICE, 'pick = "b"\nreply = pick', value="b").credit == 1


@pytest.mark.parametrize(
    ("body", "source"),
    [
        *((SEVERAL, s) for s in ('"a, c"', '"C A"', '"ac"', '"a and c"', '["a", "c"]', "a, c")),
        *((MATCHING, s) for s in ('"1a, 2b, 3c"', '"3C 1A 2B"', '"1-a; 2: b, 3→c"', '"a, b, c"')),
        *((MATCHING, s) for s in ('{1: "a", 2: "b", 3: "c"}', '"a1 b2 c3"', "1a, 2b, 3c")),
        *((ORDERING, s) for s in ('"a, b, c, d"', '"abcd"', '"a -> b -> c -> d"', "[a, b, c, d]")),
        (ORDERING, '"1. a 2. b 3. c 4. d"'),
    ],
)
def test_lists_of_letters_are_right_however_written(body, source):
    assert graded(body, f"reply = {source}").credit == 1


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (CHOICE, "a, b"),
        (SEVERAL, "a-c"),
        (MATCHING, "1a, 1b"),
        (MATCHING, "7a"),
        (ORDERING, "a a b"),
    ],
)
def test_an_unreadable_answer_is_told_apart_from_a_wrong_one(body, text):
    verdict = typed(body, text)
    assert (verdict.credit, verdict.answered) == (None, True)
    assert "could not be read" in verdict.finding.evidence


@pytest.mark.parametrize("body", BODIES)
def test_a_blank_is_unanswered(body):
    for source in (blank_answer(question(body)), "", "reply = None", '# 3\nreply = " "\nreply'):
        assert not graded(body, source, value="").answered


@pytest.mark.parametrize("body", BODIES)
def test_known_answers_get_their_verdicts(body):
    known = known_answers(question(body), spec(body), {})
    assert [slip for _, slip in known] == [None, None, *(m.id for m in question(body).mistakes)]
    for source, slip in known:
        verdict = graded(body, source)
        assert (verdict.finding.passed, mistakes(verdict)) == (not slip, [slip] if slip else [])


@pytest.mark.parametrize(
    ("body", "text", "credit"),
    [
        *((SEVERAL, "a, b, c, d", 0), (SEVERAL, "none", 0), (SEVERAL, "a, b", 0)),
        *((SEVERAL, "a", 0.5), (SEVERAL, "a, b, c", 0.5)),
        *((MATCHING, "a, a, a", 0), (MATCHING, "1a, 2b", 0.5), (MATCHING, "d, b, c", 0.5)),
        *((ORDERING, "d, c, b, a", 0), (ORDERING, "b, a, c, d", 2 / 3), (ORDERING, "a, b", 0)),
    ],
)
def test_partial_credit(body, text, credit):
    assert typed(body, text).credit == pytest.approx(credit)


@pytest.mark.parametrize(
    ("body", "guesses"),
    [
        (SEVERAL, [c for size in range(1, 5) for c in combinations("abcd", size)]),
        (MATCHING, list(product("abcd", repeat=3))),
        (ORDERING, list(permutations("abcd"))),
    ],
)
def test_a_blind_guess_earns_no_more_than_at_a_choice_of_four(body, guesses):
    credits = [typed(body, ", ".join(guess)).credit for guess in guesses]
    assert credits.count(1) == 1
    assert sum(credits) / len(credits) <= 1 / 4


def test_a_named_misorder_costs_at_least_half():
    body = ORDERING.replace("before: 3", "before: 2")
    assert typed(body, "b, a, c, d").credit == 0.5
    assert typed(body, "a, b, d, c").credit == pytest.approx(2 / 3)


@pytest.mark.parametrize("body", BODIES)
def test_the_instruction_in_an_answer_cell_fits_a_narrow_window(body):
    assert max(map(len, blank_answer(question(body)).splitlines())) <= 64


def test_a_finding_does_not_name_the_right_option():
    assert typed(CHOICE, "a").finding.evidence == "Your answer was read as (a)."


def test_letters_are_not_taken_for_an_options_words():
    body = "type: several\noptions: [{text: $b$, right: true}, {text: x, right: true}, {text: y}]"
    assert typed(body, "a b").credit == 1


def test_an_explanation_names_its_option_and_a_bare_text_is_an_option():
    options = "[{text: A, right: true}, B, {text: C, mistake: c, explanation: No.}]"
    asked = f"type: several\noptions: {options}"
    (mistake,) = typed(asked, "a, b, c").finding.mistakes
    assert re.fullmatch(r"You chose \([abc]\)\. No\.", mistake.explanation)


def test_a_choice_may_accept_any_one_of_several_options():
    body = CHOICE + "  - {text: v, right: true}"
    assert [typed(body, text).credit for text in ("a", "b", "d", "b, d")] == [0, 1, 1, None]
    assert ('reply = "d"', None) in known_answers(question(body), spec(body), {})


def test_an_option_may_keep_its_place_in_every_order():
    asked = question(CHOICE + "  - {text: None of these, keep_place: true}")
    released = public_spec(asked, lettering(asked))
    theirs = {tuple(o["text"] for o in shuffled(released, str(n))["options"]) for n in range(60)}
    practised = {tuple(lettering(asked, salt=str(n)).values()) for n in range(60)}
    assert theirs == practised
    assert [order[-1] for order in theirs] == ["None of these"] * 6
