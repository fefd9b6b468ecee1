import json
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from minoritybot.app.application import close_app, create_whole_app
from tests.standin import StandinWiki
from workspace.folder import Workspace

expect.set_options(timeout=30_000)


@pytest.fixture
def wiki(tmp_path):
    """A stand-in that the workspace's settings name. They have no contact and no account."""
    with StandinWiki() as running:
        settings = {"wiki": running.api_url, "wikipedia": running.wikipedia_url, "sparql": f"{running.url}/sparql"}
        settings |= {"requests_per_minute": 1e6, "edits_per_minute": 1e6}
        lines = [f"{key}: {json.dumps(value)}\n" for key, value in settings.items()]
        (tmp_path / "minoritybot.yaml").write_text("".join(lines), encoding="utf-8")
        yield running


@pytest.fixture
def opened(tmp_path, wiki):
    """Runs the real command, and yields the address that it prints. At the end the server is killed."""

    @contextmanager
    def run(*options):
        command = [sys.executable, "-m", "minoritybot", "open", "--port", "0", "--workspace", tmp_path, *options]
        with (
            (tmp_path / "server.log").open("ab") as log,
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8") as server,
        ):
            try:
                yield server.stdout.readline().strip()
            finally:
                server.kill()

    return run


@pytest.fixture
def page(browser):
    """The test fails if the page raises an error or asks another host for anything."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    yield page
    page.context.close()
    assert faults == []


@pytest.fixture
def client(tmp_path, wiki):
    app = create_whole_app(Workspace(tmp_path))
    yield app.test_client()
    close_app(app)
