"""`fairmark next-term` brings a course's content and settings, and nothing of its class."""

from release_course import AVERAGES, fairmark

from fairmark.authoring.loading import load_assignment
from fairmark.bridge.config import load_course
from fairmark.files.listing import read_folder


def test_the_next_term_has_new_numbers_and_no_people_marks_or_dates(released):
    with (released / "nbgrader_config.py").open("a") as config:
        config.write(
            f"c.CourseDirectory.db_url = 'sqlite:///{released}/course_data/gradebook.db'\n"
            f"c.Fairmark.assignments = {{'{AVERAGES}': {{'closes': '2099-04-01', 'attempts': 3}}}}"
        )
    (released / "course_data/class.csv").write_text("id,group\nlovelace,A\n")
    fairmark(released, "roster", "course_data/class.csv")
    before = read_folder(released, ())

    assert "course_data/class.csv" in fairmark(released, "next-term", "../2028")
    assert read_folder(released, ()) == before
    old, new = load_course(released), load_course(released.parent / "2028")
    assert not any(b"lovelace" in d or b"2099-" in d for d in read_folder(new.root, ()).values())
    assert (new.id, new.rules(AVERAGES).attempts) == ("course-2028", 3)
    assert "No due date" in fairmark(new.root, "release", AVERAGES)
    assert fairmark(new.root, "grades", "--json").split() == ["[", "]"]
    assert load_assignment(new, AVERAGES).variants != load_assignment(old, AVERAGES).variants

    assert "exists" in fairmark(released, "next-term", "../2028", fails=True)
    assert "course id course-2029." in fairmark(new.root, "next-term", "../2029")
