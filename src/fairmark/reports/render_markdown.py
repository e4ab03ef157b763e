"""Renders Markdown with LaTeX as HTML that runs nothing and loads nothing."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any
from urllib.parse import unquote

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from fairmark.notebook.linked_pictures import MOST_USES
from fairmark.reports.maths import mathml

Images = Mapping[str, str]  # a data URI for each address that the text may use

_LONGEST = 50_000  # past this, text is shown as typed

_MATH_TAGS = """math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot
    mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
_MATH_ATTRIBUTES = """accent accentunder columnalign display displaystyle fence form largeop
    linethickness lspace mathvariant maxsize minsize movablelimits notation rspace scriptlevel
    stretchy width"""
_ATTRIBUTES = {
    "a": {"href"},
    "img": {"alt", "src", "width"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    **{tag: set(_MATH_ATTRIBUTES.split()) for tag in _MATH_TAGS.split()},
}


def prose(text: str, images: Images | None = None) -> Markup:
    """Render a student's or a marker's Markdown, showing any HTML in it as text."""
    return _rendered(text, False, tuple((images or {}).items()))


def authored(text: str, images: Images | None = None) -> Markup:
    """Render the instructor's Markdown, keeping harmless HTML."""
    return _rendered(text, True, tuple((images or {}).items()))


@lru_cache(maxsize=4096)
def phrase(text: str) -> Markup:
    """Render a title or an option: it gets no paragraph, and "1." does not start a list."""
    if "\n" in text.strip():
        return prose(text)
    return Markup(_IMAGELESS.clean(_parser(False).renderInline(text)))


def _rendered(text: str, keep_html: bool, images: tuple[tuple[str, str], ...]) -> Markup:
    if len(text) > _LONGEST:
        return Markup("<pre>{}</pre>").format(text)
    if images:  # too large to keep in the cache
        return Markup(_cleaner(dict(images)).clean(_parser(keep_html).render(text)))
    return _without_images(text, keep_html)


@lru_cache(maxsize=4096)
def _without_images(text: str, keep_html: bool) -> Markup:
    return Markup(_IMAGELESS.clean(_parser(keep_html).render(text)))


@cache
def _parser(keep_html: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": keep_html}).enable(["table", "strikethrough"])
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True).use(amsmath_plugin)
    parser.add_render_rule("math_inline", _formula(block=False))
    for rule in ("math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(rule, _formula(block=True))
    for rule in ("heading_open", "heading_close"):
        parser.add_render_rule(rule, _minor_heading)
    return parser


def _formula(*, block: bool) -> Callable[..., str]:
    """Return a rule that renders a formula and keeps the punctuation after it on its line."""

    def render(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
        after = "".join(token.content[:1] for token in tokens[index + 1 : index + 2])
        joiner = "\N{WORD JOINER}" if not block and after in tuple(".,;:?)") else ""
        return mathml(tokens[index].content.strip(), block=block) + joiner

    return render


def _minor_heading(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """Render any heading below those of the page that quotes it."""
    return "<h4>" if tokens[index].nesting > 0 else "</h4>"


def _cleaner(images: Images) -> nh3.Cleaner:
    uses: Counter[str] = Counter()

    def embed(tag: str, attribute: str, value: str) -> str | None:
        if attribute != "src":
            return value
        address = unquote(value)
        if address not in images:
            return None
        uses[address] += 1
        return images[address] if uses[address] <= MOST_USES else None

    return nh3.Cleaner(
        tags=nh3.ALLOWED_TAGS | set(_MATH_TAGS.split()),
        attributes=_ATTRIBUTES,
        attribute_filter=embed,
        url_schemes={"http", "https", "mailto", "attachment"},
    )


_IMAGELESS = _cleaner({})
