"""Sandboxes students' files, which the formgrader serves from the instructor's own origin."""

import re

from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.web import OutputTransform

_STUDENTS_FILE = re.compile(r"/formgrader/submissions/(?![^/]+/?$)")  # all but the marking page


class SandboxStudentsFiles(OutputTransform):
    """Lets a page or SVG among them show, but without scripts or the instructor's login."""

    def __init__(self, request: HTTPServerRequest) -> None:
        self._is_students = bool(_STUDENTS_FILE.search(request.path))

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        if self._is_students:
            headers.add("Content-Security-Policy", "sandbox")
        return status_code, headers, chunk
