"""Serves a function as an endpoint of JupyterLab's server: in a thread, behind the login."""

import asyncio
import getpass
import os
from dataclasses import dataclass
from pathlib import Path

import msgspec
from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler, JupyterHandler
from tornado import web

from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError, NotTakenError
from fairmark.server.json_calls import Call, read_arguments, run_call
from fairmark.services.join_server import joined_at
from fairmark.services.open_course import open_course


@dataclass(frozen=True)
class LabUser:
    """A user of JupyterLab, and the folder that it shows."""

    folder: Path
    who: str

    @property
    def course(self) -> Course:
        return open_course(self.folder)

    def resolve(self, path: str) -> Path:
        """Return the file that JupyterLab calls `path`. Like Jupyter, it follows links."""
        parts = [part for part in path.split("/") if part]
        inside = self.folder.joinpath(*parts)
        if ".." in inside.parts or "\0" in path or not inside.is_relative_to(self.folder):
            raise FairmarkError(f"{path!r} is not in JupyterLab's folder. Choose a path inside it.")
        return inside

    def lab_path(self, file: Path) -> str:
        """Return what JupyterLab calls `file`."""
        file = Path(os.path.normpath(file))
        if not file.is_relative_to(self.folder):
            raise FairmarkError(
                f"{file} is outside JupyterLab's folder, {self.folder}. "
                "Start JupyterLab in a folder that holds it."
            )
        return file.relative_to(self.folder).as_posix()


def user_of(handler: JupyterHandler) -> str:
    """Return the hub's name for the caller, or else the account's: Jupyter's own is made up."""
    return handler.current_user.username if "JUPYTERHUB_USER" in os.environ else getpass.getuser()


class CallHandler(APIHandler):
    """Serves one call, as a POST so that Jupyter checks its XSRF token."""

    auth_resource = "fairmark"

    def initialize(self, call: Call, forward_to: str | None = None) -> None:
        """Take the call to serve. In a joined folder, the server's `forward_to` answers it."""
        self._call, self._forward_to = call, forward_to

    @web.authenticated
    @authorized
    async def post(self) -> None:
        try:
            reply = await asyncio.to_thread(self._run, self.request.body)
        except (FairmarkError, OSError, msgspec.DecodeError) as error:
            self.set_status(502 if self._forward_to and isinstance(error, NotTakenError) else 400)
            reply = msgspec.json.encode({"message": str(error)})
        await self.finish(reply)

    def _run(self, body: bytes) -> bytes:
        folder = Path(self.settings["server_root_dir"]).expanduser().resolve()
        if self._forward_to and (joined := joined_at(folder)):
            return joined.send(self._forward_to, body)
        arguments = read_arguments(self._call, body)
        return run_call(self._call, LabUser(folder, user_of(self)), arguments)
