import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

from fairmark.cli import main
from fairmark.model.errors import FairmarkError
from fairmark.services.practice import ConceptProgress, Practice
from fairmark.student.plain_text import plain_text
from fairmark.student.practice_progress import Event, Progress

BANK = r"""title: Sums
questions:
  - name: add
    type: number
    concept: sums
    prompt: Add <<a>> and <<b>>.
    draw: {a: [3, 4, 5], b: [6, 7]}
    answer: a + b
    mistakes: [{id: product, answer: a*b, explanation: You multiplied by <<b>>.}]
    hints: [Start at <<a>>., Count on.]
    explanation: Sums commute.
    solution: Count <<b>> on from <<a>>.
  - name: parity
    type: choice
    concept: parity
    prompt: Is $\frac{4}{2}$ even?
    options: [{text: yes, right: true}, {text: no, mistake: odd, explanation: It is $2$.}]
  - {name: double, type: formula, concept: sums, prompt: Double $x$., variables: [x], answer: 2x}
"""
SAMPLE = Path(__file__).with_name("progress_v1.jsonl")
SAMPLED = [ConceptProgress("sums", 2, 2, 0, 1), ConceptProgress("parity", 1, 1, 1, 0)]


def shelve(folder, topic="1-sums", text=BANK):
    (folder / "practice").mkdir(parents=True)
    (folder / "practice" / f"{topic}.yaml").write_text(text)


@pytest.fixture
def home(tmp_path):
    shelve(tmp_path / "home" / "1-sums")
    return tmp_path / "home"


def terms(card):
    return map(int, re.findall(r"\d+", card.prompt))


def test_a_wrong_answer_is_explained_and_comes_back_until_mastered(home):
    practice = Practice(home)
    card = practice.draw("sums")
    a, b = terms(card)
    wrong = practice.answer(card.id, str(a * b))
    assert (wrong.mistakes[0].explanation, wrong.explanation) == (f"You multiplied by {b}.", "")
    assert Practice(home).answer(card.id, str(a + b)).explanation == "Sums commute."
    again = practice.draw(review=True)
    assert again.name == "add"
    assert practice.answer(again.id, str(sum(terms(again)))).correct
    assert practice.draw(review=True) is None
    assert practice.progress()[0] == ConceptProgress("sums", 2, 1, 1, 0)


def test_a_worked_solution_comes_with_any_judged_answer_and_ends_in_the_key(home):
    practice = Practice(home)
    card = practice.draw("sums")
    a, b = terms(card)
    worked = f"Count {b} on from {a}.\n\n**Answer:** {a + b}"
    solutions = [practice.answer(card.id, text).solution for text in ("", "lots", "0", f"{a + b}")]
    assert solutions == ["", "", worked, worked]
    assert "Count" not in repr(card)


def test_a_hinted_answer_is_not_mastery_and_an_unreadable_one_is_not_counted(home):
    practice = Practice(home)
    card = practice.draw()
    a, b = terms(card)
    assert not practice.answer(card.id, "lots").readable
    assert practice.hint(card.id, 0) == f"Start at {a}."
    practice.answer(card.id, str(a + b))
    assert practice.progress()[0] == ConceptProgress("sums", 2, 1, 0, 0)
    with pytest.raises(FairmarkError, match="no further hint"):
        practice.hint(card.id, 2)


def test_another_has_fresh_numbers_or_shares_the_concept(home):
    practice = Practice(home)
    card = practice.draw()
    assert all(practice.another(card.id).prompt != card.prompt for _ in range(20))
    assert practice.another("1-sums/double/1").name == "add"
    assert practice.draw(after=card.id).name == "parity"


@pytest.mark.parametrize("card_id", ["", "1-sums/gone/1", "../x/add/1", "1-sums/add/-1"])
def test_an_unknown_card_is_refused(home, card_id):
    with pytest.raises(FairmarkError):
        Practice(home).answer(card_id, "1")


