"""Plain nbgrader courses get nbgrader's scores. Those below are what `nbgrader autograde` gave."""

import json
import shutil
from dataclasses import dataclass, field

import pytest
from notebook_cells import cell
from release_course import plain_course, write_notebook

from fairmark.authoring.loading import load_assignment
from fairmark.engine.pool import grade_all
from fairmark.model.submission import Submission
from fairmark.notebook.write_released import notebook_bytes

RIGHT, WRONG = "x = 1", "x = 2"
RUN = "import subprocess, sys, time\n"
SLEEP = "\ntime.sleep(0.5)"  # or nbgrader may move on before the other process's output arrives


def answer(source=RIGHT, name="a"):
    return cell(source, grade_id=name, solution=True)


def checked(name, source, tags=()):
    return cell(source, grade_id=name, tags=tags, grade=True, locked=True, points=1)


@dataclass
class Student:
    scores: list[float]
    answers: dict[str, str] = field(default_factory=dict)  # the others are the instructor's
    files: dict[str, str] = field(default_factory=dict)  # handed in beside the notebooks


@dataclass
class Case:
    notebooks: dict[str, list[dict]]
    students: list[Student]
    files: dict[str, str] = field(default_factory=dict)
    config: str = ""


FAILURES = {
    "child": f"{RUN}subprocess.run([sys.executable, '-c', f'assert {{x}} == 1']){SLEEP}",
    "system": f"import os\nos.system(f'[ {{x}} = 1 ] || echo no >&2'){SLEEP}",
    "fork": "import multiprocessing\ndef probe(): assert x == 1\n"
    f"p = multiprocessing.get_context('fork').Process(target=probe)\np.start(), p.join(){SLEEP}",
    "thread": "import threading\nt = threading.Thread(target=probe)\nt.start()\nt.join()",
    "bash": "%%bash -s $x\n[ $1 = 1 ] || echo wrong >&2",
    "warns": "import warnings\nif x != 1: warnings.warn('x is wrong')",
    "warns_again": "import warnings\nif x != 1: warnings.warn('x is wrong')",
    "callback": "call(lambda: x == 1 or print('no', file=sys.stderr));",
    "descriptor": f"if x != 1: os.write(2, b'no'){SLEEP}",
    "automagic": "timeit -q -n1 -r1 assert x == 1",
    "sympy": "import sympy\nsympy.Integer(x == 1)",
}
NO_FAILURES = {
    "shell_escape": "!echo no >&2",
    "cleared": "import IPython\nprint(1, file=sys.stderr)\nIPython.display.clear_output()",
    "ignored": "print('Harmless notice', file=sys.stderr)",
}
CALL = "\ncall = lambda f: f()"
READERS = {
    "numbered": "for i in (1, 2): assert x == int(open(f'answers/{i}.txt').read())",
    "joined": "import os\nassert x == int(open(os.path.join('.expected', 'x')).read())",
    "runner": f"{RUN}open('x.txt', 'w').write(str(x))\n"
    "assert not subprocess.run([sys.executable, '-m', 'unittest'], capture_output=True).returncode",
    "pytest": "!pytest -q\nassert _exit_code == 0",
    "shell": "%%bash -s $x\ngrep -q $1 keys/*",
    "opaque": "assert x == __import__('check' + 'er').WANTED",
}
UNIT_TEST = """import unittest
class X(unittest.TestCase):
    def test_x(self): assert open('x.txt').read() == '{}'
"""


def wanting(x):
    files = dict.fromkeys(["answers/1.txt", "answers/2.txt", ".expected/x", "keys/x"], str(x))
    return files | {"test_x.py": UNIT_TEST.format(x), "checker.py": f"WANTED = {x}"}


