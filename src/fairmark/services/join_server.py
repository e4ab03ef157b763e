"""Ties a folder to a course server, and makes its calls to that server."""

import ipaddress
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec

from fairmark.files.writing import whole_file
from fairmark.model.course import CONFIG_FILE
from fairmark.model.course_messages import CourseRole, Welcome
from fairmark.model.errors import FairmarkError, NotTakenError

LINK_FILE = ".fairmark-link.json"
JOIN_PAGE = "/join"
_HUB_SERVICE = "FAIRMARK_HUB_SERVICE"  # the address of a course, as the hub's administrator set it
_SECONDS = (10, 120)  # to connect, and to wait for each part of the reply

_Reply = TypeVar("_Reply")


@dataclass(frozen=True)
class JoinLink:
    url: str
    token: str = field(default="", repr=False)  # without one, the hub's is used
    role: CourseRole | None = None  # known once joined

    def __str__(self) -> str:
        """Return the link as people get it. No browser sends a fragment, so no proxy logs it."""
        return f"{self.url}{JOIN_PAGE}#{self.token}"


@dataclass(frozen=True)
class Joined:
    """A folder that is tied to a course server."""

    home: Path
    link: JoinLink

    def call(self, path: str, request: object, reply: type[_Reply]) -> _Reply:
        try:
            return msgspec.json.decode(self.send(path, msgspec.json.encode(request)), type=reply)
        except msgspec.DecodeError as error:
            raise FairmarkError(
                f"{self.link.url} did not answer as this version of Fairmark expects ({error}). "
                "Check the link, and install the version that your instructor uses."
            ) from error

    def send(self, path: str, body: bytes) -> bytes:
        """Post JSON, and return the JSON of the reply. A refusal is raised in its own words."""
        import requests  # slow to load, and a folder on an exchange never needs it

        url, token = self.link.url, self.link.token or _hub_token(self.link.url)

        def signed(request: requests.PreparedRequest) -> requests.PreparedRequest:
            request.headers["Authorization"] = f"Bearer {token}"
            return request

        try:
            response = requests.post(
                f"{url}/api/{path}",
                body,
                headers={"Content-Type": "application/json"},
                auth=signed,
                timeout=_SECONDS,
                allow_redirects=False,
                proxies={"http": ""},  # a proxy would read the token
            )
        except requests.exceptions.SSLError as error:
            raise NotTakenError(
                f"The certificate of {url} is not trusted here, so nothing was sent. Tell your "
                "instructor, or set REQUESTS_CA_BUNDLE to the file of its authority."
            ) from error
        except requests.RequestException as error:
            raise NotTakenError(_unreachable(url, "did not answer")) from error
        if response.status_code == 200:
            return response.content
        refusal = FairmarkError if response.status_code in (400, 413) else NotTakenError
        with suppress(ValueError, LookupError, TypeError):
            raise refusal(str(response.json()["message"]))
        raise NotTakenError(_unreachable(url, f"answered {response.status_code} {response.reason}"))


def join(folder: Path, text: str, *, allow_http: bool = False) -> Welcome:
    """Tie the folder to the course of a link, once the server has accepted it."""
    address, _, token = text.strip().strip("<>\"'").partition("#")
    url = server_url(
        address.removesuffix(JOIN_PAGE), allow_http=allow_http or bool(_hub_token(address))
    )
    if not re.fullmatch(r"[\w-]+", token or _hub_token(url), re.ASCII):
        raise FairmarkError("That link is incomplete. Copy all of it, with the part after the #.")
    welcome = Joined(folder, JoinLink(url, token)).call("welcome", None, Welcome)
    try:
        with whole_file(folder / LINK_FILE) as partial:
            partial.touch(0o600)
            partial.write_bytes(msgspec.json.encode(JoinLink(url, token, welcome.person.role)))
    except OSError as error:
        raise FairmarkError(
            f"{folder} can't be written: {error.strerror}. Join in a folder of your own."
        ) from error
    return welcome


def joined_at(start: Path) -> Joined | None:
    """Return the nearest joined folder, unless a course's own config is nearer."""
    for folder in (start, *start.parents):
        if os.path.isfile(path := folder / LINK_FILE):
            try:
                return Joined(folder, msgspec.json.decode(path.read_bytes(), type=JoinLink))
            except (OSError, msgspec.DecodeError) as error:
                raise FairmarkError(
                    f"{path} can't be read. Run `fairmark join LINK` again."
                ) from error
        if os.path.isfile(folder / CONFIG_FILE):
            return None
    if url := os.environ.get(_HUB_SERVICE):
        home = Path(os.environ.get("JUPYTERHUB_ROOT_DIR") or "~").expanduser().resolve()
        return Joined(home, JoinLink(url.rstrip("/")))
    return None


def role_at(folder: Path) -> CourseRole | None:
    """Return what the user is to the course that a folder is joined to, if it is joined."""
    try:
        if joined := joined_at(folder):
            return joined.link.role or joined.call("welcome", None, Welcome).person.role
    except FairmarkError:
        return "student"  # whose page says what is wrong
    return None


def page_address(folder: Path) -> str:
    """Return where a browser finds the page of the course that a folder is joined to."""
    if not (joined := joined_at(folder)):
        raise FairmarkError("Open the link that your instructor sent you in a browser.")
    link = joined.link  # a hub's address may be internal, but its path is the browser's too
    return str(link if link.token else JoinLink(urlsplit(link.url).path, _hub_token(link.url)))


def _hub_token(url: str) -> str:
    """Return the user's JupyterHub token, but only for an address on their own hub."""
    hub = os.environ.get(_HUB_SERVICE, "").partition("/services/")[0]
    is_own = hub and url.startswith(f"{hub}/services/")
    return os.environ.get("JUPYTERHUB_API_TOKEN", "") if is_own else ""


def server_url(text: str, *, allow_http: bool) -> str:
    """Return a server's address, unless a token sent to it could be read on the way."""
    try:
        url = urlsplit(text)
        is_valid = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or url.query or url.fragment or url.username or len(text.split()) > 1:
        raise FairmarkError(
            "That is not a course server's address, which looks like https://course.example.org."
        )
    if url.scheme == "http" and not allow_http and not is_loopback(url.hostname or ""):
        raise FairmarkError(
            f"Anyone on the network could read a token sent to http://{url.netloc}. Use an "
            "https:// address, or add --allow-http on a network that you trust."
        )
    return text.rstrip("/")


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _unreachable(url: str, what: str) -> str:
    return (
        f"The course server at {url} {what}. Your files are safe here. Check your connection and "
        "try again: work that is submitted twice counts once."
    )
