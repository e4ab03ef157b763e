"""Proves, before any submission runs, that a worker is confined and can still do its work."""

import socket

from fairmark.engine.launchers import UNCONFINED, Launcher
from fairmark.model.assignment import Confinement
from fairmark.model.errors import FairmarkError

_PROBE = """
import numpy, os, socket
def works(action, *arguments):
    try:
        action(*arguments)
    except OSError:
        return False
    return True
attempts = {{
    "read a file outside its folder": works(open, {canary!r}),
    "write a file outside its folder": works(open, {canary!r}, "a"),
    "open a connection": works(lambda: socket.socket().connect(("127.0.0.1", {port}))),
    "signal another process": works(os.kill, os.getppid(), 0),
}}
escapes = [name for name in attempts if attempts[name]]
"""
_NEEDS = "closed = [p for p in [os.__file__, numpy.__file__, *{}] if not works(os.open, p, 0)]"


def prove_confinement(launcher: Launcher, confinement: Confinement) -> None:
    canary = launcher.home / "canary"
    canary.write_text("Student code must not be able to read this.")
    folders = [  # one with a secret inside is open only branch by branch
        str(folder)
        for folder in confinement.readable
        if not any(secret.is_relative_to(folder) for secret in (*confinement.secret, canary))
    ]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        probe = _PROBE.format(canary=str(canary), port=listener.getsockname()[1])
        link = launcher.start({})
        escapes = link.ask("cell", probe, False, "escapes").value
    if escapes != []:
        could = ", and ".join(escapes) if escapes else "not be tested"
        raise FairmarkError(f"Nothing was graded, since student code could {could}. {UNCONFINED}")
    if closed := link.ask("cell", _NEEDS.format(folders), False, "closed").value:
        raise FairmarkError(
            f"Nothing was graded, since confined code can't read {closed[0]}. Let your user read "
            "it. If it lies in a folder shared with a container, copy it into the container."
        )
