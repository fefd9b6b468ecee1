"""The page's addresses. Everything under /api/ takes and gives JSON."""

import mimetypes

from flask import Blueprint, Flask, Response, current_app, g
from msgspec import Struct
from werkzeug.exceptions import HTTPException

from catalogues.record import Hints
from review.model.answers import StaleError
from review.model.approval import Held, Preview
from review.page.actions import Actions, CardRequest, DecideRequest, NextRequest, PreviewRequest, UndoRequest
from review.page.cards import candidate_json
from review.page.filters import PageFilter
from review.page.guard import guard
from review.page.messages import asked, explain_failures, reply
from review.page.screens import Screens, Tab
from review.page.wiki import Wiki
from review.queue.pages import entry
from review.store.catalogues import known_catalogues
from review.store.counts import counts
from workspace.folder import Workspace

LARGEST_REQUEST = 64 * 1024
PENDING = 202

api = Blueprint("api", __name__, url_prefix="/api")
explain_failures(api)


class SearchRequest(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    text: str


class ShowingRequest(Struct, frozen=True, forbid_unknown_fields=True):
    tab: Tab
    id: str  # empty when the tab has no row, or closes


def create_app(workspace: Workspace, wiki: Wiki, reviewer: str = "") -> Flask:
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
        SCREENS=Screens(),
    )
    guard(app)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.register_blueprint(api)
    app.register_error_handler(HTTPException, lambda error: reply({"error": error.description}, error.code))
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
    return reply(
        {
            "reviewer": current_app.config["REVIEWER"],
            "catalogues": [info.name for info in known_catalogues(g.workspace)],
            "kinds": sorted({kind for kind, _ in counts(g.workspace)}),
        }
    )


@api.post("/next")
def next_row() -> Response:
    return reply(g.actions.next_row(asked(NextRequest), current_app.config["SCREENS"]))


@api.post("/showing")
def showing() -> Response:
    wanted = asked(ShowingRequest)
    return reply({"others": current_app.config["SCREENS"].show(wanted.tab, wanted.id)})


@api.post("/card")
def card() -> Response:
    return reply(g.actions.card(asked(CardRequest)))


@api.post("/progress")
def progress() -> Response:
    return reply(g.actions.progress(asked(PageFilter)))


@api.post("/decide")
def decide() -> Response:
    wanted = asked(DecideRequest)
    try:
        return reply(g.actions.decide(wanted))
    except StaleError as error:
        return reply({"error": str(error), "card": g.actions.card(wanted)}, 409)


@api.post("/undo")
def undo() -> Response:
    return reply(g.actions.undo(asked(UndoRequest)))


@api.post("/preview")
def preview() -> Response:
    outcome = g.actions.outcome(asked(PreviewRequest))
    plan = Preview(held=(outcome,)) if isinstance(outcome, Held) else g.wiki.preview(outcome)
    return reply({}, PENDING) if plan is None else reply(plan)


@api.post("/search")
def search() -> Response:
    wanted = asked(SearchRequest)
    about = entry(g.workspace, wanted.id)
    hints = next((info.hints for info in known_catalogues(g.workspace) if info.name == about.catalogue), Hints())
    if (found := g.wiki.search(about, hints, wanted.text)) is None:
        return reply({}, PENDING)
    return reply({"candidates": [candidate_json(one, current_app.config["ITEM_URL"]) for one in found]})
