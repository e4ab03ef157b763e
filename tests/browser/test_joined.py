"""JupyterLab in folders that hold nothing but a link to the course server."""

import pytest
from checked_course import FILES, scores_in
from edition_course import NAME, EditedCourse, hand_in
from lab_browser import Lab, new_page, serious_faults
from lab_server import lab_server
from marking_browser import MarkingPage
from notebook_cells import cell
from playwright.sync_api import expect
from release_course import answer, fairmark, graded, plain_course, release_unproved
from served_course import Served, submit_code

ESSAY = "=== BEGIN SOLUTION ===\nIt adds x to itself.\n=== END SOLUTION ==="


@pytest.fixture(scope="module")
def served(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("joined") / "course"
    exercise = {"solution": True, "grade": True, "points": 2}
    cells = [cell(answer()["source"], grade_id="double", **exercise), graded()]
    cells.append(cell(ESSAY, "markdown", "why", **exercise))
    plain_course(root, cells, 'c.Fairmark.early_looks = {"ps1": 1}', FILES)
    release_unproved(root, "ps1")
    with Served(root) as served:
        yield served


@pytest.fixture(scope="module")
def markers_lab(browser, served):
    with lab_server(served.join("kit", "marker")) as server, new_page(browser) as page:
        yield Lab(page, server)


@pytest.fixture
def marking(markers_lab):
    yield MarkingPage(markers_lab)
    markers_lab.reset()


def test_a_students_link_leaves_out_the_instructors_calls(served):
    with lab_server(served.join("eve")) as server:
        assert server.request("fairmark/marking/open", {})[0] == 404


def test_a_student_submits_hears_what_fails_and_takes_an_early_look(served, lab):
    lab.move_in(served.join("ada"))
    lab.command("fairmark:assignments")
    row, dialog = lab.page.locator(".fm-assignments tbody tr"), lab.page.locator(".jp-Dialog")
    for name in ("Fetch", "Submit"):
        row.get_by_role("button", name=name).click()
    dialog.get_by_role("button", name="Submit anyway").click()
    expect(dialog).to_contain_text("SHA-256")
    served.graded("ps1", "ada")
    expect(dialog).to_contain_text("isible check")
    dialog.get_by_role("button", name="Done").click()
    row.get_by_role("button", name="Early look").click()
    dialog.get_by_role("button", name="Look").click()
    expect(dialog.locator("tbody tr", has_text="test_double")).to_contain_text("Fails")
    assert serious_faults(lab.page, ".fm-dialog") == []


def test_a_marker_marks_without_names_and_reaches_no_other_exercise(served, marking):
    submit_code(served.join("zq7"), "double = abs", why="It is twice x.")
    served.graded("ps1", "zq7")
    marking.lab.move_in(served.join("max", "marker"))
    page, server = marking.page, marking.lab.server
    expect(page.locator(".jp-LauncherCard", has_text="Assignments")).to_have_count(0)
    assert not page.evaluate("jupyterapp.commands.hasCommand('fairmark:course')")
    expect(marking.open().answer).to_contain_text("It is twice x.")
    expect(marking.node.get_by_role("link", name="formgrader")).to_have_count(0)
    marking.score.fill("1.5")
    marking.score.press("Enter")
    marking.wait_until_saved()
    assert scores_in(served.root)["zq7"] == 1.5
    assert "zq7" not in str(server.call("marking/open"))
    names = server.request("fairmark/marking/attention", {"assignment": "ps1", "names": True})
    assert names[0] == 502  # the course server has no such call
    code = {"assignment": "ps1", "notebook": "p", "exercise": "double"}
    status, text = server.request("fairmark/marking/state", {"question": code})
    assert (status, "is not for marking" in text) == (400, True)


def test_a_student_asks_and_a_joined_marker_changes_an_automatic_mark(lab, marking, tmp_path):
    course = EditedCourse(tmp_path)
    course.release("--due", "2100-01-01")
    with Served(course.root) as served:
        ada = served.join("ada")
        fairmark(ada, "fetch", NAME)
        hand_in(ada, total="8")
        served.graded(NAME, "ada")
        fairmark(course.root, "feedback", NAME, "--now")

        lab.move_in(ada)
        lab.command("fairmark:assignments")
        lab.page.get_by_role("button", name="Regrade ps1").click()
        dialog = lab.page.locator(".jp-Dialog")
        dialog.get_by_role("combobox").select_option("total: 0 of 1")
        dialog.get_by_role("textbox").press_sequentially("I read <b>5</b>.\nNot 4.")
        dialog.get_by_role("button", name="Ask").press("Enter")
        expect(dialog).to_contain_text("No reply yet")
        assert lab.faults_in_both_themes(".fm-regrades") == []
        assert "waits for a reply" in fairmark(ada, "regrade", NAME, "total", "Well?", fails=True)

        marking.lab.move_in(served.join("max", "marker"))
        marking.open()
        expect(marking.node).to_contain_text("I read <b>5</b>.")
        expect(marking.answer).to_contain_text("8")
        served.kill()
        marking.press("t", ".", "5", "Enter")
        expect(marking.node.locator(".fm-saving")).to_have_text("Not saved")
        served.start()
        marking.node.get_by_label("Reply").fill("Half, for the method.")
        marking.node.get_by_text("History of this mark").click()
        expect(marking.node.locator(".fm-history")).to_contain_text("0.5 by max")
        marking.button("Send reply").click()
        marking.wait_until_saved()

        assert "Reply (0 -> 0.5): Half, for the method." in fairmark(ada, "regrade", NAME)
        assert "Score: 4.5 of 7" in fairmark(ada, "fetch", NAME)
