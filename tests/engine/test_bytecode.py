"""The instructor's modules reach a worker compiled, and their source still decides."""

from dataclasses import replace

from engine_kit import answer, assignment_of, cell_test, scores, submission_of

from fairmark.engine.bytecode import bytecode_files
from fairmark.engine.pool import grade_all

NOTE_COMPILING = """
import sys
compiled = []
sys.addaudithook(lambda event, args: event == "compile" and compiled.append(str(args[1])))
"""


def test_only_a_module_that_was_edited_is_compiled_again():
    test = """
        import kit.rulers, starter
        assert (kit.rulers.INCH, starter.MINE) == (2.54, True)
        assert [name.split("/")[-1] for name in compiled if name.endswith(".py")] == ["starter.py"]
    """
    files = {"kit/__init__.py": b"", "kit/rulers.py": b"INCH = 2.54"}
    assignment = assignment_of(answer("a"), cell_test("t", test), files=files)
    assignment = replace(assignment, starter_files={"starter.py": b"MINE = None"})
    work = submission_of(assignment, "s", {"a": NOTE_COMPILING}, {"starter.py": b"MINE = True"})
    assert scores(next(grade_all(assignment, [work]))) == [1]


def test_a_module_that_is_unused_or_would_complain_is_left_alone(tmp_path):
    files = {"good.py": b"", "unused.py": b"", "broken.py": b"def", "warns.py": b"1 is 1"}
    assignment = assignment_of(cell_test("t", "import good, broken, warns"), files=files)
    [name] = bytecode_files(assignment, tmp_path)
    assert name.startswith("__pycache__/good.")
