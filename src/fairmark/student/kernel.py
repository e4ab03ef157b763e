"""Runs cells in a Jupyter kernel, and restarts it after a cell that hangs it or kills it."""

import os
import queue
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from jupyter_client.manager import start_new_kernel

from fairmark.model.errors import FairmarkError

_GRACE_SECONDS = 3  # for an interrupted cell to stop
_MOST_STDERR = 2000

# As in grading, only the running cell's own writing to stderr counts: not a library's warning, nor
# what comes from another cell's function. It is text, as the kernel may lack Fairmark.
_OWN_STDERR_ONLY = """
import sys
plain = sys.stderr
class Filtered:
    def __getattr__(self, name):
        return getattr(plain, name)
    def write(self, text):
        frame, cells = sys._getframe(), set()
        while frame:
            if frame.f_globals.get("__name__") in ("warnings", "_py_warnings"):
                caller = frame.f_back
                calls_warn = caller.f_globals.get("__name__") == "__main__" and any(
                    "warn" in name for name in caller.f_code.co_names
                )
                if caller.f_globals is not frame.f_globals and not calls_warn:
                    return len(text)
            if frame.f_globals is vars(sys.modules["__main__"]):
                cells.add(frame.f_code.co_filename)
            frame = frame.f_back
        return plain.write(text) if len(cells) <= 1 else len(text)
sys.stderr = Filtered()
"""


@dataclass
class Ran:
    error: str = ""  # its name and message
    trace: tuple[str, ...] = ()
    stderr: str = ""
    value: str = ""  # the text of the cell's last expression
    stopped: str = ""  # why it did not reach its end, if it hung or killed the kernel


class Kernel:
    def __init__(self, name: str, folder: Path, seconds: float) -> None:
        self._name = name if name in KernelSpecManager().find_kernel_specs() else NATIVE_KERNEL_NAME
        self._folder, self._seconds = folder, seconds
        self._history: list[tuple[str, str | None]] = []
        self._start()

    def run(self, code: str, cell_id: str | None = None) -> Ran:
        ran = Ran()
        request = self._send(code, cell_id)
        if self._finishes(request, ran, self._seconds):
            self._history.append((code, cell_id))
            return ran
        if not self._manager.is_alive():
            ran.stopped = "It crashed the kernel."
        else:
            ran.stopped = f"It was stopped after {self._seconds:g} seconds."
            self._manager.interrupt_kernel()
            if self._finishes(request, ran, _GRACE_SECONDS):
                return ran
        self._replay()
        return ran

    def close(self) -> None:
        self._client.stop_channels()
        self._manager.shutdown_kernel(now=True)

    def _start(self) -> None:
        validating = {"NBGRADER_VALIDATING": "1", "NBGRADER_EXECUTION": "validate"}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        try:
            self._manager, self._client = start_new_kernel(
                kernel_name=self._name, cwd=str(self._folder), env=os.environ | validating, **quiet
            )
        except (OSError, RuntimeError) as error:
            raise FairmarkError(
                f"The kernel {self._name} does not start ({error}). See that no file beside the "
                "notebook has the name of a Python module, such as random.py."
            ) from error
        self._send(f"exec({_OWN_STDERR_ONLY!r}, {{}})")

    def _replay(self) -> None:
        """Start a new kernel, with all that the cells which finished had defined."""
        self.close()
        self._start()
        for code, cell_id in self._history:
            self._finishes(self._send(code, cell_id), Ran(), self._seconds)

    def _send(self, code: str, cell_id: str | None = None) -> str:
        """Send code with its cell's id, as JupyterLab does."""
        content = {"code": code, "silent": False, "allow_stdin": False, "stop_on_error": False}
        message = self._client.session.msg("execute_request", content, metadata={"cellId": cell_id})
        self._client.shell_channel.send(message)
        return str(message["header"]["msg_id"])

    def _finishes(self, request: str, ran: Ran, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            try:
                message = self._client.get_iopub_msg(timeout=0.2)
            except queue.Empty:
                if not self._manager.is_alive():
                    return False
                continue
            if message["parent_header"].get("msg_id") == request:
                if message["content"].get("execution_state") == "idle":
                    return True
                _note(ran, message["msg_type"], message["content"])
        return False


def _note(ran: Ran, kind: str, content: dict[str, Any]) -> None:
    if kind == "error":
        ran.error = f"{content['ename']}: {content['evalue']}".removesuffix(": ")
        ran.trace = tuple(content["traceback"])
    elif kind == "stream" and content["name"] == "stderr":
        ran.stderr = (ran.stderr + content["text"])[:_MOST_STDERR]
    elif kind == "execute_result":
        ran.value = content["data"].get("text/plain", "")
