"""A course on the server, from a link to feedback."""

import base64
import json
import shutil
import socket
import stat

import pytest
from edition_course import NAME, RIGHT, EditedCourse, hand_in, scores
from release_course import fairmark, release_unproved
from served_course import Served

from fairmark.server.course.routes import ROUTES
from fairmark.services.join_server import LINK_FILE


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = EditedCourse(tmp_path_factory.mktemp("served"))
    (course.root / "nbgrader_config.py").write_text("")  # no id, and no exchange
    course.release("--due", "2100-01-01")
    with Served(course.root) as course.served:
        yield course


def grade_of(course, student):
    grades = json.loads(fairmark(course.root, "grades", NAME, "--json"))
    return next(grade for grade in grades if grade["student"] == student)


def test_a_student_with_only_a_link_fetches_updates_submits_and_reads_feedback(course):
    ada = course.served.join("ada")
    assert "not fetched" in fairmark(ada, "fetch")
    fairmark(ada, "fetch", NAME)
    assert {path.name for path in (ada / NAME).glob("*.*")} == {
        ".fairmark",
        "p.ipynb",
        "questions.json",
    }
    assert "Submitted ps1 as ada" in hand_in(ada, total="8")
    course.served.graded(NAME, "ada")
    assert scores(grade_of(course, "ada")) == dict.fromkeys(RIGHT, 1) | {"total": 0}

    course.questions["moves"]["options"].insert(0, {"text": "Only the mode"})
    course.questions["total"]["answer"] = 8
    course.release()
    assert "a newer edition is out" in fairmark(ada, "fetch")
    assert "now the latest edition" in fairmark(ada, "fetch", NAME)
    fairmark(ada / NAME, "submit", NAME)
    course.served.graded(NAME, "ada", attempts=2)
    assert scores(grade_of(course, "ada")) == dict.fromkeys(RIGHT, 1)
    assert grade_of(course, "ada")["attention"] == []

    assert "is held" in fairmark(course.root, "feedback", NAME, fails=True)
    fairmark(course.root, "feedback", NAME, "--now", "--to", course.root.parent / "drafts")
    assert "Feedback" not in fairmark(ada, "fetch", NAME)
    assert "Returned to 1 student" in fairmark(
        course.root, "feedback", NAME, "--now", "--student=ada"
    )
    assert "Score: 5 of 7." in fairmark(ada, "fetch", NAME)
    assert "Only the mode" in (ada / NAME / "feedback/p.html").read_text()
    release_unproved(course.root, NAME, "--due", "2001-01-01")
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write("c.Fairmark.late_percent_per_day = 100")
    fairmark(course.root, "feedback", NAME, "--student=ada")
    assert "0 of 7" in fairmark(ada, "fetch")
    (course.root / "nbgrader_config.py").write_text("")
    course.release("--due", "2100-01-01")


def test_each_route_is_open_to_its_own_role_and_to_nobody_else(course):
    served = course.served
    revoked = served.invite("bea")
    links = {"student": served.invite("bea"), "marker": served.invite("max", "marker")}
    for path, route in ROUTES.items():
        assert path == "welcome" or route.roles == {
            "marker" if path.startswith("marking/") else "student"
        }
        for role, link in links.items():
            statuses = (200, 400) if role in route.roles else (403,)
            assert served.post(path, link, {}).status_code in statuses, (path, role)
        for link in (None, revoked, "#", "#guessed"):
            refusal = served.post(path, link, {})
            assert refusal.status_code == 401, path
            assert "sandbox" in refusal.headers["Content-Security-Policy"]
    tokens = [link.partition("#")[2].encode() for link in (revoked, *links.values())]
    kept = [path.read_bytes() for path in (served.log, *served.root.rglob("*")) if path.is_file()]
    assert not [token for token in tokens for content in kept if token in content]


def test_a_student_gets_their_own_copy_and_only_what_is_published(course):
    cat, dan = course.served.join("cat"), course.served.join("dan")
    assert stat.S_IMODE((cat / LINK_FILE).stat().st_mode) == 0o600
    for home in (cat, dan):
        fairmark(home, "fetch", NAME)
    (dan / NAME / "p.ipynb").write_bytes(borrowed := (cat / NAME / "p.ipynb").read_bytes())
    assert "is not your own copy" in fairmark(dan, "fetch", NAME)
    assert (dan / NAME / "p.ipynb").read_bytes() == borrowed
    hand_in(dan)
    course.served.graded(NAME, "dan")
    assert "someone else's numbers" in grade_of(course, "dan")["attention"][0]
    assert "not submitted" in fairmark(cat, "fetch")

    shutil.copytree(course.root / "source" / NAME, course.root / "source/exam")
    release_unproved(course.root, "exam", "--no-publish")
    assert "No assignment exam is released. These are: ps1." in fairmark(
        cat, "fetch", "exam", fails=True
    )


