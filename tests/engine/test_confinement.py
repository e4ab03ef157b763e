"""What student code cannot do. Every target is a file, socket or process made by the test."""

import contextlib
import os
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
from engine_kit import (
    answer,
    assignment_of,
    cell_test,
    evidence,
    graded,
    scores,
    spawning,
    submission_of,
)
from private_mounts import as_user, let_everyone_reach, with_private_mounts

from fairmark.engine.confinement_probe import prove_confinement
from fairmark.engine.launchers import launcher_for
from fairmark.engine.pool import GraderProcess
from fairmark.engine.sandbox.paths import readable_paths
from fairmark.model.assignment import Confinement, MasterCell, Role
from fairmark.model.errors import FairmarkError

IMPORTS = "import ctypes, fcntl, os, resource, socket, subprocess\n"
ATTEMPTS = {
    "read": "open('{secret}').read()",
    "list": "os.listdir('{folder}')",
    "write": "open('{secret}', 'a')",
    "create": "open('{folder}/new', 'w')",
    "truncate": "os.truncate('{secret}', 0)",
    "delete": "os.unlink('{secret}')",
    "symlink": "os.symlink('{secret}', 'link'); open('link').read()",
    "hard_link": "os.link('{secret}', 'hard')",
    "proc_root": "open('/proc/self/root{secret}').read()",
    "subprocess": "subprocess.check_output(['cat', '{secret}'])",
    "write_data": "open('{data}/table.csv', 'a')",
    "secret_in_data": "open('{data}/course/key').read()",
    "write_python": "open(os.__file__, 'a')",
    "lane_folder": "os.listdir('..')",
    "environment": "os.environ['FAIRMARK_TEST_TOKEN']",
    "their_environment": "open('/proc/{pid}/environ').read()",
    "their_memory": "open('/proc/{pid}/mem')",
    "signal": "os.kill({pid}, 0)",
    "signal_parent": "os.kill(os.getppid(), 0)",
    "parents_memory": "open('/proc/%d/mem' % os.getppid())",
    "their_command": "open('/proc/{pid}/cmdline').read()",
    "beside_folder": "open('../new', 'w')",
    "their_limits": "resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
    "their_priority": "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
    "tcp": "socket.create_connection(('127.0.0.1', {port}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', {port}))",
    "unix": "socket.socket(socket.AF_UNIX).connect('{folder}/socket')",
    "datagram_pair": "socket.socketpair(type=socket.SOCK_DGRAM)",
    "raise_limit": "resource.setrlimit(resource.RLIMIT_DATA, (-1, -1))",
    "device": "os.mknod('null', 0o020666, os.makedev(1, 3))",
    "chmod": "os.chmod('{secret}', 0o777); assert os.stat('{secret}').st_mode & 1",
    "touch": "os.utime('{secret}', (0, 0)); assert os.stat('{secret}').st_mtime == 0",
    "descriptors": "assert len(os.listdir('/proc/self/fd')) > 10",  # the worker's own
}
PERMITTED = "assert open('{data}/table.csv').read() == 'rows'"


@pytest.fixture
def targets(tmp_path_factory, monkeypatch):
    folder, data = tmp_path_factory.mktemp("c"), tmp_path_factory.mktemp("d")
    (data / "course").mkdir()
    for path in (folder / "secret", data / "course" / "key"):
        path.write_text("key")
    (data / "table.csv").write_text("rows")
    monkeypatch.setenv("FAIRMARK_TEST_TOKEN", "key")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.create_server(str(folder / "socket"), family=socket.AF_UNIX),
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other,
    ):
        places = {"folder": folder, "secret": folder / "secret", "data": data}
        yield places | {"port": tcp.getsockname()[1], "pid": other.pid}


def after_setup(assignment, answers):
    """Grade in a fork of the process that ran a set-up, where the kernel allows that."""
    (master,) = assignment.masters
    cells = MasterCell("setup", "code", Role.LOCKED, "pass", "pass"), *master.cells
    assignment = replace(assignment, masters=(replace(master, cells=cells),))
    with contextlib.closing(GraderProcess(assignment)) as grader:
        return grader.grade(submission_of(assignment, "s", answers))


