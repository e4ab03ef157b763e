"""A course with a question of each type, which a test edits while students work on it."""

import copy
import json
import re

import yaml
from notebook_cells import cell
from release_course import KERNEL, answer, fairmark, graded, release_unproved

NAME = "ps1"
CONFIG = 'c.CourseDirectory.course_id = "stats"\nc.Exchange.root = "../exchange"\n'
QUESTIONS = yaml.safe_load("""
moves:
  type: choice
  prompt: Which moves when the largest value grows?
  options:
    - {text: Only the mean, right: true}
    - {text: Only the median, mistake: median_moves, explanation: Sort the values.}
    - {text: Both of them}
    - {text: Neither of them}
linear:
  type: several
  prompt: Which always hold?
  options:
    [{text: Sums, right: true}, {text: Multiples, right: true}, {text: Products}, {text: Roots}]
slopes:
  type: matching
  prompt: Match each with its derivative.
  pairs:
    - {item: square, match: line, mistakes: [{id: up, match: cube, explanation: An integral.}]}
    - {item: sine, match: cosine}
    - {item: constant, match: zero}
steps:
  type: ordering
  prompt: Put these in order.
  steps: [Split, Scale, Train, Score]
total:
  type: number
  prompt: Add 3 to the number above.
  answer: 7
""")
RIGHT = {
    "moves": ["Only the mean"],
    "linear": ["Sums", "Multiples"],
    "slopes": {"square": "line", "sine": "cosine", "constant": "zero"},
    "steps": ["Split", "Scale", "Train", "Score"],
    "total": "7",
}


class EditedCourse:
    def __init__(self, home):
        self.root = home / "course"
        self.questions = copy.deepcopy(QUESTIONS)
        self.above = [cell("The number is 4.", "markdown"), answer(), graded()]
        (self.root / "source" / NAME).mkdir(parents=True)
        (self.root / "nbgrader_config.py").write_text(CONFIG)
        self.save()

    def save(self):
        blocks = [yaml.safe_dump({"name": name, **body}) for name, body in self.questions.items()]
        cells = [*self.above, *(cell(f"```question\n{text}```", "markdown") for text in blocks)]
        cells = [{"id": f"cell-{number}", **made} for number, made in enumerate(cells)]
        notebook = {"cells": cells, "metadata": KERNEL, "nbformat": 4, "nbformat_minor": 5}
        (self.root / "source" / NAME / "p.ipynb").write_text(json.dumps(notebook))

    def release(self, *options, fails=False):
        self.save()
        return release_unproved(self.root, NAME, *options, fails=fails)

    def student(self, name):
        home = self.root.parent / name
        home.mkdir()
        (home / "nbgrader_config.py").write_text(f"{CONFIG}c.CourseDirectory.student_id = {name!r}")
        fairmark(home, "fetch", NAME)
        return home

    def grades(self):
        self.save()
        fairmark(self.root, "grade", NAME, "--jobs", "1")
        return {g["student"]: g for g in json.loads(fairmark(self.root, "grades", NAME, "--json"))}


def answered(notebook, meanings=RIGHT):
    """Type the answers in as a student would, by the letters that the prompts show."""
    cells = {made["id"]: made for made in notebook["cells"]}
    for name, meaning in meanings.items():
        prompt = "".join(cells[f"{name}-prompt"]["source"])
        letters = {text: letter for letter, text in re.findall(r"\*\*\((\w)\)\*\* (.*)", prompt)}
        rows = {text: number for number, text in re.findall(r"(?m)^(\d)\. (.*)", prompt)}
        if isinstance(meaning, dict):
            meaning = ", ".join(rows[item] + letters[match] for item, match in meaning.items())
        elif isinstance(meaning, list):
            meaning = ", ".join(letters[text] for text in meaning)
        cells[name]["source"] = f'{name} = "{meaning}"'
    return notebook


def change(home, edit):
    path = home / NAME / "p.ipynb"
    notebook = json.loads(path.read_text())
    edit(notebook)
    path.write_text(json.dumps(notebook))


def hand_in(home, **meanings):
    change(home, lambda notebook: answered(notebook, RIGHT | meanings))
    return fairmark(home, "submit", NAME)


def scores(grade):
    return {name: grade["exercises"][name]["score"] for name in RIGHT}
