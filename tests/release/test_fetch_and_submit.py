import getpass
import hashlib
import shutil
import stat
from datetime import UTC, datetime

import pytest
from release_course import AVERAGES, edit, fairmark

from fairmark.authoring.known_answers import simulated
from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.bridge.exchange_notes import DUE_FILE, due_note
from fairmark.files.writing import write_files
from fairmark.model.course_messages import Score
from fairmark.services.enrolment import enrolment_at
from fairmark.services.fetch import list_assignments


@pytest.fixture
def ada(released):
    """A student's home, whose config names neither the course nor our plugins."""
    home = released.parent / "ada"
    home.mkdir()
    (home / "nbgrader_config.py").write_text(
        'c.CourseDirectory.student_id = "ada"\nc.Exchange.root = "../course/course_data/exchange"\n'
        'c.Exchange.timezone = "America/New_York"\nc.ExchangeSubmit.add_random_string = False\n'
    )
    return home


def inbound(released):
    return sorted((released / "course_data/exchange/course/inbound").iterdir())


def test_from_fetch_to_feedback(released, ada):
    assert "not fetched" in fairmark(ada, "fetch")
    assert "Due " in fairmark(ada, "fetch", AVERAGES)
    assert "Not answered: combined_mean, outlier, median" in fairmark(ada, "submit", AVERAGES)

    work = simulated(load_assignment(load_course(released), AVERAGES), "ada").files
    write_files(ada / AVERAGES, work)
    receipt = fairmark(ada / AVERAGES / "practice", "submit", f"{AVERAGES}/")
    assert hashlib.sha256(work["averages.ipynb"]).hexdigest()[:16] in receipt
    assert "Not answered" not in receipt

    fairmark(released, "grade", AVERAGES)
    fairmark(released, "feedback", AVERAGES, "--now")
    assert "Score: 8 of 10 so far" in fairmark(ada, "fetch", AVERAGES)
    (listing,) = list_assignments(enrolment_at(ada))
    assert listing.due == datetime(2099, 3, 14, 23, 59, tzinfo=UTC)
    assert listing.score == Score(8, 10, "needs_marking", listing.score.submitted)
    assert abs(listing.score.submitted - listing.submitted[-1]).total_seconds() < 60
    assert (len(listing.submitted), [page.name for page in listing.feedback]) == (
        2,
        ["averages.html"],
    )


def test_late_work_replaces_on_time_work_only_with_consent(released, ada):
    fairmark(ada, "fetch", AVERAGES)
    fairmark(ada, "submit", AVERAGES)
    outbound = released / "course_data/exchange/course/outbound" / AVERAGES
    (outbound / DUE_FILE).write_bytes(due_note(datetime.now(UTC)))
    assert "handed it in on time" in fairmark(ada, "submit", AVERAGES, fails=True)
    assert len(inbound(released)) == 1
    fairmark(ada, "submit", AVERAGES, "--late")
    fairmark(ada, "submit", AVERAGES)  # nothing on time is left to replace
    assert len(inbound(released)) == 3


def test_ids_that_share_an_account_get_only_their_own_feedback(released, ada):
    bob = shutil.copytree(ada, ada.with_name("bob"))
    edit(bob / "nbgrader_config.py", '"ada"', '"bob"')
    for home in (ada, bob):
        fairmark(home, "fetch", AVERAGES)
        fairmark(home, "submit", AVERAGES)
    fairmark(released, "grade", AVERAGES)
    fairmark(released, "feedback", AVERAGES, "--now")
    fairmark(bob, "fetch", AVERAGES)
    (page,) = bob.rglob("*.html")
    assert "bob" in page.read_text()


def test_work_that_was_there_before_the_first_fetch_is_kept(ada):
    write_files(ada / AVERAGES, {"averages.ipynb": b"mine"})
    for _ in range(2):
        fairmark(ada, "fetch", AVERAGES)
    assert (ada / AVERAGES / "averages.ipynb").read_bytes() == b"mine"


def test_a_submission_is_hidden_from_classmates_and_dated_in_utc(released, ada):
    fairmark(ada, "fetch", AVERAGES)
    fairmark(ada, "submit", AVERAGES)
    (sent,) = inbound(released)
    student, _, timestamp, unguessable = sent.name.split("+")
    assert (student, timestamp[-4:], len(unguessable)) == ("ada", " UTC", 12)
    (copy,) = list_assignments(enrolment_at(ada))
    assert stat.S_IMODE(copy.folder.stat().st_mode) == 0o700


def test_a_damaged_notebook_is_handed_in_with_a_warning(released, ada):
    write_files(ada / AVERAGES, {"averages.ipynb": b"\0"})
    assert "averages.ipynb" in fairmark(ada, "submit", AVERAGES).splitlines()[-1]
    assert len(inbound(released)) == 1


