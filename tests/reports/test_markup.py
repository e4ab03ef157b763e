import html
import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from reported_course import HOSTILE

from fairmark.reports.highlight_code import highlighted
from fairmark.reports.render_markdown import authored, phrase, prose

PIECES = [
    *["$", "$$", "`", "```\n", "\n\n", "{", "}", r"\text{", r"\href{javascript:x}{", r"\style{"],
    *["[a](javascript:x)", "![a](http://x.test/a)", "<svg onload=x>", "<style>", "<math><mi>"],
    *[r"\begin{align}", r"\end{align}", "&lt;script&gt;", "'''", '"', "#", "\\", HOSTILE],
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)


def soup(markup):
    return BeautifulSoup(markup, "html.parser")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(texts, st.sampled_from([prose, authored, phrase]))
def test_nothing_runs_or_loads(text, render):
    for tag in soup(render(text)).find_all():
        assert tag.name not in ("script", "style", "svg", "iframe", "form")
        assert not [name for name in tag.attrs if name.startswith(("on", "style", "src", "id"))]
        assert not tag.get("href", "").startswith("javascript")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(texts)
def test_colouring_keeps_every_character_and_line(source):
    lines = str(highlighted(source)).split("\n")
    assert [html.unescape(re.sub("</?span[^>]*>", "", line)) for line in lines] == source.split(
        "\n"
    )
    assert all(line.count("<") == 2 * line.count("</span>") for line in lines)


def test_a_students_html_is_text_and_an_instructors_is_kept():
    text = "<details><summary>Hint</summary>Look.</details>"
    assert soup(prose(text)).get_text().strip() == text
    assert soup(authored(text)).summary.string == "Hint"


@pytest.mark.parametrize(
    ("text", "tag", "shown"),
    [
        (r"$\frac{a}{b}$", "mfrac", "ab"),
        ("$a<b$", "math", "a<b"),
        (r"$\mathbb E \boldsymbol\theta \mathbb R$", "math", "𝔼𝜽ℝ"),
        (r"$$\begin{aligned}a&=b\\c&=d\end{aligned}$$", "mtable", "a=bc=d"),
        ("\\begin{equation}\nx_t \\label{one}\n\\end{equation}", "math", "xt"),
        ("Then\n$$x^2$$\nfollows.", "msup", "x2"),
    ],
)
def test_latex_becomes_mathml(text, tag, shown):
    assert soup(prose(text)).find(tag).get_text() == shown


@pytest.mark.parametrize("latex", ["x^1^2", "{" * 2000, r"\def\a{\a\a}\a", "x+" * 4000 + "x"])
def test_unreadable_or_huge_latex_is_shown_as_typed(latex):
    assert soup(prose(f"${latex}$")).code.string == latex


@pytest.mark.parametrize("text", ["&#xD800;", r"$\unicode{xD800}$", r"$\text{&#xD800;}$"])
def test_no_escape_makes_half_a_surrogate_pair(text):
    assert "\ud800" not in prose(text)


def test_only_given_pictures_are_shown():
    shown = prose("![a](attachment:a%20b.png) ![b](b.png)", {"attachment:a b.png": "data:,a"})
    assert [image.get("src") for image in soup(shown).find_all("img")] == ["data:,a", None]


def test_a_phrase_is_neither_a_paragraph_nor_a_list():
    assert phrase("1. a *b*") == "1. a <em>b</em>"