def test_banks_are_found_beside_and_beneath_but_not_in_submissions(home):
    shelve(home / "2-more", "2-more")
    shelve(home / "submitted" / "s01" / "3-theirs", "3-theirs")
    for folder in (home, home / "1-sums", home.parent):
        assert [topic.name for topic in Practice(folder).topics()] == ["1-sums", "2-more"]


def test_a_broken_bank_stops_only_its_own_topic(home):
    shelve(home / "2-more", "2-more", "title: [")
    assert Practice(home).draw().topic == "1-sums"
    with pytest.raises(FairmarkError, match=r"2-more\.yaml, line"):
        Practice(home).draw("2-more")


def test_the_stored_sample_of_progress_opens(home):
    assert Practice(home, progress_file=SAMPLE).progress() == SAMPLED


def test_damage_costs_only_its_own_line(home, progress_file):
    damage = b'\xff\x00\n{"version":2,"topic":"1-sums"}\n' + b"[" * 9999 + b"\n"
    progress_file.parent.mkdir()
    progress_file.write_bytes(damage + SAMPLE.read_bytes() + b'{"version":1,"to')
    assert Practice(home).progress() == SAMPLED
    Practice(home).answer("1-sums/double/5", "x + x")
    assert Practice(home).progress()[0].mastered == 1
    assert progress_file.read_bytes().startswith(damage)


def test_progress_that_cannot_be_saved_blocks_nothing(home, progress_file):
    progress_file.mkdir(parents=True)
    outcome = Practice(home).answer("1-sums/double/5", "2x")
    assert outcome.correct
    assert "could not be saved" in outcome.evidence


def test_windows_that_write_at_once_lose_nothing():
    events = [Event(1, "topic", f"q{i}", i, "right") for i in range(300)]
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda event: Progress().record(event), events))
    assert len(Progress().standings()) == 300


def test_the_terminal_quiz(home, monkeypatch):
    monkeypatch.chdir(home)
    result = CliRunner().invoke(main, ["quiz", "1"], input="?\nskip\nno\nyes\n\n2 x\nquit\n")
    for text in ("Hint 1 of 2: Start at", "Is (4/2) even?", "Not right.", "It is 2.", "1 of 2"):
        assert text in result.output
    review = CliRunner().invoke(main, ["quiz", "--review"], input="yes\n\n")
    assert "nothing left to review" in review.output
    assert (result.exit_code, review.exit_code) == (0, 0)


def test_the_terminal_quiz_offers_the_solution_after_a_try(home, monkeypatch):
    monkeypatch.chdir(home)
    typed = "solution\nlots\nsolution\n0\nsolution\nskip\nyes\nsolution\nquit\n"
    output = CliRunner().invoke(main, ["quiz", "1"], input=typed).output
    before, after = output.split("Try again, or: hint, solution, another, skip.")
    assert before.count("Try an answer first") == 2
    assert re.search(r"(?s)Count . on from .*Answer: \d+.*has no worked solution", after)


def test_the_terminal_quiz_without_a_bank_says_what_to_do(home, monkeypatch):
    shutil.rmtree(home / "1-sums")
    monkeypatch.chdir(home)
    result = CliRunner().invoke(main, ["quiz"])
    assert result.exit_code == 1
    assert "fetch one" in result.output


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        (r"$\frac{\eta s^2}{2-\eta}$", "((η s^2)/(2-η))"),
        (r"$\tfrac{1}{n} \sum_{i=0}^{n-1} g_i$", "(1/n)∑_{i=0}^{n-1} g_i"),
        (r"$\operatorname{Var}\big(\|v\|\big) \bar{x} \unheard{x}$", r"Var(‖v‖) x̅\unheard x"),
        (r"$\sqrt{b+1}$ is **big**, `a*b*c` costs \$2", "√(b+1) is big, a*b*c costs $2"),
        (r"$\sqrt[3]{x}$", "(x)^(1/3)"),
    ],
)
def test_maths_is_readable_as_text(markdown, text):
    assert plain_text(markdown) == text