@pytest.mark.parametrize(
    "body",
    [
        b"not JSON",
        {"name": "../source/ps1", "files": {"p.ipynb": ""}},
        {"name": "p" * 5000, "files": {"p.ipynb": ""}},
        {"name": NAME, "files": {}},
        {"name": NAME, "files": {"../p.ipynb": ""}},
        {"name": NAME, "files": {"p" * 300: ""}},
        {"name": NAME, "files": {"\ud800": ""}},
        {"name": NAME, "files": {"p.ipynb": "not Base64"}},
        {"name": NAME, "files": dict.fromkeys(map(str, range(2001)), "")},
    ],
    ids=lambda body: str(body)[:50],
)
def test_a_bad_submission_is_refused_in_words_and_leaves_nothing(course, body):
    refusal = course.served.post("assignments/submit", course.served.invite("eve"), body)
    assert refusal.status_code == 400
    assert refusal.json()["message"]
    assert not list(course.root.rglob("work/*/eve"))


def test_too_much_is_refused_before_it_is_read_and_too_often_for_that_student_alone(course):
    served, link = course.served, course.served.invite("fay")
    with socket.create_connection(("127.0.0.1", served.port)) as connection:
        head = (
            f"Host: a\r\nAuthorization: Bearer {link.partition('#')[2]}\r\nContent-Length: {2**30}"
        )
        connection.sendall(f"POST /api/assignments/submit HTTP/1.1\r\n{head}\r\n\r\n".encode())
        assert b" 413 " in connection.recv(100)
    work = {"name": NAME, "files": {"p.ipynb": base64.b64encode(b"damaged" * 300_000).decode()}}
    statuses = [served.post("assignments/submit", link, work).status_code for _ in range(21)]
    assert set(statuses) == {200, 429}
    (attempt,) = served.graded(NAME, "fay")
    assert attempt.is_unreadable
    assert served.post("assignments/submit", served.invite("gus"), work).status_code == 200


def test_a_large_file_is_left_out_but_a_large_notebook_stops_the_submit(course):
    home = course.served.join("hal")
    fairmark(home, "fetch", NAME)
    with (home / NAME / "data.bin").open("wb") as file:
        file.truncate(26 * 2**20)
    assert "Not handed in: data.bin. The course takes 25 MB" in hand_in(home)
    (home / NAME / "data.bin").replace(home / NAME / "p.ipynb")
    assert "p.ipynb is too large" in fairmark(home, "submit", NAME, fails=True)


def test_no_token_crosses_a_network_in_clear_and_a_bad_link_says_why(course, tmp_path):
    clear = "http://course.invalid"
    assert "could read a token" in fairmark(
        course.root, "invite", "ida", "--url", clear, fails=True
    )
    assert "could read a token" in fairmark(tmp_path, "join", f"{clear}/join#abc", fails=True)
    link = course.served.invite("ida")
    assert "is incomplete" in fairmark(tmp_path, "join", link.partition("#")[0], fails=True)
    assert "does not know your link" in fairmark(tmp_path, "join", link[:-1], fails=True)
    assert "not a course server's address" in fairmark(tmp_path, "join", "ida", fails=True)
    both = fairmark(
        course.root, "invite", "ida", "--role=marker", "--url", course.served.url, fails=True
    )
    assert "would be both" in both
    new = fairmark(course.root, "invite", "ida", "joy", "--new", "--url", course.served.url)
    assert (new.split()[::2], course.served.post("welcome", link).status_code) == (["joy"], 200)
    assert list(tmp_path.iterdir()) == []


def test_the_server_follows_opening_times_groups_and_withdrawals(course):
    config, entry = course.root / "nbgrader_config.py", "c.Fairmark.assignments = {{'ps1': {}}}"
    (course.root / "list.csv").write_text("id,group\numa,A\nvic,A\n")
    fairmark(course.root, "roster", "list.csv")
    uma, vic = map(course.served.join, ("uma", "vic"))
    config.write_text(entry.format({"opens": "2099-01-01 09:00"}))
    assert "opens Thu 2099-01-01" in fairmark(uma, "fetch")
    refusal = course.served.post("assignments/fetch", course.served.invite("wes"), {"name": NAME})
    assert "opens on" in refusal.text

    config.write_text(entry.format({"groups": True, "attempts": 2}))
    for home in (uma, vic):
        assert "whole group; 2 attempts" in fairmark(home, "fetch", NAME)
    assert (uma / NAME / "p.ipynb").read_text() == (vic / NAME / "p.ipynb").read_text()
    hand_in(vic)
    course.served.graded(NAME, "uma")
    assert grade_of(course, "uma") | {"student": "vic"} == grade_of(course, "vic")
    concerns = grade_of(course, "uma")["attention"]  # another test may have returned feedback
    assert [text for text in concerns if "after feedback" not in text] == []
    assert "; submitted" in fairmark(uma, "fetch")
    assert "takes the place of your group's hand-in" in fairmark(uma, "submit", NAME)
    retried = fairmark(uma, "submit", NAME)
    assert ("count once" in retried, "only if your instructor" in retried) == (True, False)
    course.served.graded(NAME, "uma", attempts=2)
    said = fairmark(course.root, "feedback", NAME, "--now", "--student=uma")
    assert ("Returned to 1" in said, "Score: " in fairmark(uma, "fetch", NAME)) == (True, True)

    fairmark(course.root, "withdraw", "vic")
    assert "withdrawn" in fairmark(vic, "fetch", fails=True)
    config.write_text("")