CASES = {
    "ways_of_failing": Case(
        {"p": [answer(RIGHT + CALL), *(checked(*t) for t in (FAILURES | NO_FAILURES).items())]},
        [Student([1] * 14), Student([0] * 11 + [1] * 3, {"a": WRONG + CALL})],
        config="c.IgnorePattern.enabled = True\nc.IgnorePattern.pattern = 'Harmless'",
    ),
    "instructors_files": Case(
        {"p": [answer(), *(checked(*test) for test in READERS.items())]},
        [Student([1] * 6), Student([0] * 6, {"a": WRONG}, wanting(2))],
        wanting(1),
    ),
    "secret_file_with_a_name_that_no_cell_shows": Case(
        {"p": [answer(), checked("t", "assert x == int(open('yek'[::-1]).read())")]},
        [Student([0], {"a": WRONG}, {"key": "2"})],
        {"key": "1"},
    ),
    "notebooks": Case(
        {
            "1-lib": [answer("def f(): return 1"), checked("lib", "assert f() == 1")],
            "2-use": [
                cell("%run 1-lib.ipynb"),
                answer("x = f()  # remark", "b"),
                checked("runs", "assert x == 1"),
                checked("reads", "assert '# ' + 'remark' in open('2-use.ipynb').read()"),
            ],
        },
        [Student([1, 1, 1]), Student([0, 0, 0], {"a": "def f(): return 2", "b": "x = f()"})],
    ),
    "skip_execution": Case(
        {"p": [answer(), cell(WRONG, tags=["skip-execution"]), checked("t", "assert x == 1")]},
        [Student([1])],
    ),
    "stubs_with_a_failing_import": Case(
        {
            "p": [
                cell("from google.colab import drive"),
                answer("x = None"),
                checked("right", "assert x == 1"),
                checked("wrong", "assert x == 2"),
                checked("undefined", "assert y"),
                checked("unwritten", "open('result.txt')"),
                checked("invalid", "assert x ==\n1"),
            ]
        },
        [Student([1, 0, 0, 0, 0], {"a": RIGHT})],
    ),
}


def graded(root, case):
    """Grade the case's students. The release holds every file, as nbgrader's own does."""
    files = {f"source/ps1/{name}": text for name, text in case.files.items()}
    course = plain_course(root, config=case.config, files=files)
    (root / "source/ps1/p.ipynb").unlink()
    shutil.copytree(root / "source", root / "release")
    for name, cells in case.notebooks.items():
        write_notebook(root / f"source/ps1/{name}.ipynb", cells)
    assignment = load_assignment(course, "ps1")
    submissions = []
    for number, student in enumerate(case.students):
        handed_in = {name: text.encode() for name, text in student.files.items()}
        for master in assignment.masters:
            solved = {c.grade_id: c.source for c in master.cells if c.grade_id in ("a", "b")}
            handed_in[f"{master.name}.ipynb"] = notebook_bytes(master, solved | student.answers)
        submissions.append(Submission(str(number), handed_in))
    return list(grade_all(assignment, submissions, jobs=1))


@pytest.mark.parametrize("name", CASES)
def test_scores_are_nbgraders(tmp_path, name):
    results = graded(tmp_path, CASES[name])
    assert [[e.score for e in result.exercises] for result in results] == [
        student.scores for student in CASES[name].students
    ]


def test_the_working_folder_holds_no_solution_or_hidden_test(tmp_path):
    hidden = "print('Check your solution')\n### BEGIN HIDDEN TESTS\n8675309\n### END HIDDEN TESTS"
    search = "import pathlib\nprint(*(p.read_text() for p in pathlib.Path().rglob('*.*')))"
    secrets = dict.fromkeys(["solution.py", "solution/a.txt", "answer_key.csv", ".env"], "8675309")
    cells = [answer("x = 8675309"), checked("t", hidden), checked("u", "open('data.txt')")]
    case = Case({"p": cells}, [Student([], {"a": search})], secrets | {"data.txt": "public"})
    [result] = graded(tmp_path, case)
    printed = json.loads(result.notebooks["p"])["cells"][0]["outputs"][0]["text"]
    assert "public" in printed
    assert "Check your solution" in printed
    assert "8675309" not in printed
