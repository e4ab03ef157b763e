"""The types of the commands' arguments."""

from pathlib import Path

import click

FILE = click.Path(dir_okay=False, path_type=Path)


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise ValueError(f"{name} is unknown. Give one such as utf-8 or cp1250.") from None
    return name


encoding_option = click.option(
    "--encoding",
    type=_encoding,
    metavar="NAME",
    help="The LMS file's encoding, if detected wrongly.",
)
allow_http_option = click.option(
    "--allow-http", is_flag=True, help="Let tokens cross the network without TLS."
)


def assignment_name(typed: str) -> str:
    """Return the assignment meant by `ps1`, `source/ps1/`, `ps1/problem.ipynb` or `.`."""
    path = Path(typed)
    folder = path.parent if path.suffix == ".ipynb" and path.is_file() else path
    return Path.cwd().name if typed and folder == Path() else folder.name or typed
