"""Starts warm workers: by forking a zygote, or by starting single-use processes ahead."""

import contextlib
import itertools
import os
import pickle
import shutil
import signal
import site
import socket
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

from fairmark.engine.early_imports import instructors_imports, not_loaded_by
from fairmark.engine.forks import Forker
from fairmark.engine.protocol.messages import Setup
from fairmark.engine.sandbox import scratch
from fairmark.engine.sandbox.paths import readable_paths
from fairmark.engine.sandbox.temp_folder import TempFolder
from fairmark.engine.shared_setup import SharedSetups
from fairmark.engine.worker_link import WorkerLink
from fairmark.model.assignment import Assignment
from fairmark.model.errors import FairmarkError

UNCONFINED = (
    "Grade on a Linux that has Landlock and libseccomp, such as Ubuntu 24.04, also under WSL 2 or "
    "Docker Desktop: see docs/confinement.md. If you trust every submission with all your files, "
    "you can set c.Fairmark.unconfined = True in nbgrader_config.py."
)
# Kept between runs, because matplotlib takes seconds to list a machine's fonts.
_FONT_CACHE = Path(jupyter_data_dir(), "fairmark", "matplotlib")
_KEPT_FROM_ENVIRONMENT = ("LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONHOME", "SYSTEMROOT")
_PROCESSOR_HINTS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_THREAD_COUNTS = ("OPENBLAS", "OMP", "MKL", "NUMEXPR")


class Launcher(ABC):
    """Gives one worker at a time, in a fresh scratch folder."""

    def __init__(self, assignment: Assignment) -> None:
        confinement = assignment.confinement
        if confinement.enabled and sys.platform != "linux":
            raise FairmarkError(f"Student code can't be confined on this system. {UNCONFINED}")
        with contextlib.suppress(OSError):
            _FONT_CACHE.mkdir(parents=True, exist_ok=True)
        self._home = TempFolder()
        self.home = self._home.path
        secret = (*confinement.secret, self.home.parent)
        readable = readable_paths((*confinement.readable, _FONT_CACHE), secret)
        imports = instructors_imports(assignment)
        self._setup = Setup(
            self.home, imports, assignment.limits, readable if confinement.enabled else None
        )
        self._numbers = itertools.count()
        self._link: WorkerLink | None = None
        self.killed_workers = 0

    def start(
        self, files: Mapping[str, bytes], imports: Collection[str] = (), cells: Sequence[str] = ()
    ) -> WorkerLink:
        """Start a worker among `files`. `imports` are libraries that the student will import.

        `cells` are the instructor's that open the notebook. The worker may have run some already.
        """
        self.retire()
        self._link = self._start(files, imports, cells)
        return self._link

    def close(self) -> None:
        with contextlib.suppress(FairmarkError):
            self.retire()
        self._close()
        self._home.close()

    def retire(self) -> None:
        """End the current worker, and delete what it left."""
        if link := self._link:
            self._link = None
            link.close()
            scratch.wipe(link.scratch)
            self.killed_workers += link.was_killed
            if link.shortage:
                raise link.shortage

    def _new_folder(self) -> Path:
        folder = self.home / f"work{next(self._numbers)}"
        folder.mkdir(mode=0o700)
        return folder

    @abstractmethod
    def _start(
        self, files: Mapping[str, bytes], imports: Collection[str], cells: Sequence[str]
    ) -> WorkerLink: ...

    @abstractmethod
    def _close(self) -> None: ...


class _Process:
    """Starts a worker as a new program, with none of our memory and few of our settings."""

    def __init__(self, setup: Setup, folder: Path | None) -> None:
        self.link, theirs = socket.socketpair()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self.popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "fairmark.engine.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=self._log,
            cwd=setup.home,
            env=_environment(setup.home),
            pass_fds=() if sys.platform == "win32" else [theirs.fileno()],
            start_new_session=True,
        )
        assert self.popen.stdin
        with theirs, contextlib.suppress(BrokenPipeError), self.popen.stdin as orders:
            if sys.platform == "win32":
                shared = theirs.share(self.popen.pid)
            else:
                shared = theirs.fileno()
            pickle.dump((setup, shared, folder and str(folder)), orders)

    def failure(self) -> FairmarkError:
        self._log.seek(0)
        cause = (self._log.read().decode(errors="replace").strip() or "it was killed")[-500:]
        return FairmarkError(f"A worker could not be started and confined ({cause}). {UNCONFINED}")

    def kill(self) -> int:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.popen.pid)], check=False)
            else:
                os.killpg(self.popen.pid, signal.SIGKILL)
        self.link.close()
        return self.popen.wait()


