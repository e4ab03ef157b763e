"""A worker forked from a shared set-up is as one that ran the set-up itself."""

import contextlib
import functools
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest
from checked_course import processes_using, wait_until
from engine_kit import answer, assignment_of, cell_test, outputs, scores, submission_of

from fairmark.engine.launchers import launcher_for
from fairmark.engine.pool import GraderProcess
from fairmark.model.assignment import PARAMETERS_TAG, Confinement, MasterCell, Role
from fairmark.notebook.variants import parameters_of, personalise, token_of
from fairmark.notebook.write_released import notebook_bytes

IMPORTS = """
import asyncio, datetime, fcntl, gc, mmap, os, pathlib, random, signal, subprocess, sys, threading
import time, uuid, numpy as np
"""
GIVEN = {
    "rows.txt": b"a\nb\nc\n",
    "kit.py": b"items, here = [], __file__",
    "dated.py": b"import datetime\nday = datetime.date.today()",
}
DOOMED = "doomed = True"
OWN = {"work.ipynb": b"{}", "mine.py": b"x = 1"}
# A set-up, and a later cell that shows and changes what it left.
SHARED = {
    "objects": ("import kit\na = np.zeros(2)", "a += 1\nkit.items.append(1)\na, kit.items"),
    "seeded": ("random.seed(5), np.random.seed(5)", "random.random(), np.random.rand()"),
    "unseeded": (
        "rng = np.random.default_rng()\nrng.random(), random.random(), np.random.rand()",
        "rng.random(), np.random.default_rng().random(), random.random(), np.random.rand()",
    ),
    "prints": ("print(1)\n!echo 2\ndisplay(3)\n4", "!echo 5\nIn[1:-1], Out, _"),
    "writes": (
        "os.makedirs('d/e'), os.symlink('d/f', 'link'), open('d/f', 'w').write('x')",
        "open('link', 'a').write('y')\nopen('d/f').read(), os.listdir('d/e'), os.stat('d/f')[0]",
    ),
    "replaces": ("os.rename('rows.txt', 'moved')", "open('new', 'x'), sorted(os.listdir())"),
    "reading": ("f = open('rows.txt', 'rb', 0)\nf.read(2)", "f.read(2)"),
    "reading_outside": ("f = open(os.__file__, 'rb', 0)\nf.read(9)", "f.read(9)"),
    "reading_what_changes": (
        "f = open('rows.txt', 'rb', 0)",
        "open('rows.txt', 'a').write('d')\nf.read()",
    ),
    "lazy_arrays": ("np.savez('z', a=[1, 2])\nz = np.load('z.npz')", "z['a']"),
    "path": (
        "import kit\nhere = pathlib.Path.cwd()",
        "here == _dh[0] == here.home(), (here / 'mine.py').read_text(), open(kit.here).read()",
    ),
    "moves": ("os.mkdir('d'), os.chdir('d')", "open('f', 'x'), sorted(os.listdir('..'))"),
    "leaves": ("os.chdir(sys.base_prefix + '/lib')", "os.getcwd()"),
    "finished_thread": (
        "t = threading.Thread()\nt.start()\nwhile os.listdir('/proc/self/task')[1:]: pass",
        "t.is_alive()",
    ),
    "finished_process": ("code = subprocess.call('true')", "code, subprocess.call('false')"),
    "settings": (
        "gc.disable(), signal.signal(2, print), os.umask(0o77)\nos.environ['HOME'] = '/'",
        "gc.isenabled(), signal.getsignal(2), os.umask(0), os.environ['HOME']",
    ),
    "clock_for_later": ("from time import time as clock", "clock() <= time.time(), time.time"),
    "temporary": ("import tempfile\nd = tempfile.mkdtemp()", "os.listdir(d), os.rmdir(d)"),
    "library_job": ("import joblib\ndone = joblib.Parallel()([(abs, [-1], {})])", "done"),
    "own_process": ("pass", "open('/proc/self/stat').read().split()[0] == str(os.getpid())"),
}
NOT_SHARED = {
    "thread": (
        "t = threading.Timer(60, print)\nt.start()",
        "t.is_alive(), threading.active_count()",
    ),
    "process": ("p = subprocess.Popen(['sleep', '60'])", "p.poll()"),
    "orphan": ("os.system('sleep 60 &')", "1"),
    "writing": ("f = open('log', 'w')", "f.write('x'), f.close(), open('log').read()"),
    "one_offset": ("a = os.open('rows.txt', 0)\nb = os.dup(a)\n0", "os.read(a, 2), os.read(b, 2)"),
    "lock": ("f = open('rows.txt')\nfcntl.flock(f, 2)", "fcntl.flock(open('rows.txt'), 6)"),
    "pipe": ("r, w = os.pipe()\nos.write(w, b'ab')", "os.read(r, 1)"),
    "named_pipe": ("os.mkfifo('p')", "os.stat('p')[0]"),
    "hard_link": ("os.link('rows.txt', 'too')", "open('too', 'w'), open('rows.txt').read()"),
    "redirected": ("os.dup2(1, 2)", "os.system('echo a >&2')"),
    "shared_memory": ("m = mmap.mmap(-1, 1)", "m[0] += 1\nm[0]"),
    "mapped_file": ("m = np.memmap('rows.txt')", "m[0] += 1\nopen('rows.txt').read()"),
    "event_loop": ("await asyncio.sleep(0)", "await asyncio.sleep(0, 1)"),
    "alarm": ("signal.alarm(60)", "signal.alarm(0) > 0"),
    "entropy": ("key = uuid.uuid4()", "key.version"),
    "reseeded": ("random.seed()", "1"),
    "own_generator": ("rng = random.Random()", "1"),
    "clock": ("began = time.time()", "1"),
    "date": ("began = datetime.datetime.now()", "1"),
    "date_in_module": ("import dated", "1"),
    "process_id": ("pid = os.getpid()", "pid == os.getpid()"),
    "process_handle": ("import psutil\nme = psutil.Process()", "me.pid == os.getpid()"),
    "students_module": ("from mine import x", "x"),
    "students_file": ("size = os.path.getsize('work.ipynb')", "size"),
    "students_file_moved": ("os.rename('mine.py', 'moved')", "open('moved').read()"),
    "beside_folder": ("open('../left', 'w').close()", "1"),
    "raises": ("x = 1 / 0", "x"),
}


