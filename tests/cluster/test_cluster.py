"""`fairmark grade --scheduler`, on real Dask processes."""

import glob
import os
import shutil
import signal
import socket
import subprocess
from itertools import islice

import dask.config
import pytest
from checked_course import (
    RIGHT,
    checked_course,
    finished,
    hand_in,
    mixed_class,
    processes_using,
    scores_in,
    start_grading,
    submissions_of,
    wait_until,
)
from distributed import Client
from engine_kit import outputs, scores
from loopback_cluster import Cluster, free_port
from notebook_cells import cell
from release_course import SOLVED, fairmark, graded, plain_course
from served_course import Served, submit_code

from fairmark.authoring.known_answers import simulated
from fairmark.authoring.loading import load_assignment
from fairmark.engine.cluster import dispatch
from fairmark.engine.pool import grade_all
from fairmark.model.errors import FairmarkError
from fairmark.services.grade.on_cluster import cluster_engine

SLOW = "import time\ntime.sleep(0.1)"
IMPATIENT = {"distributed.comm.timeouts.connect": "1s"}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.add_worker()
        cluster.add_worker()
        cluster.wait()
        yield cluster


@pytest.fixture
def course(tmp_path):
    return checked_course(tmp_path / "course")


def results_from(address, course, submissions, jobs=None):
    return cluster_engine(course, address)(load_assignment(course, "ps1"), submissions, jobs)


def grade_one(address, course, text=RIGHT):
    [result] = results_from(address, course, submissions_of(course, {"ada": text}))
    return result


def test_a_students_own_module_is_graded_on_a_worker(cluster, tmp_path):
    cells = [cell("from kit import double"), graded()]
    course = plain_course(tmp_path, cells, files={"source/ps1/kit.py": SOLVED})
    assignment = load_assignment(course, "ps1")
    work = [simulated(assignment, base, base=base) for base in ("solution", "blank")]
    results = results_from(cluster.address, course, work)
    assert {r.student: r.exercises[0].score for r in results} == {"solution": 2, "blank": 0}


def assert_tidy(cluster):
    """Nothing of any run is left on the workers or the scheduler."""

    def held(dask_scheduler):
        names = [*dask_scheduler.plugins, *dask_scheduler.worker_plugins]
        return [*dask_scheduler.tasks, *(name for name in names if "fairmark" in name)]

    wait_until(lambda: not cluster.graders())
    with Client(cluster.address, set_as_default=False) as client:
        wait_until(lambda: not client.run_on_scheduler(held))
    wait_until(lambda: len(processes_using(cluster.temporary)) == 1 + len(cluster.workers))


def test_results_equal_local_ones_though_workers_have_no_course(cluster, course):
    checks = course.checks("ps1") / "test_double.py"
    checks.write_text(checks.read_text().replace("def test_neg", "@pytest.mark.live\ndef test_neg"))
    answers, _ = mixed_class(30, "print('hello')")
    answers |= {"exits": "import os\nos._exit(0)", "blank": ""}
    submissions = submissions_of(course, answers)
    local = {r.student: r for r in grade_all(load_assignment(course, "ps1"), submissions, 1)}
    results = results_from(cluster.address, course, submissions)
    shutil.rmtree(course.root)
    remote = {result.student: result for result in islice(results, len(answers))}
    assert remote == local
    assert [scores(remote[student]) for student in ("s00", "s01", "exits")] == [[2], [1], [0]]
    assert len(cluster.graders()) == 2  # each was kept warm
    assert not list(cluster.temporary.rglob("answers.py"))
    assert list(results) == []
    assert_tidy(cluster)


def test_the_command_with_the_gradebook_on_postgresql(cluster, tmp_path, postgres_url):
    course = checked_course(tmp_path, f"c.CourseDirectory.db_url = {postgres_url!r}")
    answers, wanted = mixed_class(12)
    hand_in(course, answers)
    output = finished(start_grading(tmp_path, "--scheduler", cluster.address))
    assert "Graded 12 submissions" in output
    assert scores_in(tmp_path) == wanted
    assert "Nothing has changed" in fairmark(tmp_path, "grade", "ps1")


