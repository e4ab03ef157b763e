"""Loads nbgrader's late submission plugin, for courses that set one."""

from collections.abc import Callable

from fairmark.bridge.run_course_code import modules_in_reach
from fairmark.model.course import Course
from fairmark.model.errors import FairmarkError

# From a student's id, a notebook's score and the seconds late, the points to take off.
Penalty = Callable[[str, float, float], float | None]


def has_plugin(course: Course) -> bool:
    method = course.option("LateSubmissionPlugin", "penalty_method", "none")
    return bool(method != "none" or course.option("AssignLatePenalties", "plugin_class", None))


def load_plugin(course: Course) -> Penalty:
    import fairmark.bridge.faster_loading  # noqa: F401, I001
    from nbgrader.preprocessors import AssignLatePenalties

    try:
        with modules_in_reach(course.root):  # nbgrader's manual puts the plugin's module there
            step = AssignLatePenalties(config=course.config)
            step.init_plugin()
    except Exception as error:
        raise FairmarkError(
            f"The late submission plugin in nbgrader_config.py can't be loaded: {error}. Mend it."
        ) from error
    penalty: Penalty = step.plugin_inst.late_submission_penalty
    return penalty
