"""Starts JupyterLab for a course."""

import os
from collections.abc import Sequence
from pathlib import Path

from jupyter_server.services.sessions.sessionmanager import ModelName, SessionManager
from jupyterlab.labapp import LabApp
from traitlets import List, Unicode
from traitlets.config import Config

_NOT_FOR_STUDENTS = ["assignment_list", "course_list", "formgrader"]


class CourseSessions(SessionManager):
    """Widens the kernels' PYTHONPATH and not the server's, which the grader would inherit."""

    module_folders = List(Unicode()).tag(config=True)

    def get_kernel_env(self, path: str | None, name: ModelName | None = None) -> dict[str, str]:
        environment = super().get_kernel_env(path, name)
        folders = filter(None, [*self.module_folders, environment.get("PYTHONPATH")])
        return environment | {"PYTHONPATH": os.pathsep.join(folders)}


def launch(start: Path, *, student: bool, arguments: Sequence[str]) -> None:
    """Turn this process into the Jupyter server. `arguments` win over our own settings."""
    from fairmark.services.prepare_lab import (
        prepare_lab,  # a hub imports this module for CourseSessions
    )

    setup, config = prepare_lab(start, student=student), Config()
    os.chdir(setup.root)  # nbgrader's extensions read their config from the working directory
    os.environ.update(setup.environment)
    config.ServerApp.root_dir = str(setup.root)
    config.ServerApp.allow_root = True
    config.FairmarkLab.disabled_plugins = ["@jupyterlab/apputils-extension:announcements"]
    config.LabApp.extension_manager = "readonly"
    if student:
        config.FairmarkLab.student = True
    if student or setup.is_joined:
        off = {f"nbgrader.server_extensions.{name}": False for name in _NOT_FOR_STUDENTS}
        config.ServerApp.jpserver_extensions = off
    else:
        config.ServerApp.session_manager_class = f"{__name__}.{CourseSessions.__name__}"
        config.CourseSessions.module_folders = setup.module_folders
    LabApp.initialize_server(list(arguments), config=config).start()  # type: ignore[no-untyped-call]