def locked(name, source, role=Role.LOCKED, tags=()):
    return MasterCell(name, "code", role, source, source, tags=tags)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def launcher(data):
    sources = [setup for setup, _ in (SHARED | NOT_SHARED).values()]
    sources += [IMPORTS, DOOMED, reader_of(data)]
    cells = [locked(f"c{number}", source) for number, source in enumerate(sources)]
    assignment = assignment_of(*cells, files=GIVEN, confinement=Confinement(readable=(data,)))
    with contextlib.closing(launcher_for(assignment, shares_setup=True)) as launcher:
        yield launcher


def reader_of(data):
    return f"text = open('{data}/table').read()"


def played(launcher, setup, later, *, shares=True):
    """Return what the cells showed, and how many had been run before the fork."""
    cells = [IMPORTS, setup]
    link = launcher.start(GIVEN | OWN, (), cells if shares else ())
    replies = [reply for reply, _ in link.inherited]
    replies += [link.ask("cell", text, False, None) for text in [*cells, later][len(replies) :]]
    return [reply.outputs for reply in replies], len(link.inherited)


@pytest.mark.parametrize("case", SHARED | NOT_SHARED)
def test_each_student_finds_what_they_would_have_alone(launcher, case):
    cells = (SHARED | NOT_SHARED)[case]
    alone, _ = played(launcher, *cells, shares=False)
    assert (b'"error"' in b"".join(alone)) == (case in ("lock", "beside_folder", "raises"))
    shown, inherited = zip(*(played(launcher, *cells) for _ in range(3)), strict=True)
    assert list(shown) == [alone] * 3
    assert inherited[-1] == (2 if case in SHARED else 1)