def test_few_submissions_are_under_way_at_once(cluster, course, monkeypatch):
    def taken_for_one_result(jobs=None):
        waiting = iter(submissions)
        next(results_from(cluster.address, course, waiting, jobs))
        return len(submissions) - len(list(waiting))

    submissions = submissions_of(course, {"ada": RIGHT}) * 100
    assert (taken_for_one_result(), taken_for_one_result(jobs=3)) == (16, 3)
    monkeypatch.setattr(dispatch, "_MOST_BYTES", 1)
    assert taken_for_one_result() == 1
    assert_tidy(cluster)


def test_a_command_that_is_killed_leaves_nothing_on_the_cluster(cluster, course):
    hand_in(course, mixed_class(4, "import time\ntime.sleep(25)")[0])
    with start_grading(course.root, "--scheduler", cluster.address) as grading:
        try:
            wait_until(lambda: glob.glob(f"{cluster.temporary}/fairmark-*/setup*/work"))
        finally:
            grading.kill()
    assert_tidy(cluster)


def test_what_a_worker_lacks_is_an_error_and_not_a_zero(cluster, tmp_path, monkeypatch):
    def refused(course, change, words):
        results = results_from(cluster.address, course, submissions_of(course, {"ada": RIGHT}))
        change()
        with pytest.raises(FairmarkError, match=f"The worker tcp://127.0.0.1.*{words}"):
            list(results)

    data = tmp_path / "data"
    data.mkdir()
    (data / "rows.csv").write_text("1,2")
    course = checked_course(tmp_path / "a", f"c.Fairmark.data_folders = [{str(data)!r}]")
    refused(course, (data / "rows.csv").unlink, "rows.csv.*is missing")
    refused(course, data.rmdir, "data_folders lists .* not there")
    (tmp_path / "only_here.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    refused(checked_course(tmp_path / "b", setup="import only_here"), list, "import only_here")


def test_losing_workers_loses_nothing(tmp_path, course):
    answers, wanted = mixed_class(40, SLOW)
    with Cluster(tmp_path / "cluster") as cluster:
        first, second = cluster.add_worker(), cluster.add_worker()
        cluster.wait()
        results = results_from(cluster.address, course, submissions_of(course, answers))
        found = list(islice(results, 8))
        first.kill()
        found += islice(results, 8)
        os.killpg(second.pid, signal.SIGTERM)  # as a batch system ends a job
        cluster.add_worker(threads=2)
        found += results
        assert sorted((r.student, *scores(r)) for r in found) == sorted(wanted.items())
        wait_until(lambda: not cluster.graders())


def test_faults_of_the_cluster_are_put_into_words(tmp_path, course):
    with Cluster(tmp_path / "cluster") as cluster:
        cluster.wait()
        with (
            dask.config.set({"distributed.scheduler.no-workers-timeout": "1s"}),
            pytest.raises(FairmarkError, match="no running worker for 1 seconds"),
        ):
            grade_one(cluster.address, course)

        (record := tmp_path / "old" / "fairmark-0.0.1.dist-info").mkdir(parents=True)
        (record / "METADATA").write_text("Name: fairmark\nVersion: 0.0.1\n")
        outdated = cluster.add_worker(PYTHONPATH=str(record.parent))
        with pytest.raises(FairmarkError, match=r"It has Fairmark 0\.0\.1, and you have"):
            grade_one(cluster.address, course)
        outdated.kill()

        (tmp_path / "none").mkdir()
        (tmp_path / "none" / "fairmark.py").write_text("raise ModuleNotFoundError('fairmark')")
        without = cluster.add_worker(PYTHONPATH=str(tmp_path / "none"))
        cluster.wait()
        with pytest.raises(FairmarkError, match=r"can't load Fairmark.*fairmark\[cluster\]=="):
            grade_one(cluster.address, course)
        without.kill()


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "freezes"])
def test_a_scheduler_that_is_lost_stops_the_run(tmp_path, course, ending):
    answers, wanted = mixed_class(25, SLOW)
    hand_in(course, answers)
    with Cluster(tmp_path / "cluster") as cluster:
        cluster.add_worker()
        cluster.wait()
        timeout = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "3s"}
        grading = start_grading(course.root, "--scheduler", cluster.address, **timeout)
        wait_until(lambda: any(course.root.glob("autograded/*")) or grading.poll())
        cluster.scheduler.send_signal(ending)
        assert "was lost" in finished(grading, status=1)
        cluster.scheduler.kill()
        wait_until(lambda: not cluster.graders())
    fairmark(course.root, "grade", "ps1", "--jobs", 1)
    assert scores_in(course.root) == wanted


