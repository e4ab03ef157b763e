"""Takes a call through sign-in, its role and its limits, before any of its body is read."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

import msgspec
from tornado import web

from fairmark.model.course import MB
from fairmark.model.course_messages import Person
from fairmark.model.errors import FairmarkError
from fairmark.server.course.routes import Route
from fairmark.server.json_calls import read_arguments, run_call
from fairmark.services.serving.marker_access import refuse_unlisted
from fairmark.services.serving.served_course import Caller, ServedCourse

# A way of signing in. It returns whoever a request comes from, or None if it doesn't know them.
SignIn = Callable[["BaseHandler"], Awaitable[Person | None]]

_Given = TypeVar("_Given")
_Found = TypeVar("_Found")

_log = logging.getLogger(__name__)


class Refusal(web.HTTPError):
    """A reply that says why, in words for the caller."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(status)
        self.message = message


class CallCounts:
    """Counts each person's calls of each route in the present minute."""

    def __init__(self) -> None:
        self._minute, self._counts = 0, Counter[object]()

    def add(self, key: object) -> int:
        if (minute := int(time.monotonic() // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[key] += 1
        return self._counts[key]


class BaseHandler(web.RequestHandler):
    """Sends nothing that a browser would run, frame or keep, and refuses in JSON."""

    @property
    def served(self) -> ServedCourse:
        served: ServedCourse = self.settings["served"]
        return served

    @property
    def token(self) -> str:
        return self.request.headers.get("Authorization", "").removeprefix("Bearer").strip()

    async def in_thread(self, call: Callable[[_Given], _Found], given: _Given) -> _Found:
        """Call a service, which may wait for the disk, ahead of any grading."""
        with self.served.queue.giving_way():
            return await asyncio.to_thread(call, given)

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Content-Type", "application/json")
        self.set_header(
            "Content-Security-Policy", "sandbox; default-src 'none'; frame-ancestors 'none'"
        )
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-store")

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details["exc_info"][1] if "exc_info" in details else None
        if isinstance(error, Refusal):
            message = error.message
        elif isinstance(error, FairmarkError | msgspec.DecodeError):
            message = str(error)
            self.set_status(400)
        elif status_code >= 500:
            message = "The course server failed. Try again, and tell your instructor if it lasts."
        else:
            message = "The course server has nothing at this address. Check your link."
        self.finish(msgspec.json.encode({"message": message}))

    def log_exception(self, kind: Any, error: BaseException | None, trace: Any) -> None:
        """Log a failure without the request, which may hold a token."""
        if not isinstance(error, web.HTTPError | FairmarkError | msgspec.DecodeError):
            _log.error("%s failed", self.request.path, exc_info=error)


@web.stream_request_body
class NotFoundHandler(BaseHandler):
    def prepare(self) -> None:
        raise web.HTTPError(404)


@web.stream_request_body
class RouteHandler(BaseHandler):
    SUPPORTED_METHODS = ("POST",)

    def initialize(self, route: Route) -> None:
        self._route, self._body = route, bytearray()

    async def prepare(self) -> None:
        route, self._person = self._route, await self._signed_in(self.settings["sign_ins"])
        if self._person.role not in route.roles:
            raise Refusal(403, f"This is not open to a {self._person.role}.")
        if self.settings["counts"].add((self._person, route)) > route.per_minute:
            raise Refusal(429, f"You may do this {route.per_minute} times a minute. Wait a minute.")
        most_mb = self.served.course().settings.upload_mb if route.takes_work else 1
        most = most_mb * MB * 4 // 3 + MB * route.takes_work  # files travel in Base64
        length = self.request.headers.get("Content-Length", "0")
        if not (length.isascii() and length.isdigit()) or float(length) > most:
            raise Refusal(413, f"Nothing was taken: the most is {most_mb} MB. Send less.")
        self.request.connection.set_max_body_size(most)  # type: ignore[union-attr]

    def data_received(self, chunk: bytes) -> None:
        self._body += chunk

    async def post(self) -> None:
        caller = Caller(self._person, self.served, self.served.course(), datetime.now(UTC))
        self.finish(await self.in_thread(self._run, caller))

    async def _signed_in(self, ways: Sequence[SignIn]) -> Person:
        for way in ways:
            if person := await way(self):
                return person
        raise Refusal(
            401,
            "The course server does not know your link, which a newer one may have replaced. "
            "Ask your instructor for a link, and run `fairmark join LINK`.",
        )

    def _run(self, caller: Caller) -> bytes:
        arguments = read_arguments(self._route.call, self._body or b"null")
        self._body.clear()
        if self._route.is_on_question:
            refuse_unlisted(caller, arguments["question"])
        return run_call(self._route.call, caller, arguments)
