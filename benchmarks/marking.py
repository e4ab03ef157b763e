"""Marking by question: keystrokes beside the formgrader's, and waiting times in a large class.

`python -m benchmarks.marking` counts the keys, and `python -m benchmarks marking` gives the times.
Both need `chromium` on PATH. Every student is simulated, and the marks are scripted.
"""

import json
import re
import shutil
import statistics
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

from lab_browser import Lab, chromium, new_page
from lab_server import lab_server
from marking_browser import MarkingPage
from playwright.sync_api import expect

from benchmarks.timing import sized
from fairmark.authoring.known_answers import known_answers, simulated
from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.engine.pool import grade_all
from fairmark.files.writing import write_files
from fairmark.records.compute_grades.assignment_grades import read_grades
from fairmark.services.demo.folder import copy_course
from fairmark.services.demo.students import simulated_class, work_of
from fairmark.services.grade.grade_class import grade

ROOT = Path(__file__).parents[1]
ASSIGNMENT, QUESTION = "1-one-step", "claim"
DEMO_SIZE, SIZES, MOVES, READING_MS = 30, sized((200, 2000), (12,)), sized(20, 2), 300
_STAND_IN = "An answer that each student replaces."

# The rubric items that an answer earns, by words that only such an answer has.
_EARNS = {"At the same point": "12", "sampled loss": "12", "is random": "1", "should say": "2"}

_COUNT = """() => {
    const tell = (kind) => (event) => event.isTrusted && window.counted(kind, event.key);
    addEventListener('keydown', tell('keys'), true);
    addEventListener('mousedown', tell('clicks'), true);
}"""

# The formgrader takes MathJax from the internet, and sets up its shortcuts only once it has it.
_MATHJAX = "window.MathJax = {Hub: {Startup: {signal: {Interest: (f) => setTimeout(f, 0, 'End')}}}}"

# From the key to the frame after the one that draws the next answer.
_MOVE = """async () => {
    const page = document.querySelector('.fm-marking').closest('.fm-page');
    const start = performance.now();
    page.dispatchEvent(new KeyboardEvent('keydown', {key: 'f'}));
    while (!page.querySelector('.fm-written')) await new Promise(requestAnimationFrame);
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    return performance.now() - start;
}"""


def main(parent):
    print("\n## Marking by question\n")
    with chromium() as browser:
        for size in SIZES:
            _report_times(browser, _large_class(parent / str(size), size), size)


def _course(folder):
    copy_course(load_course(ROOT), folder)
    shutil.copytree(ROOT / "release" / ASSIGNMENT, folder / "release" / ASSIGNMENT)
    return load_course(folder)


def _demo_class(folder):
    course = _course(folder)
    assignment = load_assignment(course, ASSIGNMENT)
    for student in simulated_class(DEMO_SIZE):
        write_files(
            course.folder("submitted", ASSIGNMENT, student.id), work_of(student, assignment)
        )
    grade(course, ASSIGNMENT)
    return course


def _large_class(folder, size):
    """One notebook is really graded. Each student gets a copy, with their own written answer."""
    course = _course(folder)
    assignment = load_assignment(course, ASSIGNMENT)
    written = [a.text for a in known_answers(assignment, "s") if a.exercise == QUESTION]
    submission = simulated(assignment, "s", {QUESTION: _STAND_IN})
    (result,) = grade_all(assignment, [submission], 1)
    answers = {f"s{number}": _answer(written, Random(number)) for number in range(size)}
    for student, text in answers.items():
        write_files(course.folder("submitted", ASSIGNMENT, student), _with(submission.files, text))

    def engine(_assignment, submissions, _jobs):
        return (_copied(result, each, answers[each.student]) for each in submissions)

    grade(course, ASSIGNMENT, engine=engine)
    return course


def _answer(written, chance):
    """Three in four are unlike any other, which is the slow case."""
    if chance.random() < 0.25:
        return chance.choice(written)
    words = [word for word in " ".join(written).split() if word.isalpha()]
    return f"{chance.choice(written)} {' '.join(chance.choices(words, k=chance.randint(3, 40)))}."


def _with(files, text):
    quoted = json.dumps(text)[1:-1].encode()
    return {name: data.replace(_STAND_IN.encode(), quoted) for name, data in files.items()}


def _copied(result, submission, text):
    exercises = tuple(replace(e, answer=text) if e.id == QUESTION else e for e in result.exercises)
    own = {"student": submission.student, "key": submission.key, "exercises": exercises}
    return replace(result, **own, notebooks=_with(result.notebooks, text))


