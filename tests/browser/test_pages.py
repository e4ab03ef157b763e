"""The feedback page and the class report, with markup wherever a student can put it."""

import pytest
from lab_browser import new_page, serious_faults
from reported_course import UNUSUAL_CODE, hostile_grade, without_score, write_course

from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.reports.analysis import ClassWork
from fairmark.reports.class_page import class_page
from fairmark.reports.feedback_page import FeedbackPages

OPEN_ALL = "document.querySelectorAll('details').forEach(details => details.open = true)"


@pytest.fixture(scope="module", params=["feedback", "report"])
def path(request, tmp_path_factory):
    course = load_course(write_course(tmp_path_factory.mktemp("pages")))
    assignment = load_assignment(course, "hw")
    grades = [hostile_grade(f"s{n}", UNUSUAL_CODE if n < 2 else "") for n in range(20)]
    work = ClassWork({"hw": [*grades, without_score("<b id=live>", "missing")]}, {"hw": assignment})
    if request.param == "feedback":
        text = FeedbackPages(course, assignment).page(grades[0], ["sums"])
    else:
        text = class_page(course, work)
    (course.root / "page.html").write_text(text)
    return course.root / "page.html"


def test_a_students_markup_stays_text_even_without_the_policy(browser, path):
    with new_page(browser, bypass_csp=True) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert "<script>document.title = 'ran'</script>" in page.inner_text("main")
        assert page.locator("script, #live, [onerror], [href^=javascript]").count() == 0
        assert page.title() != "ran"
        assert requests == [path.as_uri()]


def test_the_policy_would_stop_a_script(page, path):
    injected = path.with_name("injected.html")
    injected.write_text(path.read_text() + "<script>document.title = 'ran'</script>")
    page.goto(injected.as_uri())
    assert page.title() != "ran"


def test_maths_is_drawn_offline_with_scripts_off(browser, path):
    with new_page(browser, java_script_enabled=False, offline=True) as page:
        page.goto(path.as_uri())
        for summary in page.get_by_text("What was asked").all() if page.title()[0] == "C" else ():
            summary.click()
        above, below = (part.bounding_box() for part in page.locator("mfrac > *").all()[:2])
        assert above["y"] + above["height"] <= below["y"]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 340)])
def test_it_is_accessible_and_fits_the_screen(browser, path, scheme, width):
    with new_page(browser, color_scheme=scheme, viewport={"width": width, "height": 700}) as page:
        page.goto(path.as_uri())
        page.evaluate(OPEN_ALL)
        assert serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_it_prints_on_white_from_a_dark_screen(page, path):
    page.emulate_media(media="print", color_scheme="dark")
    page.goto(path.as_uri())
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
