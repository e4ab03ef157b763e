"""Takes a worker through its life: it warms up, confines itself and serves one notebook."""

import ctypes
import gc
import itertools
import os
import random
import socket
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from fairmark.engine.protocol.channel import Channel
from fairmark.engine.protocol.messages import Setup

if TYPE_CHECKING:
    from fairmark.engine.sandbox.confine import Sandbox


class Worker:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._sandbox: Sandbox | None = None
        if setup.readable is not None:
            from fairmark.engine.sandbox import confine
            from fairmark.engine.worker import semaphores

            self._sandbox = confine.Sandbox(setup.readable, setup.limits)
            semaphores.install()

    def warm(self, home: str) -> None:
        from fairmark.engine.sandbox.seeds import seed_everything
        from fairmark.engine.worker import warming
        from fairmark.engine.worker.outputs import Outputs
        from fairmark.engine.worker.session import Session
        from fairmark.engine.worker.shell import start_shell
        from fairmark.engine.worker.student_or_test import before_raw_stderr

        self._outputs = Outputs(self._setup.limits.output_mb << 20)
        self._shell = shell = start_shell(self._outputs, home)
        before_raw_stderr(self._outputs.note_raw_stderr)
        warming.import_ahead(self._setup.imports)
        pristine = dict(shell.user_ns)
        warming.warm_up(Session(shell, self._setup.limits))
        shell.forget_cells(pristine)
        seed_everything(b"worker")
        self._session = Session(shell, self._setup.limits)
        # As in a kernel, a student's random.py does not hide the standard library's.
        libraries = (i for i, path in enumerate(sys.path) if path.endswith("-packages"))
        sys.path.insert(next(libraries, 0), "")
        gc.freeze()  # or each child's first collection would copy every page
        gc.enable()

    def confine(self, scratch: str, link: socket.socket) -> None:
        _move_into(scratch)
        if self._sandbox:
            self._sandbox.enter(scratch)
        if sys.platform != "win32":
            _close_all_but([link.fileno()])

    def serve(self, link: socket.socket) -> None:
        self._begin()
        self._session.serve(Channel(link))

    def serve_setup(self, scratch: str, link: socket.socket) -> None:
        """Run the set-up's cells, confined. Then serve a notebook in each fork that is ordered."""
        from fairmark.engine.worker.setup_watch import SetupWatch
        from fairmark.engine.worker.zygote import fork_on_request

        if not (self._sandbox and self._sandbox.can_nest):
            return
        _move_into(scratch)
        self._sandbox.enter_for_setup(os.path.dirname(scratch))
        _close_all_but([link.fileno(), *self._sandbox.descriptors])
        self._begin()
        watch = SetupWatch(scratch)
        self._session.is_forkable = watch.is_forkable
        self._session.serve(Channel(link))
        watch.close()
        files, folder, collects = watch.open_files() or {}, os.getcwd(), gc.isenabled()
        self._session.acknowledge()
        gc.disable()  # no finaliser of the set-up's may run once students' files are about
        if order := fork_on_request(link, _exact_fork()):
            self._sandbox.enter_from_setup(scratch)
            _close_all_but([order.link.fileno(), *files])
            os.chdir(scratch)  # which is a new folder, at the same path
            for descriptor, file in files.items():
                file.reopen_as(descriptor)
            self._outputs.catch_descriptors()
            os.chdir(folder)
            if collects:
                gc.enable()
            self._session.serve(Channel(order.link))

    def _begin(self) -> None:
        random.seed(0)  # a fork has seeded it afresh
        self._outputs.catch_descriptors()
        self._shell.user_ns["_dh"][:] = [Path.cwd()]  # notebooks find their own folder there
        self._session.begin()


def _move_into(scratch: str) -> None:
    os.chdir(scratch)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = scratch


def _close_all_but(kept: Iterable[int]) -> None:
    for below, above in itertools.pairwise([2, *sorted(kept), 1 << 20]):
        if below + 1 < above:
            os.closerange(below + 1, above)


def _exact_fork() -> Callable[[], int]:
    """Return a fork for a process of one thread, without Python's hooks, which reseed `random`."""
    libc_fork = ctypes.PyDLL(None).fork

    def fork() -> int:
        if (pid := int(libc_fork())) < 0:
            raise OSError("could not fork")
        return pid

    return fork
