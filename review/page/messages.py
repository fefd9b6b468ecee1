"""Reads a request's JSON, and words replies and refusals."""

import sqlite3

import msgspec
from flask import Blueprint, Response, request

from entities.source import SourceUnavailableError
from workspace.errors import InputError, MinorityBotError


def asked[T](shape: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"The request was not understood ({error}). Reload the page.") from None


def reply(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, mimetype="application/json")


def explain_failures(routes: Blueprint) -> None:
    routes.register_error_handler(MinorityBotError, _refuse)
    routes.register_error_handler(sqlite3.OperationalError, _database_failed)


def _refuse(error: MinorityBotError) -> Response:
    return reply({"error": str(error)}, 503 if isinstance(error, SourceUnavailableError) else 400)


def _database_failed(error: sqlite3.OperationalError) -> Response:
    return reply({"error": f"The database could not be used ({error}). Check the disk, or try again shortly."}, 503)
