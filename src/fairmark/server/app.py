"""Chooses the endpoints and JupyterLab plugins that each kind of user gets."""

from pathlib import Path
from typing import Any

from jupyter_server.extension.application import ExtensionApp
from jupyter_server.serverapp import ServerApp
from traitlets import Bool, List, Unicode

from fairmark.server import assignments, course_page, practice_quiz
from fairmark.server.json_calls import Call
from fairmark.server.lab_handler import CallHandler, user_of
from fairmark.server.marking import QUESTION_CALLS
from fairmark.server.notebook_fonts import notebook_routes
from fairmark.server.plotly_frame import FigureHandler
from fairmark.server.sandbox_students_files import SandboxStudentsFiles
from fairmark.services.answer_inputs import input_state
from fairmark.services.course_page import run_commands
from fairmark.services.course_page.overview import course_overview
from fairmark.services.join_server import role_at
from fairmark.services.marking.marking_queue import needing_attention, open_marking

# By path under /fairmark/. JupyterLab's side of each is in labextension/src/api.ts.
STUDENT_CALLS: dict[str, Call] = {
    "answers/read": input_state,
    "assignments/overview": assignments.overview,
    "assignments/fetch": assignments.fetch,
    "assignments/review": assignments.review,
    "assignments/submit": assignments.submit,
    "assignments/verdict": assignments.verdict,
    "assignments/page": assignments.page,
    "regrades/list": assignments.regrades,
    "regrades/ask": assignments.ask,
    "quiz/topics": practice_quiz.topics,
    "quiz/progress": practice_quiz.progress,
    "quiz/draw": practice_quiz.draw,
    "quiz/another": practice_quiz.another,
    "quiz/hint": practice_quiz.hint,
    "quiz/answer": practice_quiz.answer,
}

# A student's view has none of these endpoints and plugins. A page's plugin is `fairmark:ID`.
INSTRUCTOR_CALLS: dict[str, Call] = {
    "marking/open": open_marking,
    "marking/attention": needing_attention,
    **QUESTION_CALLS,
    "course/overview": course_overview,
    "course/run": run_commands.latest_run,
    "course/release": run_commands.start_release,
    "course/grade": run_commands.start_grading,
    "course/feedback": run_commands.start_feedback,
    "course/report": course_page.report,
    "course/preview": course_page.preview,
    "course/export": course_page.export,
    "course/student": course_page.one_student,
    "course/extend": course_page.extend,
}
_FORMGRADER = "nbgrader.server_extensions.formgrader"
_NBGRADER_PLUGINS = [
    "@jupyter/nbgrader:assignment-list",  # a student has our page instead
    "@jupyter/nbgrader:course-list",
    "@jupyter/nbgrader:create-assignment",
    "@jupyter/nbgrader:formgrader",
    "@jupyter/nbgrader:menu",
]
_LEFT_OUT = {
    "student": ["fairmark:course", "fairmark:marking", *_NBGRADER_PLUGINS],
    "marker": ["fairmark:course", "fairmark:assignments", "fairmark:submit", *_NBGRADER_PLUGINS],
}


class FairmarkLab(ExtensionApp):
    name = "fairmark"

    student = Bool(False, help="Leave out the instructor's pages and endpoints.").tag(config=True)
    disabled_plugins = List(Unicode(), help="Other JupyterLab plugins to leave out.").tag(
        config=True
    )

    def initialize_handlers(self) -> None:
        assert self.serverapp is not None
        role = role_at(Path(self.serverapp.root_dir))
        self.student = role == "student" if role else self.student
        self._left_out = _LEFT_OUT.get(role or ("student" if self.student else ""), [])
        self.handlers.extend(
            (f"/fairmark/{path}", CallHandler, {"call": call})
            for path, call in STUDENT_CALLS.items()
        )
        if not self.student:
            self.handlers.extend(
                (f"/fairmark/{path}", CallHandler, {"call": call, "forward_to": path})
                for path, call in INSTRUCTOR_CALLS.items()
            )
            self.handlers.append(("/fairmark/figure", FigureHandler))
        formgrader = self.serverapp.extension_manager.extensions.get(_FORMGRADER)
        if formgrader and formgrader.enabled:  # it loads after us, so our routes come first
            from fairmark.services.marking.formgrader import formgrader_routes

            self.handlers.extend(formgrader_routes(user_of))
        self.handlers.extend(notebook_routes())
        self.serverapp.web_app.add_transform(SandboxStudentsFiles)

    async def _start_jupyter_server_extension(self, serverapp: ServerApp) -> None:
        """Turn plugins off, once all extensions have loaded: JupyterHub's replaces any hook."""
        plugins = self.disabled_plugins + self._left_out
        earlier = serverapp.web_app.settings.get("page_config_hook")

        def hook(handler: object, page: dict[str, Any]) -> dict[str, Any]:
            page = earlier(handler, page) if earlier else page
            return page | {"disabledExtensions": [*page.get("disabledExtensions", []), *plugins]}

        serverapp.web_app.settings["page_config_hook"] = hook