def _report_times(browser, course, size):
    with lab_server(course.root) as server, new_page(browser) as page:
        marking = MarkingPage(Lab(page, server))
        start = time.perf_counter()
        marking.open()
        opening, moves = time.perf_counter() - start, []
        for _ in range(MOVES):
            page.wait_for_timeout(READING_MS)
            moves.append(page.evaluate(_MOVE))
        marking.wait_until_saved()
        print(
            f"{size} students: opens in {opening:.1f} s; marking one group and showing the next "
            f"takes {statistics.median(moves):.0f} ms (median of {MOVES}, slowest {max(moves):.0f})"
        )


def _report_keys(browser, scratch):
    course = _demo_class(scratch / "ours")
    copies = [shutil.copytree(course.root, scratch / name) for name in ("scores", "both")]
    ours = _effort(browser, course.root, _mark_here)
    marks = _marks(course.root)
    print(f"Marking {QUESTION} of {ASSIGNMENT} for {len(marks)} students, from its first answer:")
    print(f"  here, scores and comments: {_worded(ours)}")
    without = {student: (score, "") for student, (score, _) in marks.items()}
    cases = [("scores only", without), ("the same comments too, typed", marks)]
    for folder, (title, wanted) in zip(copies, cases, strict=True):
        theirs = _effort(browser, folder, _mark_in_formgrader, wanted)
        assert _marks(folder) == wanted
        share = ours.total() / theirs.total()
        print(f"  formgrader, {title}: {_worded(theirs)}; here takes {share:.1%} of that")


def _effort(browser, folder, mark, *arguments):
    """Keys and clicks that reach the page. A key with Control or Shift counts once."""
    effort = Counter()

    def count(kind, key):
        effort[kind] += key not in ("Control", "Shift")

    with lab_server(folder) as server, new_page(browser) as page:
        page.expose_function("counted", count)
        page.add_init_script(f"({_COUNT})()")
        mark(Lab(page, server), *arguments)
    return effort


def _mark_here(lab):
    marking = MarkingPage(lab).open()
    while not marking.node.get_by_text("Every answer to").count():
        items = _earned(marking.answer.inner_text())
        marking.press(*{"12": "f", "": "z"}.get(items, items))
        if len(items) == 1 and not marking.node.get_by_text("Every answer to").count():
            marking.press("Enter")
    marking.wait_until_saved()


def _earned(answer):
    return next((items for words, items in _EARNS.items() if words in answer), "")


def _mark_in_formgrader(lab, marks):
    """By its own shortcuts, which keep to one field from one submission to the next."""
    page, url = lab.page, lab.server.url
    listed = lab.server.request(f"formgrader/api/submitted_notebooks/{ASSIGNMENT}/one_step")[1]
    first, *_ = sheets = sorted(json.loads(listed), key=lambda sheet: sheet["id"])
    page.add_init_script(_MATHJAX)
    page.goto(f"{url}formgrader/submissions/{first['id']}")
    _wait_for_formgrader(page)
    page.locator(f"input#{QUESTION}").focus()  # not counted
    for sheet in sheets:
        score, comment = marks[sheet["student"]]
        expect(page.locator(f"input#{QUESTION}")).to_be_focused()
        page.keyboard.type(f"{score:g}")
        if comment:
            with page.expect_response(lambda reply: reply.request.method == "PUT"):
                page.keyboard.press("Tab")
            page.keyboard.press("Tab")  # past the extra credit
            expect(page.locator(f"#{QUESTION}-comment")).to_be_focused()
            page.keyboard.type(comment)
        page.keyboard.press("Control+.")
        expect(page).not_to_have_url(re.compile(sheet["id"]))
        if sheet is not sheets[-1]:
            _wait_for_formgrader(page)


def _wait_for_formgrader(page):
    page.wait_for_function(
        "window.formgrader?.grades?.loaded && formgrader.comments.loaded && MathJax.loaded"
    )


def _marks(folder):
    grades = read_grades(load_course(folder), ASSIGNMENT)
    given = {grade.student.id: grade.exercises[QUESTION] for grade in grades}
    return {student: (exercise.score, exercise.comment) for student, exercise in given.items()}


def _worded(effort):
    return f"{effort['keys']} keys and {effort['clicks']} clicks"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        _report_keys(browser, Path(scratch))