class _Zygote(_Process):
    def __init__(self, setup: Setup, assignment: Assignment) -> None:
        super().__init__(setup, None)
        self.setup = setup
        self.forker = Forker(self.link, setup.limits, self.failure)
        self.shared = SharedSetups(assignment, self.forker, setup.home)

    def kill(self) -> int:
        self.shared.close()
        return super().kill()


class Forking(Launcher):
    """Forks a zygote. What only some students import goes into a second, as it slows each fork."""

    def __init__(self, assignment: Assignment, shares_setup: bool) -> None:
        super().__init__(assignment)
        self._assignment, self._shares_setup = assignment, shares_setup
        self._zygotes = [_Zygote(self._setup, assignment)]

    def _start(
        self, files: Mapping[str, bytes], imports: Collection[str], cells: Sequence[str]
    ) -> WorkerLink:
        zygote = self._zygote_with(imports)
        if self._shares_setup and (link := zygote.shared.start(cells, files)):
            return link
        scratch.lay_out(folder := self._new_folder(), files)
        return zygote.forker.fork(folder)

    def _zygote_with(self, imports: Collection[str]) -> _Zygote:
        for zygote in self._zygotes:
            if not (missing := not_loaded_by(zygote.setup.imports, imports)):
                return zygote
        if len(self._zygotes) > 1:
            self._zygotes.pop().kill()
        wider = replace(self._setup, imports=(*zygote.setup.imports, *missing))
        self._zygotes.append(_Zygote(wider, self._assignment))
        return self._zygotes[-1]

    def _close(self) -> None:
        for zygote in self._zygotes:
            zygote.kill()


class Spawning(Launcher):
    def __init__(self, assignment: Assignment) -> None:
        super().__init__(assignment)
        self._spare = self._spawn()

    def _spawn(self) -> tuple[_Process, Path]:
        folder = self._new_folder()
        return _Process(self._setup, folder), folder

    def _start(
        self, files: Mapping[str, bytes], imports: Collection[str], cells: Sequence[str]
    ) -> WorkerLink:
        (process, folder), self._spare = self._spare, self._spawn()
        limits = self._setup.limits
        link = WorkerLink(process.link, process.popen.pid, folder, limits, process.kill)
        link.begun(process.failure)
        scratch.lay_out(folder, files)  # only now, or the warm-up could import from them
        return link

    def _close(self) -> None:
        self._spare[0].kill()


def launcher_for(assignment: Assignment, *, shares_setup: bool = False) -> Launcher:
    method = assignment.confinement.start_method or ("fork" if sys.platform == "linux" else "spawn")
    return Forking(assignment, shares_setup) if method == "fork" else Spawning(assignment)


def _environment(home: Path) -> dict[str, str]:
    kept = (*_KEPT_FROM_ENVIRONMENT, *_PROCESSOR_HINTS)
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        **{f"{library}_NUM_THREADS": "1" for library in _THREAD_COUNTS},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), str(home)),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "SHELL": shutil.which("bash", path=os.defpath) or "/bin/sh",
        "LANG": "C.UTF-8",
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": "0",
        "PYTHONDONTWRITEBYTECODE": "1",
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "MPLCONFIGDIR": str(_FONT_CACHE),
        "JOBLIB_MULTIPROCESSING": "0",  # its own probe would pass in a zygote, and fail in a worker
        "PYTEST_ADDOPTS": "-p no:fairmark",  # a notebook's own pytest has no use for our plugin
        "NBGRADER_EXECUTION": "autograde",
    }
