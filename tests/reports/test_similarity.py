import random
import re

import pytest
from reported_course import UNUSUAL_CODE

from fairmark.reports.similar_code import Answers, matching_lines, similar_pairs

STARTER = "def double(x):\n    raise NotImplementedError()"


def disguised(source):
    for old, new in {"table": "lookup", "total": "acc", "parts": "z", "k": "index"}.items():
        source = re.sub(rf"\b{old}\b", new, source)
    return source.replace(":\n", ':  # mine\n    """My own work."""\n\n', 1).replace(" * ", "*")


def short_answer(rng):
    """One of some thousands of ways to write three lines, a few of them much the likeliest."""

    def pick(*ways):
        return rng.choices(ways, [1 / n**2 for n in range(1, len(ways) + 1)])[0]

    draw = pick("rng.integers(n)", "rng.integers(0, n)", "rng.choice(n)", "int(rng.random() * n)")
    loop = pick("range(b)", "range(0, b)", "range(1, b + 1)", "np.arange(b)", "[0] * b")
    made = pick("[{}]", "np.array([{}])", "list({})", "np.stack([{}])", "tuple({})")
    mean = pick("np.mean(g, axis=0)", "sum(g) / b", "np.sum(g, 0) / len(g)", "np.average(g, 0)")
    guard = pick("", "b = int(b)", "w = np.asarray(w, dtype=float)", "assert b > 0", "w = w.copy()")
    listed = made.format(f"grad(w, {draw}) for _ in {loop}")
    return f"def f(grad, w, n, b, rng):\n    {guard}\n    g = {listed}\n    return {mean}"


def pairs(size, copies=(), starter=STARTER):
    rng = random.Random(size)
    texts = {f"s{n:05}": short_answer(rng) for n in range(size - len(copies))}
    texts |= {f"copy{n}": text for n, text in enumerate(copies)}
    others = {student: short_answer(rng) for student in texts}
    found = similar_pairs({"first": Answers(starter, texts), "second": Answers(STARTER, others)})
    return [match.students for match in found]


@pytest.mark.parametrize("size", [8, 30, 300, 3000])
def test_a_disguised_copy_is_found_and_honest_short_answers_are_not(size):
    assert pairs(size, [UNUSUAL_CODE, disguised(UNUSUAL_CODE)]) == [("copy0", "copy1")]


def test_padding_does_not_hide_a_copy():
    padding = "".join(f"\nunused = [{n}, {n} ** 2] if {n} else None" for n in range(40))
    assert pairs(30, [UNUSUAL_CODE, UNUSUAL_CODE + padding]) == [("copy0", "copy1")]


def test_a_ring_is_found_in_a_large_class():
    assert len(pairs(300, [UNUSUAL_CODE] * 10)) == 45


def test_starter_code_and_what_many_wrote_are_ignored():
    assert pairs(30, [UNUSUAL_CODE] * 2, starter=UNUSUAL_CODE) == []
    assert pairs(30, [UNUSUAL_CODE] * 12) == []


@pytest.mark.parametrize("size", [0, 1, 2])
def test_a_tiny_class_says_nothing_of_what_is_unusual(size):
    assert pairs(size, [UNUSUAL_CODE] * size) == []


def test_matching_lines_leave_out_the_students_own():
    own = f"import this\n{UNUSUAL_CODE}print(1 @ 2 | 3, file=None)"
    assert matching_lines(own, disguised(UNUSUAL_CODE), STARTER) == set(range(1, 9))
