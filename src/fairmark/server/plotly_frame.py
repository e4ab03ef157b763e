"""Serves the page in which the Marking page and the formgrader draw a Plotly figure."""

from jupyter_server.base.handlers import JupyterHandler
from tornado import web

from fairmark.services.marking.answer_view import figure_viewer


class FigureHandler(JupyterHandler):
    @property
    def content_security_policy(self) -> str:
        return f"{super().content_security_policy}; sandbox allow-scripts"

    @web.authenticated
    def get(self) -> None:
        self.finish(figure_viewer())
