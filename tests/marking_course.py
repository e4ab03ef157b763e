"""A graded class with one written question, and a marker who uses the server's calls."""

import json
from dataclasses import replace

from gradebook_course import RIGHT, Classroom, notebook
from notebook_cells import cell_with_id

from fairmark.services.marking.marking_queue import ViewWanted, answer_views, open_marking
from fairmark.services.marking.save_marks import change_item, change_marks
from fairmark.services.open_course import open_course

RANDOM, MEAN = "Says that $v_t$ is random.", "Gives its mean."
SCHEME = f"=== BEGIN MARK SCHEME ===\n- 1: {RANDOM}\n- 3: {MEAN}\n=== END MARK SCHEME ==="
MODEL = "=== BEGIN SOLUTION ===\nIts mean is $\\frac{1}{2}$.\n=== END SOLUTION ==="


class MarkedRoom(Classroom):
    def __init__(self, root, db_url=None, scheme=SCHEME):
        super().__init__(root, db_url)
        self.set_scheme(scheme)

    def set_scheme(self, scheme):
        solutions = dict.fromkeys(self.points, RIGHT) | {"essay": f"{MODEL}\n{scheme}"}
        path = self.write("source/ps1", {"p.ipynb": notebook(self.points, solutions)}) / "p.ipynb"
        edit_cells(path, lambda cells: cells.insert(-1, plain("Is $v_t$ the gradient?")))

    def answer(self, **essays):
        for student, essay in essays.items():
            self.place(student, essay=essay)
        self.grade()

    def essay(self, student):
        exercise = self.grades()[student].exercises["essay"]
        return exercise.score, exercise.comment

    def in_formgrader(self, student, **fields):
        """Sets `score` or `comment` as the formgrader's handlers do."""
        with self.nbgrader() as gradebook:
            if "score" in fields:
                grade = gradebook.find_grade("essay", "p", "ps1", student)
                grade.manual_score, grade.needs_manual_grade = fields["score"], False
            if "comment" in fields:
                found = gradebook.find_comment("essay", "p", "ps1", student)
                found.manual_comment = fields["comment"]
            gradebook.db.commit()


def plain(text, kind="markdown", **more):
    return cell_with_id("plain", text, kind) | {"metadata": {}} | more


def edit_cells(path, edit):
    document = json.loads(path.read_text())
    edit(document["cells"])
    path.write_text(json.dumps(document))


class Marker:
    """Sees the question as it was when they opened it, and their own changes since."""

    def __init__(self, folder, assignment=None, question=None, who="max"):
        self.course, self.who = open_course(folder), who
        self.opened = open_marking(self.course, assignment, question)
        self.queue = self.opened.queue
        self.marks, self.items = dict(self.queue.state.marks), list(self.queue.state.items)

    def view(self, *answers, like=None):
        wanted = ViewWanted([answer.handle for answer in answers], like and like.handle)
        return answer_views(self.course, self.queue.question, [wanted])[0]

    def find(self, words):
        """The whole group of the answer that holds these words."""
        first = next(a for a in self.queue.answers if words in self.view(a).answer)
        return [answer for answer in self.queue.answers if answer.group == first.group]

    def seen(self, words):
        return self.marks[self.find(words)[0].handle]

    def mark(self, answers, tick=None, **fields):
        """Gives the messages of any clashes."""
        answers = self.find(answers) if isinstance(answers, str) else answers
        before = self.marks[answers[0].handle]
        if tick:
            fields.setdefault("fixed", None)
            fields["items"] = tuple(sorted(set(before.items) ^ {self.items[tick - 1].id}))
        after = replace(before, **fields)
        versions = {answer.handle: answer.version for answer in answers}
        self.marks |= dict.fromkeys(versions, after)
        clashes = change_marks(self.course, self.who, self.queue.question, versions, before, after)
        return [clash.message for clash in clashes]

    def edit(self, number, **fields):
        before = self.items[number - 1]
        self.items[number - 1] = after = replace(before, **fields)
        change_item(self.course, self.who, self.queue.question, before, after)

    def add(self, item):
        self.items.append(item)
        change_item(self.course, self.who, self.queue.question, None, item)
