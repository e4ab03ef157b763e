"""Lets `pytest grader_tests` run hidden checks on the instructor's solutions.

Every pytest run in the environment loads this, so it imports little until it meets a course.
"""

import re
import sys
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from fairmark.engine.judge.fixtures import (
    SUBJECT,
    files,
    parameters,
    pytest_configure,
    pytest_pycollect_makeitem,
    solution,
    student,
)
from fairmark.model.errors import FairmarkError

if TYPE_CHECKING:
    from fairmark.engine.solution_worker import SolutionWorker

__all__ = [
    "files",
    "parameters",
    "pytest_configure",
    "pytest_pycollect_makeitem",
    "solution",
    "student",
]

_SOLUTIONS = pytest.StashKey[dict[Path, "SolutionWorker"]]()


@pytest.hookimpl(tryfirst=True)
def pytest_make_collect_report(collector: pytest.Collector) -> pytest.CollectReport | None:
    try:
        if isinstance(collector, pytest.Module):
            _enter(collector.path, collector.config)
    except FairmarkError as error:
        return pytest.CollectReport(collector.nodeid, "failed", str(error), [])
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    early_config.stash[_SOLUTIONS] = {}


class LiveItem(pytest.Item):
    """Stands for a live check, which the solution's worker runs."""

    check: pytest.Item
    collected: list[pytest.Item]

    def runtest(self) -> None:
        worker = _enter(self.path, self.config)
        assert worker
        result = worker.live_result(self.check, self.collected)
        if result.finding is None:
            pytest.skip("skipped in the worker")
        if not result.finding.passed:
            pytest.fail(result.why, pytrace=False)

    def reportinfo(self) -> tuple[Path, int | None, str]:
        return self.path, *self.check.reportinfo()[1:]


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(
    config: pytest.Config, items: list[pytest.Item]
) -> Generator[None, None, None]:
    collected = list(items)  # before any are deselected
    yield
    for index, item in enumerate(items):
        if item.get_closest_marker("live") and _solution_of(item):
            items[index] = live = LiveItem.from_parent(item.parent, name=item.name)  # type: ignore[arg-type]
            live.check, live.collected = item, collected


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object, object]:
    try:
        return (yield)
    finally:
        if worker := _solution_of(item):
            worker.calls.undo_changes()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    if not isinstance(item, LiveItem) and _solution_of(item):
        from fairmark.engine.judge.checks import describe

        worker = _enter(item.path, item.config)
        assert worker
        (check,) = describe([item])
        item.config.stash[SUBJECT] = worker.subject(check)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    if worker := _solution_of(item):
        worker.calls.begin_body()


def _solution_of(item: pytest.Item) -> "SolutionWorker | None":
    """Return the solution that a test runs on, if the test is a hidden check."""
    solutions = item.config.stash[_SOLUTIONS] if item.get_closest_marker("exercise") else {}
    return next((solutions[folder] for folder in solutions if folder in item.path.parents), None)


def _enter(path: Path, config: pytest.Config) -> "SolutionWorker | None":
    """Return the solution of the checks at `path`, and make their modules importable."""
    if not re.search(rb"mark\.exercise|\bExercise\(", path.read_bytes()):
        return None
    from fairmark.authoring.loading import load_assignment
    from fairmark.bridge.config import load_course
    from fairmark.engine.solution_worker import SolutionWorker

    solutions = config.stash[_SOLUTIONS]
    if not (folder := next((f for f in solutions if f in path.parents), None)):
        course = load_course(path.parent)
        if not (folder := next((f for f in path.parents if f == course.checks(f.name)), None)):
            return None
        solutions[folder] = SolutionWorker(load_assignment(course, folder.name, redraw=True))
        config.add_cleanup(solutions[folder].close)
    for other in solutions.keys() - {folder}:
        _forget([str(other), str(solutions[other].files)])
    importable = map(str, (folder, solutions[folder].files))
    sys.path[:0] = [entry for entry in importable if entry not in sys.path]
    if str(folder.parent) not in sys.path:
        sys.path.append(str(folder.parent))
    return solutions[folder]


def _forget(folders: list[str]) -> None:
    """Drop an assignment's modules, since the next may have a `helpers.py` too."""
    if folders[0] in sys.path:
        sys.path[:] = [entry for entry in sys.path if entry not in folders]
        for name, module in list(sys.modules.items()):
            if (
                "." not in name
                and str(Path(getattr(module, "__file__", None) or "").parent) in folders
            ):
                del sys.modules[name]
