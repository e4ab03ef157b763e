"""Printed reasons, linked pictures and Plotly figures reach the student and the marker."""

from base64 import b64decode

import nbformat
import pytest
from lab_browser import new_page
from marking_browser import MarkingPage
from nbformat.v4 import new_notebook
from notebook_cells import cell
from playwright.sync_api import expect
from release_course import fairmark
from reported_course import HIDDEN_TEST, PIXEL

DRAWS = """import plotly.graph_objects as go
def double(x): return 2 * x
title = 'Mine <img src=x onerror="top.ran = 1"></script><script>top.ran = 1</script>'
figure = go.Figure(go.Bar(y=[1, 3, 2]), {"title": title})
figure.show()"""
ANSWERS = {"draw": DRAWS, "why": '<img src="my%20plots/a.png" width="40">'}
BLANK = "### BEGIN SOLUTION\npass\n### END SOLUTION"
VISIBLE_TEST = 'print("Half marks: no axis labels")\n1'


def write_notebook(path, cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = new_notebook(metadata={"kernelspec": kernel}, nbformat_minor=4)
    notebook.cells = nbformat.from_dict(cells)
    nbformat.write(notebook, path)


@pytest.fixture(scope="module")
def course(instructors_lab):
    root = instructors_lab.server.folder
    cells = [
        cell(BLANK, "code", "draw", grade=True, solution=True, points=1),
        cell(VISIBLE_TEST, "code", "labels", grade=True, locked=True, points=2),
        cell(HIDDEN_TEST, "code", "hidden", grade=True, locked=True, points=1),
        cell(BLANK, "markdown", "why", grade=True, solution=True, points=1),
    ]
    write_notebook(root / "source/hw/p.ipynb", cells)
    for answer in (cells[0], cells[-1]):
        answer["source"] = ANSWERS[answer["metadata"]["nbgrader"]["grade_id"]]
    write_notebook(root / "submitted/ada/hw/p.ipynb", cells)
    (root / "submitted/ada/hw/my plots").mkdir()
    (root / "submitted/ada/hw/my plots/a.png").write_bytes(b64decode(PIXEL))
    fairmark(root, "grade", "hw", "--jobs=1")
    return root


def assert_drawn(page, within):
    expect(within.locator(".bars .point")).to_have_count(3, timeout=30_000)
    expect(within.locator(".gtitle")).to_contain_text("Mine")
    assert page.evaluate("window.ran") is None


def test_the_student_sees_them_offline(browser, course):
    fairmark(course, "feedback", "hw")
    path = course / "feedback/ada/hw/p.html"
    assert "SECRET" not in path.read_text().partition("<script>")[0]
    with new_page(browser, offline=True) as page:
        page.goto(path.as_uri())
        assert_drawn(page, page)
        expect(page.locator("samp")).to_contain_text("Half marks: no axis labels")
        expect(page.locator(".answer img")).to_have_js_property("naturalWidth", 1)


def test_the_marker_sees_them_on_the_marking_page_and_in_the_formgrader(instructors_lab, course):
    marking = MarkingPage(instructors_lab).open(assignment="hw")
    assert_drawn(marking.page, marking.answer.frame_locator("iframe"))
    link = marking.node.get_by_role("link", name="The whole notebook").get_attribute("href")
    marking.node.locator("select").last.select_option(index=1)
    expect(marking.answer.locator("img")).to_have_js_property("naturalWidth", 1)
    instructors_lab.reset()

    with marking.page.context.new_page() as page:
        page.goto(link)
        assert_drawn(page, page.frame_locator("iframe"))
        expect(page.locator("body")).to_contain_text("Half marks: no axis labels")
        expect(page.locator(f"img[src$='{PIXEL}']")).to_have_count(1)
