"""A prediction is released as an ungraded question, and its reveal responds to the answer."""

import json

import pytest
from notebook_cells import cell
from release_course import answer, fairmark, graded, plain_course

from fairmark import Checks
from fairmark.model.errors import FairmarkError
from fairmark.questions.from_yaml.parse_question import parse_question
from fairmark.services.answer_inputs import unfinished
from fairmark.student.unanswered import unanswered

SHARE = """```prediction
name: share
type: number
prompt: What percentage of rolls are sixes?
answer: 100/6
absolute_tolerance: 2
mistakes: [{id: even, answer: 50, explanation: Six is one face of six.}]
explanation: One in six is.
```"""
FAIR = """```prediction
name: fair
type: choice
prompt: Is it fair?
options: [{text: Yes, right: true}, No, Perhaps]
explanation: All faces are alike.
```"""


def course_with(root, *sources, reveals="share"):
    reveal = f"from fairmark import check\ncheck.reveal({reveals!r}, print, 'the picture')"
    asked = [cell(source, "markdown") for source in sources]
    plain_course(root, [*asked, cell(reveal, tags=["skip-grading"]), answer(), graded()])
    return root


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    root = course_with(tmp_path_factory.mktemp("course"), SHARE, FAIR)
    fairmark(root, "release", "ps1", "--no-publish")
    return root / "release/ps1"


def revealed(folder, capsys, name, **answers):
    exec(f"check.reveal({name!r}, print, 'the picture')", {"check": Checks(folder), **answers})
    return " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("typed", "response"),
    [
        ("15", "✓ Your prediction: You said 15. That is right."),
        ("17%", "✓ Your prediction: You said 17%. That is right."),
        (50, "✗ Your prediction: You said 50. It turns out otherwise. Six is one face of six."),
        ("90/3", "✗ Your prediction: You said 30. It turns out otherwise."),
    ],
)
def test_the_reveal_responds_and_then_shows(released, capsys, typed, response):
    said = revealed(released, capsys, "share", share=typed)
    assert said == f"{response} One in six is. the picture"


@pytest.mark.parametrize(("typed", "advice"), [("", "Make it in"), ("banana", "could not be read")])
def test_the_reveal_waits_for_its_own_readable_answer(released, capsys, typed, advice):
    said = revealed(released, capsys, "share", share=typed, fair="a", guess=17)
    assert advice in said
    assert "the picture" not in said
    assert "One in six" not in said


def test_options_keep_their_order(released, capsys):
    assert "That is right" in revealed(released, capsys, "fair", fair="a")
    assert "(c). It turns out otherwise" in revealed(released, capsys, "fair", fair="Perhaps")


def test_it_is_no_exercise(released, tmp_path):
    text = (released / "p.ipynb").read_text()
    (notebook := tmp_path / "p.ipynb").write_text(text.replace('share = \\"', 'share = \\"banana'))
    cells = json.loads(notebook.read_text())["cells"]
    assert "banana" in "".join(cells[1]["source"])
    assert "nbgrader" not in cells[1]["metadata"]
    assert unanswered(notebook) == [answer()["metadata"]["nbgrader"]["grade_id"]]
    assert list(unfinished(notebook)) == []
    assert Checks(released).run({}) == []


def test_release_refuses_a_reveal_of_no_prediction(tmp_path):
    root = course_with(tmp_path, SHARE, reveals="shore")
    assert "no such prediction" in fairmark(root, "release", "ps1", "--no-publish", fails=True)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("explanation: One in six is.", "", "`explanation` is missing"),
        ("answer: 100/6", "answer: 100/faces", "the same for everyone"),
        ("type: number", "type: number\npoints: 1", "points"),
    ],
)
def test_a_faulty_prediction_is_refused(old, new, error):
    with pytest.raises(FairmarkError, match=error):
        parse_question(SHARE.replace(old, new), "here")
