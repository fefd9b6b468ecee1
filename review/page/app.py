"""The page's addresses. Everything under /api/ takes and gives JSON."""

import mimetypes
import sqlite3

import msgspec
from flask import Blueprint, Flask, Response, current_app, g, request
from msgspec import Struct
from werkzeug.exceptions import HTTPException

from catalogues.record import Hints
from entities.source import SourceUnavailableError
from review.model.answers import StaleError
from review.model.approval import Held, Preview
from review.page.actions import Actions, CardRequest, DecideRequest, NextRequest, PreviewRequest, UndoRequest
from review.page.cards import candidate_json
from review.page.filters import PageFilter
from review.page.guard import guard
from review.page.screens import Screens, Tab
from review.page.wiki import Wiki
from review.queue.pages import entry
from review.store.catalogues import known_catalogues
from review.store.counts import counts
from workspace.errors import InputError, MinorityBotError
from workspace.folder import Workspace

LARGEST_REQUEST = 64 * 1024
PENDING = 202

api = Blueprint("api", __name__, url_prefix="/api")


class SearchRequest(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    text: str


class ShowingRequest(Struct, frozen=True, forbid_unknown_fields=True):
    tab: Tab
    id: str  # empty when the tab has no row, or closes


def create_app(workspace: Workspace, wiki: Wiki, reviewer: str = "", next_command: str = "") -> Flask:
    """Makes the server's application. The page offers `next_command` once every row is decided."""
    # Windows may have these registered as plain text, which a browser refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    app = Flask(__name__)
    app.config.update(
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        ROOT=workspace.root,
        ITEM_URL=workspace.settings.item_url,
        WIKI=wiki,
        REVIEWER=reviewer,
        NEXT_COMMAND=next_command,
        SCREENS=Screens(),
    )
    guard(app)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.register_blueprint(api)
    app.register_error_handler(HTTPException, lambda error: _reply({"error": error.description}, error.code))
    return app


@api.before_request
def _open_workspace() -> None:
    g.workspace = Workspace(current_app.config["ROOT"])
    g.workspace.require_started()
    g.wiki = current_app.config["WIKI"]
    g.actions = Actions(g.workspace, current_app.config["ITEM_URL"], g.wiki.found)


@api.teardown_request
def _close_workspace(_: BaseException | None) -> None:
    if "workspace" in g:
        g.workspace.__exit__()


@api.post("/start")
def start() -> Response:
    return _reply(
        {
            "reviewer": current_app.config["REVIEWER"],
            "next_command": current_app.config["NEXT_COMMAND"],
            "catalogues": [info.name for info in known_catalogues(g.workspace)],
            "kinds": sorted({kind for kind, _ in counts(g.workspace)}),
        }
    )


@api.post("/next")
def next_row() -> Response:
    return _reply(g.actions.next_row(_asked(NextRequest), current_app.config["SCREENS"]))


@api.post("/showing")
def showing() -> Response:
    asked = _asked(ShowingRequest)
    return _reply({"others": current_app.config["SCREENS"].show(asked.tab, asked.id)})


@api.post("/card")
def card() -> Response:
    return _reply(g.actions.card(_asked(CardRequest)))


@api.post("/progress")
def progress() -> Response:
    return _reply(g.actions.progress(_asked(PageFilter)))


@api.post("/decide")
def decide() -> Response:
    asked = _asked(DecideRequest)
    try:
        return _reply(g.actions.decide(asked))
    except StaleError as error:
        return _reply({"error": str(error), "card": g.actions.card(asked)}, 409)


@api.post("/undo")
def undo() -> Response:
    return _reply(g.actions.undo(_asked(UndoRequest)))


@api.post("/preview")
def preview() -> Response:
    outcome = g.actions.outcome(_asked(PreviewRequest))
    plan = Preview(held=(outcome,)) if isinstance(outcome, Held) else g.wiki.preview(outcome)
    return _reply({}, PENDING) if plan is None else _reply(plan)


@api.post("/search")
def search() -> Response:
    asked = _asked(SearchRequest)
    about = entry(g.workspace, asked.id)
    hints = next((info.hints for info in known_catalogues(g.workspace) if info.name == about.catalogue), Hints())
    if (found := g.wiki.search(about, hints, asked.text)) is None:
        return _reply({}, PENDING)
    return _reply({"candidates": [candidate_json(one, current_app.config["ITEM_URL"]) for one in found]})


@api.errorhandler(MinorityBotError)
def _refuse(error: MinorityBotError) -> Response:
    return _reply({"error": str(error)}, 503 if isinstance(error, SourceUnavailableError) else 400)


@api.errorhandler(sqlite3.OperationalError)
def _database_failed(error: sqlite3.OperationalError) -> Response:
    return _reply({"error": f"The database could not be used ({error}). Check the disk, or try again shortly."}, 503)


def _asked[T](shape: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"The request was not understood ({error}). Reload the page.") from None


def _reply(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, mimetype="application/json")