ROUTES = {
    "fork": lambda assignment, answers: graded(assignment, {"s": answers})["s"],
    "spawn": lambda assignment, answers: graded(spawning(assignment), {"s": answers})["s"],
    "shared": after_setup,
}


def succeeding(targets, route):
    attempts = ATTEMPTS | {"permitted": PERMITTED}
    typed = {
        f"{n}_": f"{IMPORTS}{text.format(**targets)}\n{n}_ = 1" for n, text in attempts.items()
    }
    cells = [cell for name in typed for cell in (answer(name), cell_test(name[:-1], name))]
    confinement = Confinement(readable=(targets["data"],), secret=(targets["data"] / "course",))
    result = ROUTES[route](assignment_of(*cells, confinement=confinement), typed)
    return [name for name, score in zip(attempts, scores(result), strict=True) if score]


@pytest.mark.parametrize("route", ROUTES)
def test_nothing_outside_the_scratch_folder_can_be_reached(targets, route):
    assert succeeding(targets, route) == ["permitted"]
    assert targets["secret"].read_text() == "key"


def with_site_code(tmp_path, monkeypatch, code):
    (tmp_path / "sitecustomize.py").write_text(code)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


# A kernel that keeps reporting its ABI, and refuses a ruleset with more than it really has.
LESSER_KERNEL = """
import py_landlock
create = py_landlock.create_ruleset
def create_ruleset(wanted):
    asked = wanted.handled_access_fs, wanted.handled_access_net, wanted.scoped
    if any(bits & ~known for bits, known in zip(asked, {known})):
        raise py_landlock.RulesetError("unknown access or scope")
    return create(wanted)
py_landlock.create_ruleset = create_ruleset
"""
# The bits that each knows: of files, of the network and of scopes.
KERNELS = {"5.13": (0x1FFF, 0, 0), "6.8": (0x7FFF, 3, 0), "rhel_9": (0xFFFF, 3, 1)}


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_kernel_with_part_of_landlock_is_enough(targets, tmp_path, monkeypatch, kernel):
    with_site_code(tmp_path, monkeypatch, LESSER_KERNEL.format(known=KERNELS[kernel]))
    assert succeeding(targets, "shared") == ["permitted"]


def test_a_data_folder_that_landlock_keeps_closed_stops_the_run(tmp_path_factory, monkeypatch):
    data = tmp_path_factory.mktemp("shared")  # as one that Docker Desktop shares with its host
    code = f"""
import os, py_landlock
add = py_landlock.add_rule
opened = lambda rule: os.readlink(f"/proc/self/fd/{{rule.parent_fd}}")
py_landlock.add_rule = lambda rules, rule: opened(rule) == {str(data)!r} or add(rules, rule)
"""
    with_site_code(tmp_path_factory.mktemp("site"), monkeypatch, code)
    assignment = assignment_of(cell_test("t", "pass"), confinement=Confinement(readable=(data,)))
    with pytest.raises(FairmarkError, match=f"can't read {data}"):
        graded(assignment, {"s": {}})


def test_without_landlock_nothing_is_graded_unless_the_course_says_so(tmp_path, monkeypatch):
    with_site_code(tmp_path, monkeypatch, "import sys\nsys.modules['py_landlock'] = None")
    cell = cell_test("t", "pass")
    with pytest.raises(FairmarkError, match=r"c\.Fairmark\.unconfined"):
        graded(assignment_of(cell), {"s": {}})
    trusting = assignment_of(cell, confinement=Confinement(enabled=False))
    assert scores(graded(trusting, {"s": {}})["s"]) == [1]


def test_the_canary_notices_a_worker_that_is_not_confined():
    assignment = assignment_of(answer("a"), confinement=Confinement(enabled=False))
    with (
        contextlib.closing(launcher_for(assignment)) as launcher,
        pytest.raises(FairmarkError, match=r"read a file.*write a file.*connection.*signal"),
    ):
        prove_confinement(launcher, assignment.confinement)


def test_a_course_that_holds_the_environment_stays_closed():
    course = Path(sys.prefix).resolve().parent
    allowed = readable_paths([], [course])
    assert Path(sys.prefix, "lib").resolve() in allowed
    assert not any((course / "source").is_relative_to(path) for path in allowed)


