import re
from pathlib import Path

from question_samples import question

from fairmark.questions.from_yaml.parse_question import parse_question
from fairmark.questions.from_yaml.practice_bank import read_bank
from fairmark.questions.from_yaml.question_types import TYPES
from fairmark.questions.student_view import blank_answer

PAGE = (Path(__file__).parents[2] / "docs" / "questions.md").read_text(encoding="utf-8")


def test_every_example_in_the_manual_parses(tmp_path):
    *bodies, bank = re.findall(r"(?s)```yaml\n(.*?)```", PAGE)
    graded = parse_question(re.search(r"(?s)```question.*?```", PAGE)[0], "the manual")
    assert blank_answer(graded) in PAGE
    assert {graded.type, "choice", *(question(body).type for body in bodies)} == set(TYPES)
    (tmp_path / "dice.yaml").write_text(bank)
    assert read_bank(tmp_path / "dice.yaml").title == "Dice"
