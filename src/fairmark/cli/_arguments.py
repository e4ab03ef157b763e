"""How the commands read what was typed."""

from pathlib import Path

import click

FILE = click.Path(dir_okay=False, path_type=Path)


def assignment_name(typed: str) -> str:
    """Also as a shell completes it: `source/ps1/`, `ps1/problem.ipynb`, or `.` from inside."""
    path = Path(typed)
    folder = path.parent if path.suffix == ".ipynb" and path.is_file() else path
    return Path.cwd().name if typed and folder == Path() else folder.name or typed