def test_an_address_where_no_scheduler_answers(course):
    with socket.create_server(("127.0.0.1", 0)) as silent, dask.config.set(IMPATIENT):
        ports = (free_port(), silent.getsockname()[1], "port")
        for address in (f"tcp://127.0.0.1:{port}" for port in ports):
            with pytest.raises(FairmarkError, match=f"{address} can't be reached"):
                grade_one(address, course)


def test_without_dask_the_extra_is_named(course, monkeypatch):
    monkeypatch.setattr("fairmark.services.grade.on_cluster.find_spec", lambda name: None)
    output = fairmark(course.root, "grade", "ps1", "--scheduler", "127.0.0.1:1", fails=True)
    assert "fairmark[cluster]" in output


PRYING = """
import socket
def works(action):
    try:
        action()
    except OSError:
        return False
    return True
print([path for path in {paths} if works(lambda: open(path).close())],
      works(lambda: socket.create_connection(("127.0.0.1", {port}))),
      works(lambda: open("../course{checks}").close()))
"""


def test_with_tls_student_code_reaches_no_key_log_spill_check_or_scheduler(tmp_path):
    """All of Dask's files lie in a data folder here, as they might under /usr."""
    data = tmp_path / "data"
    (data / "settings").mkdir(parents=True)
    key, cert = data / "key.pem", data / "cert.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test".split()  # noqa: SIM905
    subprocess.run([*request, "-keyout", key, "-out", cert], check=True, capture_output=True)
    roles = {
        role: {"key": str(key), "cert": str(cert)} for role in ("client", "scheduler", "worker")
    }
    comm = {"require-encryption": True, "tls": {"ca-file": str(cert), **roles}}
    settings = data / "settings" / "dask.yaml"
    settings.write_text(str({"distributed": {"comm": comm}}))
    (data / "rows.csv").touch()
    config = f"c.Fairmark.data_folders = [{str(data)!r}]\nc.CourseDirectory.ignore = ['cluster']"
    course = checked_course(tmp_path / "course", config)
    with Cluster(data / "cluster", "tls", DASK_CONFIG=str(settings.parent)) as cluster:
        cluster.add_worker()
        cluster.wait()
        spilled = next((cluster.folder / "spilled").glob("*/worker-*/")) / "spilled"
        spilled.touch()
        paths = [data / "rows.csv", key, settings, spilled, cluster.folder / "worker0.log"]
        prying = PRYING.format(
            paths=list(map(str, paths)),
            port=cluster.address.rpartition(":")[2],
            checks=course.checks("ps1") / "test_double.py",
        )
        with pytest.raises(FairmarkError, match="can't be reached"), dask.config.set(IMPATIENT):
            grade_one(cluster.address, course)  # without the client's key
        with dask.config.set(
            dask.config.merge(dask.config.config, {"distributed": {"comm": comm}})
        ):
            result = grade_one(cluster.address, course, prying + RIGHT)
        assert scores(result) == [2]
        [printed] = (o["text"] for cell in outputs(result, "p").values() for o in cell)
        assert printed == f"{[str(data / 'rows.csv')]} False False\n"
        assert "NEGATIVE" not in cluster.log("worker0") + cluster.log("scheduler")


def test_the_course_server_grades_on_the_cluster(cluster, course):
    fairmark(course.root, "release", "ps1")
    with Served(course.root, "--scheduler", cluster.address) as served:
        submit_code(served.join("ada"), RIGHT)
        assert [attempt.score for attempt in served.graded("ps1", "ada")] == [2]
        assert cluster.graders()
    wait_until(lambda: not cluster.graders())
