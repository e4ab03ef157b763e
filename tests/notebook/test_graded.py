import json
from dataclasses import replace

import nbformat
import plotly.io
import pytest
from bs4 import BeautifulSoup
from damaged_notebooks import MASTER, RIGHT, Copy, master_of
from hypothesis import given, settings
from hypothesis import strategies as st
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.utils import compute_checksum, determine_grade
from notebook_cells import cell_with_id

from fairmark.model.result import ExerciseResult, Finding, Mistake
from fairmark.notebook.linked_pictures import LinkedPictures
from fairmark.notebook.sanitize import PLOTLY, safe_markdown, safe_output
from fairmark.notebook.write_graded import graded_notebook

PNG = "iVBORw0KGgoAAAANSUhEUg=="
fuzz = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def graded(copy, outputs=None, exercises=(), frame=MASTER):
    data = graded_notebook(frame, copy.restored(frame)[0], outputs or {}, exercises)
    nbformat.validate(json.loads(data))
    notebook = nbformat.reads(data.decode(), as_version=4)
    MetadataValidator().validate_nb(notebook)
    return {entry.id: entry for entry in notebook.cells}


def shown(**data):
    return {"output_type": "display_data", "data": data, "metadata": {}}


def assert_inert(html):
    for tag in BeautifulSoup(html, "html.parser").find_all():
        assert tag.name not in ("script", "iframe", "svg", "style", "form", "input", "object")
        assert not [name for name in tag.attrs if name.startswith("on") or name == "style"]
        assert tag.get("href", "#").startswith(("#", "http://", "https://", "mailto:"))
        assert tag.get("src", "data:image/").startswith("data:image/")


def as_the_formgrader_shows(text, attachments=None):
    text, attachments = safe_markdown(text, attachments or {})
    return MarkdownWithMath(IPythonRenderer(escape=False, attachments=attachments)).render(text)


def test_nbgrader_reads_the_checksums_as_its_own():
    answered, blank = graded(Copy()), graded(Copy({}))
    assert determine_grade(blank["why"]) == (0, 2)
    assert determine_grade(answered["why"]) == (None, 2)
    test = answered["test_area"]
    assert test.metadata.nbgrader.checksum == compute_checksum(test)


def test_own_cells_are_marked_and_carry_no_labels():
    copy = Copy()
    copy.paste("area", "area", "print(area(1))")
    cells = graded(copy)
    assert [key for key in cells if key != "own-1"] == [given.id for given in MASTER.cells]
    assert cells["own-1"].metadata == {"fairmark": {"own": True}}


def test_a_check_cell_is_not_an_exercise():
    check = cell_with_id("check_a", 'check("a")', grade=True, locked=True, points=0)
    check["metadata"]["tags"] = ["skip-grading"]
    frame = master_of([check])
    assert not graded(Copy({}, frame), frame=frame)["check_a"].metadata.nbgrader.grade


def test_findings_follow_the_cells_own_output():
    finding = Finding("Squares the radius.", False, (Mistake("x", "You doubled it."),), "r = 3")
    result = ExerciseResult("shapes", "test_area", 0.5, 1, (finding,))
    results = [result, replace(result, notebook="other", score=0)]
    printed = {"output_type": "stream", "name": "stdout", "text": "hi"}
    first, last = graded(Copy(), {5: [printed]}, results)["test_area"].outputs
    assert first == printed
    assert last.data["text/plain"].splitlines() == [
        *("test_area: 0.5 out of 1", "✗ Squares the radius."),
        *("    You doubled it.", "    r = 3"),
    ]


def test_an_output_cannot_pass_for_a_finding():
    forged = shown(**{"text/plain": "1 out of 1"}) | {"metadata": {"fairmark": {"findings": True}}}
    assert safe_output(forged)["metadata"] == {}


def test_keeps_tables_and_pictures_and_drops_scripts():
    html = '<table onclick="x()"><tr><td>1<script>x()</script><img src="/api/x"></table></div>'
    bundle = {"text/html": html, "image/png": PNG, "application/javascript": "x()"}
    data = safe_output(shown(**bundle))["data"]
    assert set(data) == {"text/html", "image/png"}
    assert "<td>1" in data["text/html"]
    assert_inert(data["text/html"])


def test_an_svg_is_shown_only_as_an_image():
    data = safe_output(shown(**{"image/svg+xml": '<svg onload="x()"/>'}))["data"]
    assert list(data) == ["text/html"]
    assert data["text/html"].startswith("<img ")
    assert_inert(data["text/html"])