def test_a_change_in_a_data_folder_is_seen(launcher, data):
    def is_shared_with(text):
        shown, inherited = played(launcher, reader_of(data), "text")
        return text.encode() in shown[-1] and inherited == 2

    for text in ("old", "new"):
        (data / "table").write_text(text)
        wait_until(functools.partial(is_shared_with, text))


def test_a_set_up_that_was_killed_is_run_the_ordinary_way(launcher):
    cells = DOOMED, "1"
    played(launcher, *cells)
    link = launcher.start(GIVEN | OWN, (), [IMPORTS, cells[0]])
    holder = psutil.Process(link.ask("cell", "n = os.getppid()", False, "n").value)
    launcher.retire()
    holder.kill()
    assert played(launcher, *cells) == played(launcher, *cells, shares=False)


def test_a_killed_grader_leaves_no_fork_of_its_set_up(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    assignment = assignment_of(locked("setup", "import os"), answer("a"))
    work = submission_of(assignment, "s", {"a": "os.system('sleep 300 & touch begun; sleep 300')"})
    with contextlib.closing(GraderProcess(assignment)) as grader, ThreadPoolExecutor(1) as thread:
        thread.submit(grader.grade, work)
        wait_until(lambda: list(tmp_path.glob("*/setup*/work/begun")))
        grader.kill()
    wait_until(lambda: not (processes_using(tmp_path) or list(tmp_path.iterdir())))


def test_a_class_is_graded_as_on_the_ordinary_route():
    cells = [
        locked(
            "slow", "import os, kit, matplotlib.pyplot as plt\nplt.plot([1, 2]);\nprint('ready')"
        ),
        locked("open", "scale = 1\nrows = open('rows.txt')", Role.PLAIN),
        locked("numbers", "n = 0", tags=(PARAMETERS_TAG,)),
        locked("built", "kit.items.append(n * scale)"),
        answer("work"),
        cell_test("test", "print(kit.items, rows.readline())\nplt.plot(kit.items)\nassert scale"),
        locked("whose", "os.getcwd().endswith('/work')"),
    ]
    variants = {"n": tuple({"n": n} for n in range(50))}
    assignment = replace(assignment_of(*cells, files=GIVEN), variants=variants)
    students = {
        "plain": ({}, {}),
        "spoils": ({"work": "kit.items.clear(); open('rows.txt', 'w'); scale = 0"}, {}),
        "dies": ({"work": "os._exit(1)"}, {}),
        "edits": ({"open": "scale = 2\nrows = open('kit.py')"}, {}),
        "edits_too": ({"open": "scale = 0\nrows = open('kit.py')"}, {}),
        "shadows": ({}, {"kit/__init__.py": b"items = [7]"}),
        "shadows_too": ({}, {"kit/__init__.py": b"items = [8]"}),
        "plain_again": ({}, {}),
    }

    def submission(student):
        typed, files = students[student]
        token = token_of(assignment.name, student)
        master = personalise(assignment.masters[0], parameters_of(variants, token), token)
        edited = [replace(c, released=typed.get(c.id, c.released)) for c in master.cells]
        notebook = notebook_bytes(
            replace(master, cells=tuple(edited)), {"work": typed.get("work", "")}
        )
        return submission_of(assignment, student, {}, files | {"work.ipynb": notebook})

    def grade(shares):
        with contextlib.closing(GraderProcess(assignment, shares_setup=shares)) as grader:
            results = [grader.grade(submission(student)) for student in students]
        shown = [outputs(result) for result in results]
        forked = [cells.pop("whose")[0]["data"]["text/plain"] == "True" for cells in shown]
        return [replace(result, notebooks={}) for result in results], shown, forked

    *ordinary, never = grade(shares=False)
    results, shown, forked = grade(shares=True)
    assert [results, shown] == ordinary
    assert [scores(result) for result in results] == [[1], [0], [1], [1], [0], [1], [1], [1]]
    assert "image/png" in shown[-1]["slow"][-1]["data"]
    assert not any(never)
    assert forked == [True, True, True, False, True, False, False, True]
