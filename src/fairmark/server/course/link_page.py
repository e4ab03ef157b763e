"""Serves the page that a link opens. Its files are the same for everyone, and hold no secret."""

from importlib import resources

from tornado import web

from fairmark.server.course.handlers import BaseHandler

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
# Feedback is shown in a sandboxed frame, which inherits this and brings its own styles.
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@web.stream_request_body
class PageHandler(BaseHandler):
    SUPPORTED_METHODS = ("GET",)

    def get(self, name: str = "index.html") -> None:
        home = resources.files("fairmark")
        path = home / ("reports/templates" if name == "page.css" else "server/course/static") / name
        if not path.is_file():
            raise web.HTTPError(404)
        self.set_header("Content-Type", f"{_TYPES[name.rpartition('.')[2]]}; charset=utf-8")
        self.set_header("Content-Security-Policy", _POLICY)
        self.finish(path.read_bytes())
