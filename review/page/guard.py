"""Keeps other web sites, and other names for this machine, away from the page."""

from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

LOOPBACK_NAMES = ("127.0.0.1", "localhost")
UPLOAD = "application/octet-stream"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def guard(app: Flask) -> None:
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)


def _refuse_strangers() -> None:
    # A site can point its own name at 127.0.0.1, and then only the Host header tells.
    if urlsplit(f"//{request.host}").hostname not in LOOPBACK_NAMES:
        abort(403, "Open this page at the address that MinorityBot printed.")
    own = f"http://{request.host}"
    site = request.headers.get("Sec-Fetch-Site", "none")
    if request.headers.get("Origin", own) != own or site not in ("same-origin", "none"):
        abort(403, "Requests from other sites are refused. Paste the page's address into the address bar.")
    # A browser sends JSON, or a file as bytes, to another site only with that site's consent, which is never given.
    if request.method == "POST" and not (request.is_json or request.mimetype == UPLOAD):
        abort(415, "Send JSON.")


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        if name != "Content-Security-Policy" or name not in response.headers:  # a report page has its own
            response.headers[name] = value
    return response
