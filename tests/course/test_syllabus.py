"""Holds the syllabus's table to the notebooks."""

import re

import pytest
from course_material import COURSE, assignment, prose

from fairmark.authoring.loading import assignment_names
from fairmark.notebook.question_selection import total_points

TEXT = (COURSE.root / "docs/syllabus.md").read_text("utf-8")
ROWS = {
    name: (topic, float(hours), float(points))
    for name, topic, hours, points in re.findall(
        r"(?m)^\| `(\S+)` \| (.+?) \| .+ \| (\S+) \| (\S+) \|$", TEXT
    )
}
IN_WORDS = {1.5: "90 minutes", 2: "two hours", 2.5: "two and a half hours", 4: "four hours"}
IN_WORDS |= {0.25: "15 minutes", 5: "five hours"}


def test_it_lists_every_assignment_and_adds_them_up():
    assert list(ROWS) == assignment_names(COURSE)
    _, hours, points = zip(*ROWS.values(), strict=True)
    assert f"| Total | | | {sum(hours):g} | {sum(points):g} |" in TEXT


@pytest.mark.parametrize("name", ROWS)
def test_a_row_says_what_its_notebook_says_and_is_worth(name):
    topic, hours, points = ROWS[name]
    assert prose(name).startswith(f"# {name.partition('-')[0]}. {topic} ")
    assert f"**Time:** about {IN_WORDS[hours]}." in prose(name)
    assert re.search(rf"\*\*(Points|Worth):\*\* {points:g}\b", prose(name))
    [master] = assignment(name).masters
    assert total_points([master]) == pytest.approx(points)
    written = sum(cell.points for cell in master.exercises if cell.kind == "markdown")
    assert written <= points / 10
