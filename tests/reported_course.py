"""A small course, and grades made from model objects, for the tests of feedback and reports."""

import json
from datetime import UTC, datetime

from notebook_cells import cell

from fairmark.model.grade import ExerciseGrade, Grade, Student
from fairmark.model.result import Chart, ExerciseResult, Finding, Mistake

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="  # noqa: E501
HOSTILE = (
    "\"'></pre></text></svg></title><script>document.title = 'ran'</script>"
    "<img src=x onerror=\"document.title = 'ran'\"><b id=live>bold</b>"
)

CONFIG = """
c = get_config()
c.CourseDirectory.course_id = "maths"
c.Exchange.root = "exchange"
c.Exchange.cache = "cache"
c.Exchange.assignment_dir = "home"
c.ExchangeFactory.release_feedback = "fairmark.bridge.returning.ReturnFeedback"
c.GenerateFeedback.exporter_class = "fairmark.reports.exporter.FeedbackExporter"
c.GenerateFeedback.preprocessors = []
"""

QUESTION = """```question
name: parity
type: choice
points: 1
concept: parity
prompt: What is twice $<<n>>$?
options:
  - {text: An even number, right: true}
  - {text: An odd number like <<n>>, mistake: same_parity, explanation: Doubling adds a factor 2.}
```"""

HIDDEN_TEST = """assert double(0) == 0
### BEGIN HIDDEN TESTS
from IPython.display import display
print("SECRET output")
display({"image/png": "SECRET" + "AA"}, raw=True)
assert double(617) == 1234, "SECRET message"
### END HIDDEN TESTS"""

WRITTEN = """### BEGIN SOLUTION
SECRET model answer
### END SOLUTION
=== BEGIN MARK SCHEME ===
- 2: SECRET rubric
=== END MARK SCHEME ==="""


CELLS = [
    cell("A long lesson that is not the prompt.", "markdown"),
    cell(r"**Exercise 1.** Write `double`, where $x \mapsto \frac{4x}{2}$.", "markdown"),
    cell(
        "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x  # SECRET\n    ### END SOLUTION",
        "code",
        "double",
        ["concept:functions"],
        solution=True,
    ),
    cell(HIDDEN_TEST, "code", "test_double", grade=True, locked=True, points=3),
    cell(QUESTION, "markdown"),
    cell("**Exercise 2.** Why is $<<n>> + <<n>>$ even?", "markdown"),
    cell(WRITTEN, "markdown", "why", grade=True, solution=True, points=2),
]


def write_course(root, notebooks=("sums",)):
    """Assignment `hw`. Each notebook after the first asks for one function, of its own name."""
    (root / "source/hw").mkdir(parents=True)
    (root / "grader_tests/hw").mkdir(parents=True)
    (root / "nbgrader_config.py").write_text(CONFIG)
    (root / "grader_tests/hw/variants.py").write_text(
        "def draw_odd(rng):\n    return {'n': 2 * rng.integer(100, 400) + 1}\n"
    )
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    for place, name in enumerate(notebooks):
        cells = json.loads(json.dumps(CELLS[1:4]).replace("double", name)) if place else CELLS
        notebook = {"cells": cells, "metadata": {"kernelspec": kernel}}
        text = json.dumps({**notebook, "nbformat": 4, "nbformat_minor": 4})
        (root / f"source/hw/{name}.ipynb").write_text(text)
    return root


def exercise(name, score, max_score=1, *, mistakes=(), answer="pass", comment="", **more):
    """`mistakes` are Mistakes or their ids."""
    named = tuple(Mistake(m, f"About {m}.") if isinstance(m, str) else m for m in mistakes)
    more.setdefault("findings", (Finding("A check.", score == max_score, named),))
    result = ExerciseResult("sums", name, score, max_score, answer=answer, **more)
    return ExerciseGrade(result, score, comment)


def grade_of(student, *exercises, assignment="hw", **more):
    scores = [e.score for e in exercises]
    fields = {
        "status": "needs_marking" if None in scores else "graded",
        "score": sum(filter(None, scores)),
        "max_score": sum(e.result.max_score for e in exercises),
        "exercises": {e.result.id: e for e in exercises},
    }
    who = Student(student) if isinstance(student, str) else student
    return Grade(who, assignment, **(fields | more))


def without_score(student, status, **more):
    return grade_of(student, status=status, score=None, max_score=6, **more)


def hostile_grade(student, code=""):
    """Markup in every place where a student's or a marker's text is shown."""
    mistake = Mistake("doubled_twice", r"You found $4x$, which is $\sum_{i=1}^4 x$.", "Draw it.")
    chart = Chart("Your draws", (HOSTILE, "1", "2"), (0.5, -0.5, float("nan")), (0.2, 0.3, 0.5))
    findings = (Finding("Doubles.", False, (mistake,), HOSTILE, chart), Finding("Keeps 0.", True))
    written = (
        f"{HOSTILE} $\\text{{{HOSTILE}}} \\href{{javascript:x}}{{y}}$ ![a](http://x.test/a.png)"
    )
    return grade_of(
        Student(student, HOSTILE),
        exercise("test_double", 1, 3, answer=f"# {HOSTILE}\n{code}", findings=findings),
        exercise("parity", 0, mistakes=["same_parity"], answer=f"parity = {HOSTILE}"),
        exercise("why", None, 2, answer=written, comment=HOSTILE, findings=(), manual=True),
        notes=(HOSTILE,),
        submitted=datetime(2027, 3, 16, tzinfo=UTC),
        due=datetime(2027, 3, 14, tzinfo=UTC),
        days_late=2,
        penalty=0.25,
    )


# Long and odd enough that two students don't write it by chance.
UNUSUAL_CODE = """def double(x):
    table = {k: [k] * 2 for k in range(-3, abs(int(x)) + 7) if k % 1 == 0}
    total = 0
    while table.get(int(x), []):
        total += table[int(x)].pop() * (1 if x >= 0 else +1)
        assert len(table) > 0 or not isinstance(total, str)
    parts = sorted(zip([total, 0.0], reversed([x - x, 0])), key=lambda pair: -abs(pair[0]))
    return sum(first + second for first, second in parts[:2]) or round(total / 1.0, 12)
"""
