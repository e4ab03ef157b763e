"""The course server: from Submit to a stored grade, a rush at the deadline, and its other calls."""

import contextlib
import sqlite3
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from benchmarks.course import without_pictures, work_of
from benchmarks.timing import (
    BIN,
    against,
    confirm,
    run,
    seconds_of,
    shown,
    side_by_side,
    sized,
    surviving,
    table,
    totals,
    typical,
)
from fairmark.authoring.known_answers import simulated
from fairmark.authoring.loading import assignment_names, load_assignment
from fairmark.bridge.config import load_course
from fairmark.files.writing import write_files
from fairmark.model.course_messages import Delivery, Named, Offer, Welcome, Work
from fairmark.services.demo.folder import copy_course
from fairmark.services.enrolment import enrolment_at
from fairmark.services.enrolment.by_server import ServerEnrolment
from fairmark.services.join_server import Joined, JoinLink, join
from fairmark.services.submit import awaited_verdict, submit

NAME = "1-one-step"
RUSH, PER_SECOND = sized(1000, 5), 1000 / 60
_PATIENCE_SECONDS = 900
_NBGRADER_CONFIG = """
c.CourseDirectory.course_id = "c"
c.Exchange.root = "exchange"
c.Exchange.cache = "cache"
"""


class Server:
    """`fairmark serve` on loopback, on a copy of our course."""

    def __init__(self, root: Path, process: psutil.Popen) -> None:
        self.root, self.process = root, process
        self.url = process.stdout.readline().split()[-1]
        self.assignment = load_assignment(course := load_course(root), NAME)
        self._gradebook = course.sqlite_file

    def invite(self, people: list[str], *options: str) -> dict[str, str]:
        lines = run(self.root, "fairmark", "invite", *people, "--url", self.url, *options).output
        return dict(line.split() for line in lines.splitlines())

    def wait_for(self, pattern: str, students: int, pause: float) -> None:
        """Waits until the gradebook holds a score for so many students of such a name."""
        query = "SELECT count(*) FROM fairmark_attempt WHERE student LIKE ? AND score IS NOT NULL"
        deadline = time.monotonic() + _PATIENCE_SECONDS
        with contextlib.closing(sqlite3.connect(self._gradebook, timeout=60)) as gradebook:
            while gradebook.execute(query, [pattern]).fetchall()[0][0] < students:
                confirm(time.monotonic() < deadline, True, "The number of grades")
                time.sleep(pause)

    def megabytes(self) -> tuple[float, float]:
        """Returns the memory of the server, and that of its graders with it."""
        sizes = []
        for process in (self.process, *self.process.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                sizes.append(process.memory_info().rss / 2**20)
        return sizes[0], sum(sizes)


def _timed_quizzes(root: Path) -> list[str]:
    course = load_course(root)
    return [name for name in assignment_names(course) if course.rules(name).minutes][:1]


@contextlib.contextmanager
def _serving(root: Path) -> Iterator[Server]:
    copy_course(load_course(Path(__file__).parent), root)
    for name in (NAME, *_timed_quizzes(root)):
        run(root, "fairmark", "release", name)
    command = [BIN / "fairmark", "serve", "--port=0"]
    with psutil.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(root, process)
        finally:
            process.terminate()


def _nbgrader(parent: Path, server: Server) -> float:
    """It only runs the notebook, since it has no way to run our hidden checks."""
    root, assignment = parent / "nbgrader-exchange", server.assignment
    blank = simulated(assignment, "instructor", base="blank").files
    write_files(root / "source" / NAME, without_pictures({**assignment.files, **blank}))
    (root / "exchange").mkdir(mode=0o777)
    (root / "nbgrader_config.py").write_text(_NBGRADER_CONFIG)
    for step in ("generate_assignment", "release_assignment", "fetch_assignment"):
        run(root, "nbgrader", step, NAME)
    write_files(root / NAME, without_pictures(work_of(assignment, "one0")))
    steps = (["submit"], ["collect", "--update"], ["autograde", "--force"])
    return typical(lambda: sum(run(root, "nbgrader", *step, NAME).seconds for step in steps))


def _to_stored_grade(server: Server, prefix: str, hand_in: Callable[[Path], object]) -> float:
    """Returns the median over students who come one at a time. The first warms the graders."""
    times = []
    for student, link in server.invite(
        [f"{prefix}{number}" for number in range(sized(8, 2))]
    ).items():
        home = server.root.parent / "laptops" / student
        write_files(home / NAME, {**server.assignment.files, **work_of(server.assignment, student)})
        join(home, link)
        began = time.perf_counter()
        (submitting := threading.Thread(target=hand_in, args=[home])).start()
        server.wait_for(student, 1, pause=0.005)
        times.append(time.perf_counter() - began)
        submitting.join()
        awaited_verdict(enrolment_at(home), NAME)
    return statistics.median(times[1:])


def _joined(link: str) -> Joined:
    address, _, token = link.partition("/join#")
    return Joined(Path(), JoinLink(address, token))


def _hand_in(link: str, files: dict[str, bytes], when: float) -> float:
    """Makes the calls of Submit, and returns the time from `when` to the receipt."""
    joined = _joined(link)
    joined.call("assignments/offer", Named(NAME), Offer)
    joined.call("welcome", None, Welcome)
    joined.call("assignments/submit", Work(NAME, files), Delivery)
    seconds = time.perf_counter() - when
    awaited_verdict(ServerEnrolment(joined), NAME)
    return seconds


def _rush(server: Server, size: int) -> Iterator[list[str]]:
    assignment, links = server.assignment, server.invite([f"rush{n}" for n in range(size)])
    work = {student: {**assignment.files, **work_of(assignment, student)} for student in links}
    receipts, memory, cpu = [], [], sum(server.process.cpu_times()[:2])
    began = time.perf_counter()
    with ThreadPoolExecutor(200) as students:
        for number, (student, link) in enumerate(links.items()):
            when = began + number / PER_SECOND
            time.sleep(max(0, when - time.perf_counter()))
            receipts.append(students.submit(_hand_in, link, work[student], when))
            memory += [server.megabytes()] if number == size // 5 else []
        memory.append(server.megabytes())
    server.wait_for("rush%", size, pause=0.5)
    ended, cpu = time.perf_counter() - began, sum(server.process.cpu_times()[:2]) - cpu
    memory.append(server.megabytes())
    _confirm_marks(server, list(links))
    seconds = sorted(receipt.result() for receipt in receipts)
    yield ["Receipts, and stored grades", f"{size:,} of {size:,}"]
    yield ["A receipt: median", shown(statistics.median(seconds))]
    yield ["A receipt: 99th percentile", shown(seconds[int(0.99 * size)])]
    yield ["From the first Submit to the last grade", shown(ended)]
    yield ["CPU time of the server's own process, for each student", shown(cpu / size)]
    for what, index in (("the server", 0), ("it and its graders", 1)):
        sizes = ", ".join(f"{sample[index]:.0f}" for sample in memory)
        yield [f"Memory of {what}: a fifth in, at the deadline, at the end", f"{sizes} MB"]


def _confirm_marks(server: Server, students: list[str]) -> None:
    """Holds the marks to those that `fairmark grade` gives when it starts afresh."""
    found = totals(server.root, NAME)
    run(server.root, "fairmark", "grade", NAME, "--force")
    confirm(found, totals(server.root, NAME), "A mark")
    confirm([student for student in students if found[student] is None], [], "A mark")


def _other_calls(server: Server, student: str) -> Iterator[tuple[str, float]]:
    """Each is a median of three, by a student who has handed in, or by a marker."""
    link = server.invite([student])[student]
    files = {**server.assignment.files, **work_of(server.assignment, student)}
    _hand_in(link, files, 0)
    run(server.root, "fairmark", "feedback", NAME, "--now", "--student", student)
    uploaded = Work(NAME, work_of(server.assignment, student))
    calls: dict[str, object] = {"assignments/list": None, "page/list": None}
    named = "assignments/fetch", "page/download", "assignments/feedback", "regrades/list"
    calls |= dict.fromkeys(named, Named(NAME)) | {"page/review": uploaded}
    for quiz in _timed_quizzes(server.root):
        calls |= {"quiz/start": Named(quiz), "quiz/save": {"name": quiz, "answers": {}}}
    for path, request in calls.items():
        yield f"`{path}`", typical(seconds_of, _joined(link).call, path, request, object)
    marker = _joined(server.invite([f"marker-{student}"], "--role=marker")[f"marker-{student}"])
    yield "`marking/open`", typical(seconds_of, marker.call, "marking/open", {}, object)


def main(parent: Path) -> None:
    with _serving(parent / "served") as server:
        theirs = _nbgrader(parent, server)
        ways: dict[str, Callable[[Path], object]] = {
            "the Submit button's call": lambda home: submit(enrolment_at(home), NAME),
            "`fairmark submit`": lambda home: run(home, "fairmark", "submit", NAME),
        }
        rows = (
            [way, *against(_to_stored_grade(server, f"way{number}-", hand_in), theirs)]
            for number, (way, hand_in) in enumerate(ways.items())
        )
        header = ["From", "Fairmark", "`nbgrader submit`, `collect`, `autograde`", "Ratio"]
        table(f"To a stored grade for `{NAME}`", header, rows)
        few = []
        with surviving("the server's calls"):
            few = list(_other_calls(server, "early"))
        title = f"{RUSH:,} students submit in {RUSH / PER_SECOND:.0f} seconds"
        table(title, ["Measure", "Result"], _rush(server, RUSH))
        sizes = {"Before the rush": few, "After it": _other_calls(server, "late")}
        side_by_side("The server's other calls", sizes)
