"""Makes what a student wrote, or their code showed, safe to open in the instructor's browser.

The formgrader puts stored Markdown and outputs into its page as they are, on the origin of the
instructor's Jupyter server.
"""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any
from urllib.parse import unquote

from fairmark.notebook.linked_pictures import PICTURE_TYPES
from fairmark.notebook.read_submitted import multiline_text

Json = dict[str, Any]

PLOTLY = "application/vnd.plotly.v1+json"

_VIEWER = "../../../fairmark/figure"  # from the formgrader's page on a notebook
_PICTURES = ("image/png", "image/jpeg")
_BASE64 = re.compile(r"[A-Za-z0-9+/=\r\n]+")
_MAP = re.compile(r"map(?:box)?\d*")  # its layout names the servers of its tiles
_NEW_PLOT = re.compile(r'Plotly\.newPlot\(\s*"[\w-]+",\s*(?=\[)')
_MOST_TAGS = 20_000  # parsing HTML takes time quadratic in its depth
_INLINE_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif);base64,[A-Za-z0-9+/=\s]+")
_MARKUP = re.compile(
    r"""
      !\[(?P<alt>[\w\ .,()-]{0,200})\]\((?P<picture>attachment:[^()\n]{1,200}
        |data:image/(?:png|jpeg|gif);base64,[A-Za-z0-9+/=]+)\)
    | (?P<plain></?(?:b|i|u|em|strong|sub|sup)>|<br\ ?/?>)
    | <(?=[A-Za-z/!?])
    | !(?=\[)
    | \](?=\((?!https?://))
    """,
    re.VERBOSE,
)
_MAY_DEFINE_LINK = re.compile(r"(?:^|\r)(?:[^\w\r\n\[]|\d)*+\[", re.MULTILINE)


def safe_markdown(text: str, attachments: Mapping[str, Any]) -> tuple[str, Json]:
    """Return the text with no live HTML, script link or remote picture, and the pictures it shows.

    Markdown parsers disagree on where maths and code begin, so this relies on none: a space
    after `<` or `]` disarms a tag or a link anywhere, and changes nothing in `$a<b$`.
    """
    shown: Json = {}

    def disarm(found: re.Match[str]) -> str:
        target = found["picture"]
        if target is None:
            return found[0] if found["plain"] else f"{found[0]} "
        if target.startswith("data:"):
            return found[0]
        name = target.removeprefix("attachment:")
        bundle = _pictures(
            attachments.get(name, attachments.get(unquote(name))), PICTURE_TYPES.values()
        )
        if not bundle:  # the formgrader fails on a missing attachment
            return f"(picture not shown: {found['alt']})"
        name = re.sub(r"[^A-Za-z0-9.-]", lambda odd: f"_{ord(odd[0]):x}_", name)
        shown[name] = bundle
        return f"![{found['alt']}](attachment:{name})"

    text = _MARKUP.sub(disarm, text)
    return (text.replace("]:", "] :") if _MAY_DEFINE_LINK.search(text) else text), shown


def safe_output(output: object) -> Json | None:
    """Return a valid output built from the safe parts of this one, if it has any."""
    if not isinstance(output, dict):
        return None
    kind = output.get("output_type")
    if kind == "stream":
        name = "stderr" if output.get("name") == "stderr" else "stdout"
        return {"output_type": kind, "name": name, "text": multiline_text(output.get("text"))}
    if kind == "error":
        lines = output.get("traceback")
        return {
            "output_type": kind,
            "ename": multiline_text(output.get("ename")),
            "evalue": multiline_text(output.get("evalue")),
            "traceback": list(map(multiline_text, lines)) if isinstance(lines, list) else [],
        }
    if kind not in ("display_data", "execute_result") or not (data := _bundle(output.get("data"))):
        return None
    count = {"execution_count": None} if kind == "execute_result" else {}
    return {"output_type": kind, "data": data, "metadata": _sizes(output.get("metadata")), **count}


