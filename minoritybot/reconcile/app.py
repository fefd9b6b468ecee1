"""The service's routes. They read no catalogue and change nothing, so any page may call them, as the API demands."""

from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from entities.entity import Entity
from entities.qids import is_qid
from entities.source import SourceUnavailableError
from minoritybot.reconcile import replies
from minoritybot.reconcile.properties import suggest_properties
from minoritybot.reconcile.queries import TYPES, BatchTooLargeError, Query, read_batch
from minoritybot.reconcile.service import Service
from workspace.errors import InputError
from workspace.settings import Settings

LARGEST_REQUEST = 2_000_000
_LONGEST_PREFIX = 250
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Content-Type",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    "X-Content-Type-Options": "nosniff",
}


def create_app(service: Service, settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST)

    @app.route("/", methods=["GET", "POST"])
    def reconcile() -> Response:
        if (text := request.values.get("queries")) is None:
            if request.method == "POST":
                raise InputError("Send the batch as JSON in a form field named 'queries'.")
            return jsonify(replies.manifest(request.url_root.rstrip("/"), settings, service.batch_size))
        batch = read_batch(text)
        rankings = service.rank(batch)
        return jsonify({key: {"result": replies.results(rankings[key], batch[key].limit)} for key in batch})

    @app.get("/suggest/entity")
    def suggest_entity() -> Response:
        query = Query(_prefix(), request.args.getlist("type"))
        return _suggested(replies.suggestions(service.suggest(query)))

    @app.get("/suggest/property")
    def suggest_property() -> Response:
        return _suggested(suggest_properties(_prefix()))

    @app.get("/suggest/type")
    def suggest_type() -> Response:
        return _suggested([one for one in TYPES.values() if _prefix().lower() in " ".join(one.values()).lower()])

    @app.get("/preview")
    def preview() -> str:
        return replies.preview(*asked_item())

    @app.get("/flyout")
    def flyout() -> Response:
        return jsonify(id=request.args.get("id"), html=replies.card(*asked_item()))

    def asked_item() -> tuple[Entity, list[str], str]:
        qid = request.args.get("id", "")
        if not (is_qid(qid) and (found := service.item(qid))):
            abort(404, "There is no such item in this source.")
        item, facts = found
        return item, facts, settings.item_url(item.qid)

    app.after_request(_add_headers)
    for error in (InputError, SourceUnavailableError, HTTPException):
        app.register_error_handler(error, _refusal)
    return app


def _prefix() -> str:
    return request.args.get("prefix", "")[:_LONGEST_PREFIX]


def _suggested(found: list[replies.Json] | list[dict[str, str]]) -> Response:
    return jsonify(result=found[max(0, request.args.get("cursor", 0, type=int)) :])


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _refusal(error: Exception) -> tuple[Response, int]:
    if isinstance(error, RequestEntityTooLarge):
        status, message = 413, f"The request is over {LARGEST_REQUEST:,} bytes. Send fewer queries at a time."
    elif isinstance(error, HTTPException):
        status, message = error.code or 500, error.description or error.name
    elif isinstance(error, BatchTooLargeError):
        status, message = 413, str(error)
    else:
        status, message = 503 if isinstance(error, SourceUnavailableError) else 400, str(error)
    return jsonify(status="error", message=message), status
