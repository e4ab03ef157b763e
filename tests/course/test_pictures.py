"""Grading skips the pictures and slider labs, so they are run here: on blank work, then solved."""

import json
import os
import re
import subprocess
import sys

import pytest
from course_material import COURSE, assignment

from fairmark.authoring.known_answers import simulated
from fairmark.authoring.loading import assignment_names
from fairmark.files.writing import write_files
from fairmark.questions.from_yaml.parse_question import parse_question
from fairmark.questions.implied_answers import known_answers

SOLVED = "Now the solved notebook."
PREAMBLE = """
import logging
import matplotlib.pyplot as plt
logging.getLogger("traitlets").addHandler(logging.StreamHandler())  # a slider lab's errors
plt.show = lambda: plt.close("all")
"""


def script(name, base):
    """A student's code cells, with each prediction made."""
    (notebook,) = simulated(assignment(name), "student", base=base).files.values()
    sources = (
        "".join(c["source"]) for c in json.loads(notebook)["cells"] if c["cell_type"] == "code"
    )
    code = "\n".join(source for source in sources if not re.search(r"(?m)^(check|quiz)\(", source))
    for spec in (c.prediction for m in assignment(name).masters for c in m.cells if c.prediction):
        right, _ = known_answers(parse_question(spec["source"], name), spec, {})[0]
        code = code.replace(f'\n{spec["name"]} = ""', f"\n{right}")
    return code


@pytest.mark.parametrize("name", assignment_names(COURSE))
def test_pictures_wait_for_unfinished_work_and_draw_finished_work(name, tmp_path):
    write_files(tmp_path, assignment(name).files)
    program = [PREAMBLE, script(name, "blank"), f"print({SOLVED!r})", script(name, "solution")]
    run = subprocess.run(
        [sys.executable, "-c", "\n".join(program)],
        cwd=tmp_path,
        env=os.environ | {"MPLBACKEND": "agg"},
        capture_output=True,
        text=True,
    )
    assert (run.returncode, run.stderr) == (0, "")
    assert "stopped with" not in run.stdout
    predictions = sum(bool(c.prediction) for m in assignment(name).masters for c in m.cells)
    assert run.stdout.count("✓ Your prediction") == 2 * predictions
    assert "Finish exercise" not in run.stdout.partition(SOLVED)[2]
