"""Responds to a student's prediction, by the key that came with the notebook."""

from fairmark.questions.answers.read_answer import Reading
from fairmark.questions.from_yaml.parse_question import parse_question
from fairmark.questions.grading import grade_reading
from fairmark.questions.question import Spec
from fairmark.student.check_report import Checked

_TITLE = "Your prediction"


def respond(spec: Spec, reading: Reading) -> Checked:
    """Return the verdict on a prediction. It is `answered` only once all of it can be read."""
    if reading.state != "complete":
        advice = {
            "blank": "Make it in the cell above and run that, then run this cell again.",
            "computed": "Its cell computes the answer. Run that, then run this cell again.",
        }
        return Checked(_TITLE, False, advice.get(reading.state, str(reading)), answered=False)
    question = parse_question(spec["source"], spec["name"])
    verdict = grade_reading(question, spec, {}, reading)
    # A marker would be asked about 35% for 35. Here no mark hangs on it.
    is_right = verdict.credit == 1 or (verdict.credit is None and question.type == "number")
    said = reading.typed.strip() if "%" in reading.typed else reading.shown
    outcome = "That is partly right." if verdict.credit else "It turns out otherwise."
    summary = f"You said {said}. {'That is right.' if is_right else outcome}"
    notes = (*(mistake.explanation for mistake in verdict.finding.mistakes), question.explanation)
    return Checked(_TITLE, is_right, summary, notes=notes)