def test_only_a_notebook_that_is_really_missing_is_warned_of(ada):
    fairmark(ada, "fetch", AVERAGES)
    write_files(ada / AVERAGES, {".ipynb_checkpoints/averages-checkpoint.ipynb": b"{}"})
    assert "missing" not in fairmark(ada, "submit", AVERAGES)
    (ada / AVERAGES / "averages.ipynb").rename(ada / AVERAGES / "mine.ipynb")
    assert "averages.ipynb is missing" in fairmark(ada, "submit", AVERAGES)


def test_a_config_for_the_whole_machine_is_enough(released, tmp_path, monkeypatch):
    config = f"c.Exchange.root = '{released}/course_data/exchange'"
    write_files(tmp_path / "etc", {"nbgrader_config.py": config.encode()})
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "etc"))
    fairmark(tmp_path, "fetch", AVERAGES)
    assert f"as {getpass.getuser()} on" in fairmark(tmp_path / AVERAGES, "submit", AVERAGES)


def test_a_copy_that_fails_leaves_nothing_to_collect(released, ada):
    fairmark(ada, "fetch", AVERAGES)
    (ada / AVERAGES / "data.csv").symlink_to("gone")
    assert "data.csv" in fairmark(ada, "submit", AVERAGES, fails=True)
    assert inbound(released) == []


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["fetch", "1-average"], "These are: 1-averages"),
        (["fetch", "*"], "These are: 1-averages"),
        (["submit", AVERAGES], "start with `fairmark fetch 1-averages`"),
    ],
)
def test_a_wrong_step_says_what_to_do(ada, command, words):
    assert words in fairmark(ada, *command, fails=True)


def test_before_the_first_release_there_is_nothing_to_fetch(starter):
    assert "Nothing is released" in fairmark(starter, "fetch")
    assert "There is no exchange" in fairmark(starter, "fetch", AVERAGES, fails=True)


def test_an_id_that_would_break_the_exchanges_names_is_refused(ada):
    edit(ada / "nbgrader_config.py", '"ada"', '"ada+1"')
    assert "student_id" in fairmark(ada, "fetch", AVERAGES, fails=True)


def test_a_damaged_notebook_hides_nothing_about_the_others(ada):
    fairmark(ada, "fetch", AVERAGES)
    write_files(ada / AVERAGES, {"a.ipynb": b"junk", "b.ipynb": b"junk"})
    receipt = fairmark(ada, "submit", AVERAGES)
    assert receipt.count("is not a notebook") == 2
    assert "Not answered: combined_mean" in receipt


def test_the_exchange_holds_only_the_rules_of_an_assignment_until_it_opens(released, ada):
    config, exchange = released / "nbgrader_config.py", released / "course_data/exchange"
    rules = {"opens": "2099-03-01 09:00", "closes": "2099-03-20", "attempts": 1}
    config.write_text(f"{config.read_text()}c.Fairmark.assignments = { ({AVERAGES: rules}) }")
    assert "held until Sun 2099-03-01 09:00 UTC" in fairmark(released, "publish")
    assert not list(exchange.rglob("*.ipynb"))
    assert "opens on" in fairmark(ada, "fetch", AVERAGES, fails=True)
    (listing,) = list_assignments(enrolment_at(ada))
    assert (listing.is_open, listing.rules, listing.due.day) == (False, ("1 attempt",), 14)
    assert listing.closes == datetime(2099, 3, 20, 23, 59, 59, tzinfo=UTC)

    edit(config, "2099-03-01", "2001-03-01")
    assert "published" in fairmark(released, "publish", "--wait")
    assert "; 1 attempt." in fairmark(ada, "fetch", AVERAGES)
    assert "accepts it" not in fairmark(ada, "submit", AVERAGES)
    assert "You had used the 1 attempt" in fairmark(ada, "submit", AVERAGES)


def test_a_group_shares_numbers_and_feedback_though_one_member_hands_in(released, ada):
    with (released / "nbgrader_config.py").open("a") as config:
        config.write(f"c.Fairmark.assignments = {{'{AVERAGES}': {{'groups': True}}}}")
    (released / "list.csv").write_text("id,name,group\nada,Ada Lo,A\nbob,Bob Li,A\n")
    fairmark(released, "roster", "list.csv")
    fairmark(released, "publish")
    bob = shutil.copytree(ada, ada.with_name("bob"))
    edit(bob / "nbgrader_config.py", '"ada"', '"bob"')
    for home in (ada, bob):
        assert "whole group" in fairmark(home, "fetch", AVERAGES)
    assert len({(home / AVERAGES / "averages.ipynb").read_text() for home in (ada, bob)}) == 1

    fairmark(bob, "submit", AVERAGES)
    assert "attention" not in fairmark(released, "grade", AVERAGES).lower()
    assert "Returned to 2 students" in fairmark(released, "feedback", AVERAGES, "--now")
    for home, name in ((ada, "Ada Lo"), (bob, "Bob Li")):
        (listing,) = list_assignments(enrolment_at(home))
        assert (listing.score.score, name in listing.feedback[0].read_text()) == (0, True)