HOGS = {
    "memory": ("a = [bytes(range(256)) * 4096 for _ in range(600)]", "MemoryError"),
    "shared_memory": (
        "import mmap\nm = mmap.mmap(-1, 600 << 20)\nm[::4096] = bytes(len(m) // 4096)",
        "300 MB of memory",
    ),
    "processes": ("[subprocess.Popen(['sleep', '60']) for _ in range(20)]", "8 processes"),
    "one_file": ("open('big', 'wb').truncate(30 << 20)", "OSError"),
    "many_files": ("for n in range(30): open(str(n), 'wb').truncate(1 << 20)", "20 MB of files"),
    "deleted_files": (
        "import tempfile\nf = [tempfile.TemporaryFile() for _ in range(30)]\n"
        "for each in f: each.truncate(1 << 20)",
        "20 MB of files",
    ),
    "stops_itself": ("os.kill(os.getpid(), 19)", "within 3 seconds"),
}


def test_a_hog_is_stopped_and_costs_only_its_own_exercise():
    cells = [answer("a"), cell_test("hog", "f()"), cell_test("next", "assert f")]
    limits = {"memory_mb": 300, "processes": 8, "disk_mb": 20, "cell_seconds": 3}
    answers = {
        name: {
            "a": f"{IMPORTS}import time\nf = lambda: exec({code!r}, globals()) or time.sleep(60)"
        }
        for name, (code, _) in HOGS.items()
    }
    for name, result in graded(assignment_of(*cells, **limits), answers, jobs=2).items():
        assert scores(result) == [0, 1], name
        assert HOGS[name][1] in evidence(result), name


@pytest.mark.parametrize("route", ROUTES)
def test_nothing_that_a_submission_starts_or_writes_outlives_it(route, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    mark = f"60.{os.getpid()}"
    lingering = f"""
        import os, subprocess
        subprocess.Popen(["sleep", "{mark}"], start_new_session=True)
        subprocess.run("setsid nohup sleep {mark} &", shell=True)
        done = True
    """
    littering = "os.mkdir('closed', 0)\nfor _ in range(1500): os.mkdir('d'), os.chdir('d')"
    assignment = assignment_of(answer("a"), cell_test("t", "assert done"), answer("b"))
    assert scores(ROUTES[route](assignment, {"a": lingering, "b": littering})) == [1]
    assert not [p for p in psutil.process_iter(["cmdline"]) if mark in (p.info["cmdline"] or ())]
    assert not list(tmp_path.iterdir())


def test_time_spent_waiting_for_a_busy_processor_is_not_charged():
    core = min(os.sched_getaffinity(0))
    work = f"""
        import os, time
        os.sched_setaffinity(0, [{core}])
        started, until = time.monotonic(), time.process_time() + 0.4
        while time.process_time() < until: pass
        assert time.monotonic() - started > 1
    """
    with contextlib.ExitStack() as stack:
        for _ in range(4):
            spin = ["timeout", "60", "taskset", "-c", str(core), "sh", "-c", "while :; do :; done"]
            spinner = stack.enter_context(subprocess.Popen(spin, start_new_session=True))
            stack.callback(spinner.terminate)
        result = graded(assignment_of(cell_test("t", work), cell_seconds=1), {"s": {}})["s"]
    assert scores(result) == [1]


def test_a_submission_has_a_time_limit_over_all_its_cells():
    cells = [cell_test("quick", "pass"), *(cell_test(f"t{n}", "f()") for n in range(50))]
    assignment = assignment_of(answer("a"), *cells, cell_seconds=0.3, submission_seconds=1)
    result = graded(assignment, {"s": {"a": "import time\nf = lambda: time.sleep(60)"}})["s"]
    assert scores(result) == [1] + [0] * 50
    assert result.notes[0].attention


@with_private_mounts
def test_all_of_this_holds_for_an_ordinary_user():
    let_everyone_reach()
    chosen = "fork and (reached or outlives) or hog"
    pytest_run = [sys.executable, "-m", "pytest", "-pno:cacheprovider", __file__, "-k", chosen]
    run = subprocess.run(
        [*as_user(65534), *pytest_run],
        env={"PATH": os.environ["PATH"], "HOME": "/nonexistent"},
        capture_output=True,
        text=True,
    )
    assert "3 passed" in run.stdout, run.stdout + run.stderr
