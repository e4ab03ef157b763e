"""JupyterHub's extension loads after ours, and sets a page hook of its own."""

import json
import re

from lab_server import lab_server

HUB = """
def _jupyter_server_extension_points():
    return [{"module": "later_hub"}]

def _load_jupyter_server_extension(app):
    app.web_app.settings["page_config_hook"] = lambda handler, page: page | {"hubUser": "ada"}
"""


def test_a_student_keeps_their_view_and_the_hubs_settings(tmp_path, monkeypatch):
    (tmp_path / "later_hub.py").write_text(HUB)
    enabled = {"ServerApp": {"jpserver_extensions": {"later_hub": True}}}
    (tmp_path / "jupyter_server_config.d").mkdir()
    (tmp_path / "jupyter_server_config.d/hub.json").write_text(json.dumps(enabled))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path))
    with lab_server(tmp_path, "--student") as server:
        html = server.request("lab")[1]
    page = json.loads(re.search(r'id="jupyter-config-data"[^>]*>(.*?)</script>', html, re.S)[1])
    assert page["hubUser"] == "ada"
    assert "fairmark:marking" in page["disabledExtensions"]
