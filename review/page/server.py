"""Serves the page to this computer alone."""

import errno
import logging
import socket
from typing import Any

from flask import Flask
from waitress.server import create_server

from workspace.errors import InputError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8765
THREADS = 12  # twice what a browser opens to one host


class Server:
    """Without a port it takes the usual one, or any free one if that is taken."""

    def __init__(self, app: Flask, port: int | None = None) -> None:
        listener = _listen(port)
        self.url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        largest = app.config.get("LARGEST_UPLOAD", app.config["MAX_CONTENT_LENGTH"])
        self._server: Any = create_server(
            app, sockets=[listener], threads=THREADS, max_request_body_size=largest, ident="MinorityBot"
        )

    def run(self) -> None:
        """Returns on Ctrl+C."""
        self._server.run()


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((LOOPBACK, 0))
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise InputError(f"Port {port} {cause}. Give another with --port, or leave the option out.") from None
