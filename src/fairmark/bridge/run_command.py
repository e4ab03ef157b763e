"""Runs a `fairmark` command for one of nbgrader's commands or buttons."""

import subprocess
import sys
from pathlib import Path

from fairmark.model.errors import FAULT_STATUS, FairmarkError


def fairmark_command(*arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", "fairmark", *arguments]


def run_fairmark(folder: Path, *arguments: str) -> str:
    """Run a command and return its output. It gets a process: ours may be the Jupyter server."""
    command = fairmark_command(*arguments)
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, stdin=subprocess.DEVNULL
    )
    if done.returncode not in (0, FAULT_STATUS):  # a faulty check is told in the output
        raise FairmarkError(done.stderr.strip().removeprefix("Error: "))
    return done.stdout.strip()
