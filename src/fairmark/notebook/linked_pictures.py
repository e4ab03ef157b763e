"""Attaches to a Markdown cell the pictures that it links and that were handed in."""

import html
import posixpath
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

PICTURE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}
MOST_USES = 3  # of one picture, so that many links to it can't make a huge page

_LINK = re.compile(
    r"""
      !?\[(?P<alt>[^\[\]\n]{0,200})\]
      (?: \(\ ?<?(?P<path>(?:[^()<>"\n]|\([^()\n]{0,50}\)){1,300}?)>?(?:\ "[^"\n]{0,200}")?\ ?\)
        | \[(?P<label>[^\[\]\n]{0,200})\] )
    | <img\s[^<>]{0,300}?\bsrc\s?=\s?
      (?:"(?P<double>[^"<>]{1,300})" | '(?P<single>[^'<>]{1,300})' | (?P<bare>[^\s"'<>]{1,300}+))
      [^<>]{0,300}+>
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]{1,200})\]: *<?([^\s<>]+)", re.MULTILINE)


class LinkedPictures:
    """The pictures among one submission's files."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._uses: Counter[str] = Counter()

    def attach(self, text: str, attachments: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
        """Return the text with each such link written as an attachment, and all attachments."""
        attached = dict(attachments)
        defined = {label.lower(): path for label, path in _DEFINITION.findall(text)}

        def rewrite(link: re.Match[str]) -> str:
            target = link["path"] or link["double"] or link["single"] or link["bare"]
            target = target or defined.get((link["label"] or link["alt"]).lower(), "")
            path = posixpath.normpath(unquote(html.unescape(target)).replace("\\", "/"))
            if picture := self._picture(path):
                name = f"linked-{len(attached)}"
                attached[name], target = picture, f"attachment:{name}"
            alt = re.sub(r"[^\w .,()-]", "", link["alt"] or "")
            return f"![{alt}]({target})" if target.startswith("attachment:") else link[0]

        return _LINK.sub(rewrite, text), attached

    def _picture(self, path: str) -> dict[str, str] | None:
        kind = PICTURE_TYPES.get(posixpath.splitext(path)[1].lower())
        if not kind or path not in self._files or self._uses[path] >= MOST_USES:
            return None
        self._uses[path] += 1
        return {kind: b64encode(self._files[path]).decode()}
