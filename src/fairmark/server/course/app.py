"""Puts the course server together, and runs it until it is told to stop."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from urllib.parse import urlsplit

from tornado import httpserver, ioloop, netutil, web

from fairmark.model.course import MB, Course
from fairmark.model.errors import FairmarkError
from fairmark.server.course import sign_in
from fairmark.server.course.handlers import CallCounts, NotFoundHandler, RouteHandler, SignIn
from fairmark.server.course.link_page import PageHandler
from fairmark.server.course.routes import ROUTES
from fairmark.services.join_server import JOIN_PAGE
from fairmark.services.serving.published_releases import released_names
from fairmark.services.serving.quiz_requests import hand_in_expired
from fairmark.services.serving.served_course import ServedCourse

_PORT = 8700
_QUIZ_SWEEP_MS = 10_000
_IDLE_SECONDS, _UPLOAD_SECONDS = 60, 600


def make_app(served: ServedCourse, sign_ins: Sequence[SignIn], prefix: str) -> web.Application:
    calls = [(f"{prefix}/api/{path}", RouteHandler, {"route": r}) for path, r in ROUTES.items()]
    files = rf"{prefix}/static/(\w{{1,40}}\.(?:css|js))"
    return web.Application(
        [*calls, (f"{prefix}{JOIN_PAGE}", PageHandler), (files, PageHandler)],
        default_handler_class=NotFoundHandler,
        log_function=lambda handler: None,  # an address may hold a token that was pasted wrongly
        served=served,
        sign_ins=sign_ins,
        counts=CallCounts(),
    )


async def serve(
    course: Course,
    host: str | None,
    port: int | None,
    *,
    jobs: int | None,
    scheduler: str | None,
    ready: Callable[[str, list[str]], None],
) -> None:
    """Serve the course. Once it listens, `ready` hears its address and what is released."""
    is_on_hub = "JUPYTERHUB_SERVICE_NAME" in os.environ  # and not a terminal in a user's server
    hub = os.environ if is_on_hub else {}
    prefix = hub.get("JUPYTERHUB_SERVICE_PREFIX", "").rstrip("/")
    expected = urlsplit(hub.get("JUPYTERHUB_SERVICE_URL", ""))
    host = host or expected.hostname or "127.0.0.1"
    port = (expected.port or _PORT) if port is None else port
    sign_ins: list[SignIn] = [sign_in.by_link, *([sign_in.ByHub(course.id)] if is_on_hub else [])]
    try:
        sockets = netutil.bind_sockets(port, host, backlog=1024)
    except OSError as error:
        raise FairmarkError(
            f"Can't listen on {host}:{port}: {error.strerror}. Choose another --host or --port."
        ) from error
    sys.setswitchinterval(0.001)  # or a request waits 5 ms at each read while a grade is stored
    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    with closing(ServedCourse(course, jobs, scheduler)) as served:
        server = httpserver.HTTPServer(
            make_app(served, sign_ins, prefix),
            max_body_size=MB,
            idle_connection_timeout=_IDLE_SECONDS,
            body_timeout=_UPLOAD_SECONDS,
        )
        server.add_sockets(sockets)
        name = f"[{host}]" if ":" in host else host
        ready(f"http://{name}:{sockets[0].getsockname()[1]}{prefix}", released_names(course))
        sweep = partial(asyncio.to_thread, hand_in_expired, served)
        (sweeping := ioloop.PeriodicCallback(sweep, _QUIZ_SWEEP_MS)).start()
        await stopped.wait()
        sweeping.stop()
        server.stop()