def plotly_frame(figure: str, viewer: str = "about:blank") -> str:
    """Return a frame, cut off from the page around it, in which `viewer` draws this JSON."""
    size, name = 'width="100%" height="480" frameborder="0"', escape(figure)
    attributes = f'title="A Plotly figure" sandbox="allow-scripts" {size} src="{viewer}"'
    return f'<iframe {attributes} name="{name}"></iframe>'


def _plotly(figure: object) -> Json:
    """Return the figure's data and layout, without anything that plotly.js would fetch."""
    if not isinstance(figure, dict):
        return {}
    kept = {key: figure[key] for key in ("data", "layout", "frames") if key in figure}
    try:
        text = json.dumps(kept, ensure_ascii=False, allow_nan=False).encode()
        return dict(json.loads(text, object_hook=_without_addresses))
    except (ValueError, RecursionError):
        return {}


def _plotly_call(html: str) -> Json:
    """Return the figure that one of Plotly's HTML renderers wrote into its script, as JSON."""
    if not (call := _NEW_PLOT.search(html)):
        return {}
    try:
        traces, end = json.JSONDecoder().raw_decode(html, call.end())
        layout, _ = json.JSONDecoder().raw_decode(html, html.index("{", end))
    except (ValueError, RecursionError):
        return {}
    return {"data": traces, "layout": layout}


def _without_addresses(part: Json) -> Json:
    for key in ("source", "geojson"):  # other uses of them hold numbers or shapes
        if isinstance(value := part.get(key), str) and not _INLINE_PICTURE.fullmatch(value):
            del part[key]
    return {key: value for key, value in part.items() if not _MAP.fullmatch(key)}


def _bundle(data: object) -> Json:
    if not isinstance(data, dict):
        return {}
    safe = _pictures(data)
    for mime in ("text/plain", "text/latex"):  # the formgrader escapes both
        if text := multiline_text(data.get(mime)):
            safe[mime] = text
    if text := multiline_text(data.get("text/markdown")):
        safe["text/markdown"] = safe_markdown(text, {})[0]
    html = multiline_text(data.get("text/html"))
    if figure := _plotly(data.get(PLOTLY) or _plotly_call(html)):
        # JupyterLab draws the first, and the formgrader the second.
        safe |= {PLOTLY: figure, "text/html": plotly_frame(json.dumps(figure), _VIEWER)}
    elif html := _html(html):
        safe["text/html"] = html
    elif not safe.keys() & _PICTURES and (svg := multiline_text(data.get("image/svg+xml"))):
        # Inside an <img>, an SVG runs no script and fetches nothing.
        encoded = b64encode(svg.encode()).decode()
        safe["text/html"] = f'<img src="data:image/svg+xml;base64,{encoded}">'
    return safe


def _pictures(data: object, kinds: Iterable[str] = _PICTURES) -> Json:
    if not isinstance(data, dict):
        return {}
    texts = {mime: multiline_text(data.get(mime)) for mime in kinds}
    return {mime: text for mime, text in texts.items() if _BASE64.fullmatch(text)}


def _sizes(metadata: object) -> Json:
    if not isinstance(metadata, dict):
        return {}
    return {
        mime: {
            side: size
            for side in ("width", "height")
            if type(size := given.get(side)) is int and 0 < size < 10_000
        }
        for mime in _PICTURES
        if isinstance(given := metadata.get(mime), dict)
    }


def _html(html: str) -> str:
    if not html or html.count("<") > _MOST_TAGS:
        return ""
    import nh3  # most notebooks show no HTML

    schemes = {"http", "https", "mailto", "data"}
    return nh3.clean(html, url_schemes=schemes, attribute_filter=_safe_attribute).strip()


def _safe_attribute(tag: str, name: str, value: str) -> str | None:
    if name == "src":
        return value if tag == "img" and _INLINE_PICTURE.fullmatch(value) else None
    if name == "href":
        return value if value.startswith(("http://", "https://", "mailto:")) else None
    return value
