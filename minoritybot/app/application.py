"""Puts the steps round the review page, behind its guards."""

from pathlib import Path

from flask import Blueprint, Flask, Response, current_app, send_from_directory
from msgspec import Struct

from catalogues.files.lines import MAX_BYTES
from minoritybot.app.place import EXPORTS, open_wiki, root, tasks
from minoritybot.app.steps import bulk, columns, edits, link, results, table
from minoritybot.app.tasks import Tasks
from minoritybot.failures import explained
from review.page.app import create_app
from review.page.messages import asked, explain_failures, reply
from workspace.folder import Workspace

_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox allow-popups"

pages = Blueprint("pages", __name__, static_folder="static", static_url_path="/app")
steps = Blueprint("steps", __name__, url_prefix="/api")
explain_failures(steps)
for _step in (table, columns, link, bulk, edits, results):
    steps.register_blueprint(_step.routes)


class TaskRequest(Struct, frozen=True, forbid_unknown_fields=True):
    name: str


def create_whole_app(workspace: Workspace, reviewer: str = "") -> Flask:
    app = create_app(workspace, open_wiki(workspace.root), reviewer)
    app.config.update(HOME=workspace.root, TASKS=Tasks(), LARGEST_UPLOAD=MAX_BYTES + 1)
    app.register_blueprint(pages)
    app.register_blueprint(steps)
    return app


def close_app(app: Flask) -> None:
    app.config["WIKI"].close()


@pages.get("/<any(table, columns, link, bulk, edits, results):_>")
def page(_: str) -> Response:
    return pages.send_static_file("index.html")


@pages.get(f"/{EXPORTS}/<name>")
def exported(name: str) -> Response:
    is_report = Path(name).suffix == ".html"
    response = send_from_directory(root() / EXPORTS, name, as_attachment=not is_report)
    if is_report:
        response.headers["Content-Security-Policy"] = _REPORT_POLICY
    return response


@steps.post("/task")
def task() -> Response:
    latest = tasks().latest(asked(TaskRequest).name)
    return reply({"task": latest.as_json() if latest else None, "item_url": current_app.config["ITEM_URL"]("")})


@steps.post("/task/stop")
def stop() -> Response:
    if latest := tasks().latest(asked(TaskRequest).name):
        latest.stopping.set()
    return reply({})


@steps.errorhandler(OSError)
def _file_failed(error: OSError) -> Response:
    return reply({"error": str(explained(error))}, 400)
