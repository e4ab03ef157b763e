import random
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest
from bs4 import BeautifulSoup
from reported_course import UNUSUAL_CODE, exercise, grade_of, hostile_grade, without_score

from fairmark.model.result import Mistake
from fairmark.reports import score_statistics, student_progress
from fairmark.reports.analysis import ClassWork, analyse
from fairmark.reports.class_page import class_page
from fairmark.reports.mistakes import common_mistakes

NOW = datetime(2027, 3, 1, tzinfo=UTC)


def scored(student, *marks, **more):
    return grade_of(student, *(exercise(f"e{n}", mark) for n, mark in enumerate(marks)), **more)


def test_discrimination_is_the_correlation_with_the_rest():
    marks = np.random.default_rng(0).integers(0, 5, (40, 4)) / 4
    grades = [scored(f"s{n}", *row) for n, row in enumerate(marks.tolist())]
    for item, own in zip(score_statistics.items("hw", grades, {}), marks.T, strict=True):
        assert item.difficulty == pytest.approx(1 - own.mean())
        assert item.discrimination == pytest.approx(np.corrcoef(own, marks.sum(1) - own)[0, 1])


@pytest.mark.parametrize(
    "rows", [[(1, 0)], [(0.1, 0.7)] * 9, [(0,), (1,)] * 5, [(0, 1), (1, 1)] * 5]
)
def test_discrimination_is_unknown_without_enough_to_go_on(rows):
    grades = [scored(f"s{n}", *row) for n, row in enumerate(rows)]
    assert {item.discrimination for item in score_statistics.items("hw", grades, {})} == {None}


def test_missing_failed_and_unmarked_work_is_not_counted_as_zero():
    grades = [scored("a", 1, None), without_score("b", "missing"), without_score("c", "failed")]
    assert score_statistics.summary("hw", grades) == score_statistics.ScoreSummary(
        "hw", 6, 0, 1, 1, 1, 0, 1.0, 1.0
    )
    assert [band.students for band in score_statistics.distribution("hw", grades)] == [0] * 9 + [1]
    assert [item.difficulty for item in score_statistics.items("hw", grades, {})] == [0, None]


def test_a_score_on_a_boundary_is_in_the_band_above():
    bands = score_statistics.distribution("hw", [scored("a", 0.7, 0.7, 0.7)])
    assert [band.from_percent for band in bands if band.students] == [70]


def test_mistakes_count_students_and_take_the_plainest_example():
    sign = Mistake("sign", "Go downhill.", "Draw the bowl.")
    grades = [
        grade_of("a", *(exercise(name, 0, mistakes=[sign, "x"], answer="w") for name in "ef")),
        grade_of("b", exercise("e", 0, mistakes=[sign], answer="w + v")),
        grade_of("c", replace(exercise("e", 0, mistakes=[sign]), score=1)),  # overruled
        grade_of("d", exercise("e", 1)),
        without_score("e", "missing"),
    ]
    first, second = common_mistakes("hw", grades)
    assert (first.students, first.share, first.exercises) == (2, 0.5, ("e", "f"))
    assert (first.example, first.reteach) == ("w + v", "Draw the bowl.")
    assert second.reteach == "About x."


def test_mastery_follows_a_concept_across_assignments():
    concepts = {name: {("sums", "e0"): ["risk"]} for name in ("one", "two")}
    marks = [("a", "one", 1), ("a", "two", 0.8), ("b", "one", 0), ("b", "two", None)]
    rows = student_progress.mastery([scored(s, m, 0, assignment=a) for s, a, m in marks], concepts)
    assert {row.assignment: (row.earned, row.mastered, row.students) for row in rows} == {
        "one": (0.5, 1, 2),
        "two": (0.8, 1, 1),
        "overall": (0.45, 1, 2),
    }


def behind(**records):
    """Each student's share of each assignment, or the status of work without one."""
    classes = {}
    for student, record in ({f"s{n}": (0.9, 0.9) for n in range(9)} | records).items():
        for name, mark in zip(("one", "two"), record, strict=True):
            make = without_score if isinstance(mark, str) else scored
            classes.setdefault(name, []).append(make(student, mark, assignment=name))
    return {row.student: row.reasons for row in student_progress.falling_behind(classes, {}, NOW)}


def test_who_is_falling_behind_and_why():
    assert behind(
        absent=(0.9, "missing"),
        low=(0.3, 0.3),
        fell=(0.9, 0.5),
        rose=(0.5, 0.9),
        failed=(0.9, "failed"),
        unmarked=(0.9, None),
    ) == {
        "absent": ("Has not handed in two.",),
        "low": ("Earns under half of the points, and well below the class.",),
        "fell": ("Fell from 90% to 50% on two.",),
    }


def test_an_assignment_that_is_hard_for_all_singles_out_no_one():
    assert behind(**{f"s{n}": (0.6, 0.1) for n in range(9)}) == {}


@pytest.mark.parametrize(("day", "listed"), [(1, ["b"]), (9, [])])
def test_work_is_missing_only_after_the_students_own_deadline(day, listed):
    grades = [scored("a", 1), without_score("b", "missing", due=NOW.replace(day=day))]
    rows = student_progress.falling_behind({"hw": grades}, {}, NOW.replace(day=5))
    assert [row.student for row in rows] == listed


def test_concepts_and_similar_code_come_from_the_notebook(assignment):
    grades = [hostile_grade(f"s{n}", UNUSUAL_CODE if n < 2 else "x") for n in range(20)]
    random.Random(0).shuffle(grades)
    analysis = analyse(ClassWork({"hw": grades}, {"hw": assignment}))
    assert [item.concept for item in analysis.exercises] == ["functions", "parity", ""]
    assert [(p.student, p.other, p.exercises) for p in analysis.similar] == [
        ("s0", "s1", ("test_double",))
    ]


@pytest.mark.parametrize(
    ("grades", "says"),
    [
        ([], "Nothing is graded yet"),
        ([without_score("a", "failed")], "1 failed"),
        ([hostile_grade("a")], "1 student · 100%"),
        ([grade_of(f"s{n}", exercise("test_double", 3, 3)) for n in range(8)], "no named mistake"),
        ([grade_of("a", exercise("test_double", 0, 0))], "1 graded"),
    ],
)
def test_the_page_makes_sense_of_a_tiny_or_uniform_class(course, assignment, grades, says):
    work = ClassWork({"hw": grades} if grades else {}, {"hw": assignment})
    text = BeautifulSoup(class_page(course, work), "html.parser").main.get_text()
    assert says in " ".join(text.split())
    assert not {"nan", "None", "nan%"} & set(text.split())
