"""Answers requests about one notebook: first to run its cells, then to call what they defined."""

import builtins
import contextlib
import enum
import gc
import hashlib
import marshal
import os
import pickle
import signal
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np

from fairmark.checks.swapping import swapped
from fairmark.engine.protocol.calls import ArgumentReader
from fairmark.engine.protocol.cells import Compiled
from fairmark.engine.protocol.channel import Channel
from fairmark.engine.protocol.live import LiveChecks
from fairmark.engine.protocol.messages import Raised, Reply, encode_reply
from fairmark.engine.protocol.values import Packer
from fairmark.engine.worker import errors
from fairmark.engine.worker.calls import FunctionCaller
from fairmark.engine.worker.cells import CellRunner
from fairmark.engine.worker.shell import ZMQInteractiveShell
from fairmark.engine.worker.student_or_test import Authors
from fairmark.model.course import Limits

_getpid, _exit = os.getpid, os._exit  # the notebook may replace the module's
_input = input  # the shell replaces it
_DATA = frozenset(
    {"bool", "int", "float", "float64", "str", "list", "dict", "set", "tuple"}
    | {"ndarray", "Series", "DataFrame"}
)


class Session:
    def __init__(self, shell: ZMQInteractiveShell, limits: Limits) -> None:
        self._namespace: dict[str, Any] = shell.user_ns
        self._outputs = shell.outputs
        self._outputs.is_complaint = self._is_tests_doing
        shell.on_error = self._note_error
        self._cells = CellRunner(shell)
        self._hook: Any = shell.displayhook
        self._value_mb = limits.value_mb
        self._held: dict[int, Any] = {}
        self._pack = Packer(self._hold).pack
        self._caller = FunctionCaller(self._hold)
        self._authors = Authors()
        self._swaps: list[contextlib.ExitStack] = []
        self._in_test = False
        self._shown: Raised | None = None  # an error that a magic in a test caught
        self._busy = False
        self._nonce = 0
        self.is_forkable: Callable[[], bool] = lambda: False
        self._turn = threading.RLock()  # the notebook's threads share one channel for callbacks

    def begin(self) -> None:
        self._scratch = tempfile.gettempdir()
        signal.signal(signal.SIGINT, self._interrupt)

    def serve(self, channel: Channel) -> None:
        """Answer requests. Only the process of a shared set-up is ever told to stop."""
        self._channel, self._pid = channel, _getpid()
        self._until_resumed()

    def acknowledge(self) -> None:
        self._send(encode_reply(Reply(self._nonce)))

    def _until_resumed(self) -> Any:
        """Serve requests. A callback waits here too, since the check's function may call us."""
        while True:
            self._nonce, operation, arguments, starts_check = pickle.loads(self._channel.receive())
            if starts_check:
                _close_figures()
                self._caller.forget()
            if operation == "resume":
                return arguments
            self._send(self.answer(operation, arguments))

    def _send(self, reply: bytes) -> None:
        if _getpid() != self._pid:  # the notebook forked, and the copy came back here
            _exit(0)
        self._channel.send(reply)

    def answer(self, operation: str, arguments: tuple[Any, ...]) -> bytes:
        reply, self._in_test, self._shown = Reply(0), operation == "test", None
        try:
            self._busy = True
            if operation == "call":
                reply.value, raised = self._caller.call(self._load(*arguments))
                self._shown = None if raised is None else errors.describe(raised)
            else:
                reply.value = self._pack(getattr(self, f"do_{operation}")(*arguments))
            self._busy = False
            reply.raised = self._shown
        except BaseException as error:
            self._busy = False
            if isinstance(error, MemoryError):
                traceback.clear_frames(error.__traceback__)  # they hold what filled it
            reply.raised = self._show(error)
        reply.nonce = self._nonce
        if operation in ("cell", "test"):
            reply.outputs, reply.complaint = self._outputs.take()
        message = encode_reply(reply)
        if len(message) - len(reply.outputs) > self._value_mb << 20:
            too_large = ValueError(f"the result is larger than {self._value_mb} MB")
            return encode_reply(Reply(self._nonce, raised=errors.describe(too_large)))
        return message

    def _interrupt(self, *_: Any) -> None:
        if self._busy:
            raise KeyboardInterrupt

    def _is_tests_doing(self) -> bool:
        return self._in_test and not self._authors.is_excused()

    def _note_error(self, error: BaseException) -> None:
        raised = self._show(error)
        if self._is_tests_doing():
            self._shown = raised

    def _show(self, error: BaseException) -> Raised:
        raised = errors.describe(error)
        self._outputs.add(errors.error_output(error, raised))
        return raised

    def _hold(self, value: object) -> int:
        self._held[id(value)] = value
        return id(value)

    def _load(self, data: bytes) -> Any:
        return ArgumentReader(data, held=self._held.__getitem__, callback=self._callback).load()

    def _callback(self, number: int) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            with self._turn:
                request = Reply(self._nonce, self._pack([args, kwargs]), callback=number)
                self._channel.send(encode_reply(request))
                result, error = self._until_resumed()
                self._busy = True
            if error:
                raise error
            return self._load(result)

        return call

    def do_begin(self) -> None:
        """Show that the worker is alive."""

    def do_forkable(self) -> bool:
        gc.collect()  # files that are only garbage get closed
        return self.is_forkable()

    def do_cell(
        self, source: str, is_students: bool, variable: str | None, whole: bool = True
    ) -> Any:
        compiled = self._cells.compile(source, whole)
        if is_students:
            self._authors.note_students(compiled[0], source)
        else:
            self._authors.note_instructors(compiled[0])
        self._cells.run(compiled)
        # Only if this cell sets it: the name may be left over from other work.
        return self._namespace.get(variable) if variable in compiled[0].co_names else None

    def do_test(self, code: bytes, visible: str, student_modules: list[str]) -> Any:
        """Run a test cell, and return its closing value if that shows as a number or a verdict."""
        self._authors.students.update(student_modules)
        compiled: Compiled = marshal.loads(code)
        self._authors.note_instructors(compiled[0])
        self._cells.begin(visible, visible)
        self._hook.text = ""
        value = self._cells.run(compiled)
        if isinstance(value, int | float | np.number | np.bool_):
            return None if isinstance(value, enum.Enum) else value
        with contextlib.suppress(ValueError):
            return float(self._hook.text)
        return None

    def do_digest(self) -> bytes:
        """Return a digest of the notebook's data, which a call may have changed."""
        found = hashlib.blake2b()
        pickler = pickle.Pickler(SimpleNamespace(write=found.update), protocol=5)
        for name, value in list(self._namespace.items()):
            if type(value).__name__ in _DATA and name[:1] != "_" and name not in ("In", "Out"):
                with contextlib.suppress(Exception):
                    pickler.dump(value)
        return found.digest()

    def do_get(self, name: str) -> tuple[bool, Any]:
        return name in self._namespace, self._namespace.get(name)

    def do_live(self, checks: LiveChecks, parameters: dict[str, Any]) -> None:
        """Start pytest. It answers as a callback does, and each resumption names a check."""
        from fairmark.engine.worker.live import LiveSession

        def report(result: bytes, error: BaseException | None) -> Any:
            raised = None if error is None else errors.describe(error)
            self._send(encode_reply(Reply(self._nonce, result, raised, callback=0)))
            return self._until_resumed()

        builtins.input = _input  # a check may replace sys.stdin
        LiveSession(self._namespace, self._scratch, parameters, report).open(checks)

    def do_swap(self, data: bytes) -> None:
        swap = contextlib.ExitStack()
        swap.enter_context(swapped(self._namespace, self._load(data)))
        self._swaps.append(swap)

    def do_unswap(self) -> None:
        if self._swaps:
            self._swaps.pop().close()


def _close_figures() -> None:
    """Close them as the end of a cell does, or `plt.plot` would draw on the last check's axes."""
    with contextlib.suppress(Exception):
        pyplot = sys.modules.get("matplotlib.pyplot")
        if pyplot and pyplot.get_fignums() and "inline" in pyplot.get_backend():
            pyplot.close("all")
