from threading import Event, Thread

import pytest
from werkzeug.serving import make_server

from entities.source import SourceUnavailableError
from review.model.approval import Held, Preview
from review.page.app import create_app
from review.page.wiki import Wiki
from tests.review.builders import row, store
from tests.review.page.driver import NAMES, Reviewer
from workspace.folder import Workspace


@pytest.fixture
def folder(tmp_path):
    with Workspace(tmp_path) as workspace:
        yield workspace


@pytest.fixture
def ids(folder):
    """Three women who may be alive, so each has a gender to tick."""
    return store(folder, *(row(name, 1970, gender="female") for name in NAMES))


class Previews:
    """Stands in for the bot and its source: it echoes the approval, and can hang or fail."""

    def __init__(self):
        self.may_answer = Event()
        self.may_answer.set()
        self.failure = None

    def __call__(self, approval):
        self.may_answer.wait(60)
        if self.failure:
            raise SourceUnavailableError(self.failure)
        held = (Held("gender", "It is not approved.", "Tick it."),) if approval.record.texts("P21") else ()
        changes = (f"edit {approval.qid or 'a new item'} from {approval.source_url or 'the list'}",)
        return Preview(changes, () if "gender" in approval.sensitive else held)

    def close(self):
        pass


@pytest.fixture
def previews():
    previews = Previews()
    yield previews
    previews.may_answer.set()


@pytest.fixture
def app(folder, previews):
    wiki = Wiki(lambda: previews, lambda source: source)
    yield create_app(folder, wiki, "Ama")
    wiki.close()


@pytest.fixture
def visit(browser):
    """Opens an address. The test fails if the page raises an error or asks another host for anything."""
    visits = []

    def open_page(url, **options):
        visits.append(Reviewer(browser.new_page(**options), url))
        return visits[-1]

    yield open_page
    for reviewer in visits:
        reviewer.page.context.close()
        assert reviewer.faults == []


@pytest.fixture
def open_page(app, visit):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    yield lambda query="", **options: visit(f"http://127.0.0.1:{server.port}/{query}", **options)
    server.shutdown()
    server.server_close()