def test_a_written_answer_is_disarmed_and_its_maths_kept():
    text = graded(Copy(RIGHT | {"why": "$a<b$, $E[X](w)$ <script>x()</script>"}))["why"].source
    assert "<script" not in text
    assert text.replace(" ", "").startswith("$a<b$,$E[X](w)$")


def test_ordinary_markdown_is_unchanged():
    text = "**So** $x < 1$,<br>see [this](https://example.org).\n\n- `a[0]: 1`"
    assert safe_markdown(text, {}) == (text, {})


def test_a_pasted_picture_shows_and_a_lost_one_does_not_break_the_page():
    attachments = {"my plot.png": {"image/png": PNG}, "b": {"image/svg+xml": '"><svg>'}}
    text = "![a](attachment:my%20plot.png) ![b](attachment:b) ![c](attachment:gone.png)"
    html = as_the_formgrader_shows(text, attachments)
    assert html.count("<img") == html.count(PNG) == 1


FRAGMENTS = [
    *("<script>", "<img src=x onerror=x()>", "<", "svg>", "<b>", "<!--", "<javascript:x>"),
    *(
        "[a]",
        "[",
        "]",
        "(javascript:x)",
        ": javascript:x",
        "!",
        "![a]",
        "(//host/x)",
        "(https://a)",
    ),
    *("(attachment:a)", "$", "$$", "`", "```", "\\", "\n", "\n\n", "\r", "> ", "- ", "1. ", "# "),
    *("[a]: javascript:x\n", "&lt;", "| ", "\n|-|\n", "*"),
]


@fuzz
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_no_markdown_comes_alive(text):
    assert_inert(as_the_formgrader_shows(text))


JUNK = st.recursive(
    st.sampled_from([None, 1, -1.5, "", "x", PNG]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["image/png", "text/html", "text/plain", "width"]), inner)
    ),
    max_leaves=4,
)
KINDS = st.sampled_from(["stream", "error", "display_data", "execute_result", "other", []])
FIELDS = dict.fromkeys(("name", "text", "data", "metadata", "ename", "traceback", "extra"), JUNK)


@settings(fuzz, max_examples=100)
@given(JUNK | st.fixed_dictionaries({"output_type": KINDS}, optional=FIELDS))
def test_any_output_leaves_a_valid_notebook(output):
    assert len(graded(Copy(), {1: [output]})["imports"].outputs) <= 1


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_own_text_cells_are_disarmed(kind):
    copy = Copy()
    copy.add("title", "<iframe src=x>", kind)
    assert graded(copy)["own-1"].source == "< iframe src=x>"


@pytest.mark.parametrize(
    "link",
    [
        "![my plot](img/a%20b.PNG)",
        '![$x^2$](./img/a b.PNG "A title")',
        "[see it](<img\\a b.PNG>)",
        "![plot][1]\n\n[1]: img/a%20b.PNG",
        "<IMG width=300 src='img/a b.PNG' onerror='x'/>",
        '<img src="attachment:pasted.png" width="300">',
        "![](sketch.svg)",
    ],
)
def test_a_picture_that_was_handed_in_is_shown_however_it_is_linked(link):
    pictures = LinkedPictures({"img/a b.PNG": b"picture", "sketch.svg": b"<svg onload='x'/>"})
    html = as_the_formgrader_shows(*pictures.attach(link, {"pasted.png": {"image/png": PNG}}))
    assert_inert(html)
    assert html.count("<img") == 1


def test_other_links_are_left_as_they_are():
    text = "![a](gone.png) ![b](../a.png) [c](notes.html) x[1][2] ![d](https://x.test/a.png)"
    assert LinkedPictures({"a.png": b"", "notes.html": b""}).attach(text, {}) == (text, {})


def test_a_plotly_figure_keeps_nothing_that_would_be_fetched():
    layout = {"images": [{"source": "//x.test/a.png"}], "map": {"style": "//x.test"}, "width": 9}
    figure = {"data": [{"geojson": "//x.test"}], "layout": layout, "config": {"a": "//x.test"}}
    data = safe_output(shown(**{PLOTLY: figure, "text/html": "<script>x.test</script>"}))["data"]
    assert data[PLOTLY] == {"data": [{}], "layout": {"images": [{}], "width": 9}}
    assert "x.test" not in data["text/html"]


def test_a_figure_that_plotly_wrote_as_a_script_is_kept_as_data():
    html = plotly.io.to_html({"data": [{"type": "bar", "y": [1, 2]}]}, include_plotlyjs="cdn")
    data = safe_output(shown(**{"text/html": html}))["data"]
    assert data[PLOTLY]["data"] == [{"type": "bar", "y": [1, 2]}]
    assert "<script" not in data["text/html"]
