"""Collects an assignment's hidden checks once, and runs them for one submission after another."""

import contextlib
import functools
import hashlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from fairmark.engine.judge import fixtures
from fairmark.engine.judge.blind_spots import BlindSpots
from fairmark.engine.judge.checks import Check, Outcome, describe
from fairmark.engine.judge.live import LiveRun, live_checks, live_seed
from fairmark.engine.judge.notebook_calls import NotebookCalls
from fairmark.engine.judge.own_limits import CheckStuck, deadline, memory_cap
from fairmark.engine.judge.proxies import SealedNotebook
from fairmark.engine.protocol.live import LiveChecks, address
from fairmark.engine.pytest_session import PytestSession, result_of
from fairmark.engine.sandbox.seeds import seed_everything
from fairmark.model.assignment import Assignment, Parameters
from fairmark.model.errors import FairmarkError, Stopped

if TYPE_CHECKING:
    from fairmark.engine.notebook_run import NotebookRun

Before = Callable[[Check], None]  # starts a check's clock, or raises Stopped


class Judge:
    """A pytest plugin that hands itself to `use` once the checks are collected."""

    def __init__(self, use: Callable[["Judge"], None], assignment: Assignment) -> None:
        self._use = use
        self._assignment = assignment
        self._limits = assignment.limits
        self._session = PytestSession(self._collected)
        self._items: dict[Check, pytest.Item] = {}
        self._live: dict[bool, LiveChecks] = {}

    @property
    def checks(self) -> list[Check]:
        return list(self._items)

    @property
    def live_libraries(self) -> tuple[str, ...]:
        """What a worker will import to run the live checks."""
        return self._live_checks(True).libraries if any(c.live for c in self._items) else ()

    def serve(self, folder: Path, files: Path) -> None:
        """Return when `use` does."""
        self._folder, self._files = folder, files
        sys.path[:0] = [str(folder), str(folder.parent), str(files)]
        sys.dont_write_bytecode = True
        os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = str(files.with_name("hypothesis"))
        # From the checks' own text, so that no student can foresee what they draw.
        texts = sorted(path.read_bytes() for path in folder.rglob("*.py"))
        self._seed = hashlib.sha256(b"".join(texts)).digest()
        seed_everything(self._seed)
        asserts = "rewrite" if self._assignment.audited else "plain"
        self._session.open(folder, [f"--assert={asserts}", "-pno:logging"], [self, fixtures])

    def _collected(self, items: Sequence[pytest.Item]) -> None:
        self._items = describe(items)
        if items:
            plugins = items[0].config.pluginmanager
            if not any(item.get_closest_marker("filterwarnings") for item in items):
                plugins.unregister(name="warnings")  # it costs time on every check
        self._use(self)

    def run_sealed(
        self,
        checks: Sequence[Check],
        run: "NotebookRun",
        parameters: Parameters,
        before: Before,
        *,
        watched: bool = False,
    ) -> Iterator[Outcome]:
        """Run checks here. The last one ends every fixture, so no submission sees another's."""
        if not checks:
            return
        blind_spots = BlindSpots(self._folder.parent) if watched else None
        self._calls = calls = NotebookCalls(run.connect, blind_spots)
        items = [self._items[check] for check in checks]
        master = self._assignment.notebook_with(checks[0].exercise, checks[0].id)
        subject = fixtures.Subject(
            SealedNotebook(calls), parameters, self._files, master, run.cells
        )
        items[0].config.stash[fixtures.SUBJECT] = subject
        with memory_cap(self._limits):
            for check, item, following in zip(checks, items, [*items[1:], None], strict=True):
                self._before = functools.partial(before, check)
                seed_everything(self._seed + check.id.encode())
                calls.begin_check()
                with deadline(self._limits):
                    error = self._session.run(item, following)
                blind_spot = blind_spots.end_check() if blind_spots else ""
                calls.undo_changes(to_fixtures=following is None)
                yield self._outcome(check, error, blind_spot)
                if following and not run.is_alive:  # fixtures may hold the last worker's objects
                    with contextlib.suppress(CheckStuck), deadline(self._limits):
                        self._session.tear_down(item)
                    calls.undo_changes(to_fixtures=True)

    def run_live(
        self, checks: Sequence[Check], run: "NotebookRun", parameters: Parameters, before: Before
    ) -> Iterator[Outcome]:
        """Run checks in the worker. Sealed ones may only ever go to the solution's."""
        if not checks:
            return
        live = LiveRun(self._live_checks(checks[0].live), run, parameters)
        places = [address(self._items[check], self._folder.parent) for check in checks]
        for check, place, following in zip(checks, places, [*places[1:], None], strict=True):
            seed = self._seed + check.id.encode()
            try:
                before(check)
                result = live.result(place, following, live_seed(seed) if check.live else seed)
                yield Outcome.of(check, result)
            except Stopped as reason:
                yield Outcome.stopped(check, reason)

    def _live_checks(self, marked: bool) -> LiveChecks:
        if marked not in self._live:
            travelling = {
                item: check.live if marked else check.can_be_unsealed
                for check, item in self._items.items()
            }
            self._live[marked] = live_checks(
                self._assignment,
                self._folder,
                [item for item, travels in travelling.items() if travels],
                [item for item, travels in travelling.items() if not travels],
                live_seed(self._seed) if marked else self._seed,
                explains=bool(self._assignment.audited),
            )
        return self._live[marked]

    def _outcome(self, check: Check, error: BaseException | None, blind_spot: str) -> Outcome:
        if isinstance(error, FairmarkError):
            raise error
        if isinstance(error, Stopped):
            return Outcome.stopped(check, error)
        result = result_of(error, self._folder.parent)
        return Outcome.of(check, result, isinstance(error, CheckStuck), blind_spot)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self) -> None:
        self._before()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_call(self) -> None:
        self._calls.begin_body()
